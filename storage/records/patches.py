"""What puts a record back as it was: only the fields that changed, and of a list, only a run."""

from collections.abc import Sequence
from typing import Any, TypeVar

import msgspec
from msgspec import Struct, json
from msgspec.structs import astuple

S = TypeVar("S", bound=Struct)


class _Patch(Struct, omit_defaults=True):
    put: dict[str, Any] = {}
    # How many to keep at each end of a list, and what goes between.
    splice: dict[str, tuple[int, int, Sequence[Any]]] = {}


_decode_patch = json.Decoder(_Patch).decode


def patch_for(earlier: Struct | None, later: Struct | None) -> bytes | None:
    """None stands for a record that does not exist."""
    if earlier is None:
        return None
    if later is None:
        return json.encode(_Patch(msgspec.to_builtins(earlier)))
    patch = _Patch()
    for name, old, new in zip(
        earlier.__struct_fields__, astuple(earlier), astuple(later), strict=True
    ):
        if old is new or old == new:
            continue
        if isinstance(old, tuple) and isinstance(new, tuple):
            start = _alike(old, new)
            end = _alike(old[start:][::-1], new[start:][::-1])
            patch.splice[name] = start, end, old[start : len(old) - end]
        else:
            patch.put[name] = old
    return json.encode(patch)


def patched(later: S | None, data: bytes | None, kind: type[S]) -> S | None:
    if data is None:
        return None
    patch = _decode_patch(data)
    fields = (msgspec.to_builtins(later) or {}) | patch.put
    for name, (start, end, middle) in patch.splice.items():
        now = fields.get(name, ())
        fields[name] = [*now[:start], *middle, *now[len(now) - end :]]
    return msgspec.convert(fields, kind)


def _alike(first: Sequence[object], second: Sequence[object]) -> int:
    """How many of their first elements are the same."""
    differing = (
        index for index, pair in enumerate(zip(first, second, strict=False)) if pair[0] != pair[1]
    )
    return next(differing, min(len(first), len(second)))
