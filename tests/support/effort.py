"""The long seeded tests run in full when THOROUGH is set, as in CI, and otherwise in part."""

import os


def effort(quick, thorough):
    return thorough if os.environ.get("THOROUGH") else quick
