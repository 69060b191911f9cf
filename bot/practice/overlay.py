"""Small mends to the page of simcord's pinned version, made as its files are served."""

from datetime import UTC, datetime
from importlib.resources import files

import simcord
from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

# The page asks for suggestions only once a letter is typed. Discord asks at once.
_ON_FOCUS = 'const current = String(field.value || "");'
_ASK_AT_ONCE = """
if (!autocompleteResults.has(autocompleteKey(currentDraft(), option.name, current)))
  queryAutocomplete(option, current);"""
_NO_MATCH = ': "No options match"'
_MENDS = {
    "/commands.js": {
        _ON_FOCUS: _ON_FOCUS + _ASK_AT_ONCE,
        _NO_MATCH: f': autocomplete.state === "loading" ? "Loading…" {_NO_MATCH}',
    }
}
_ADDITIONS = {"/preview.css": "overlay.css", "/app.js": "overlay.js"}


class _MendedServer(PreviewServer):
    async def _action(self, request: web.Request) -> web.Response:
        # "5 minutes ago" is counted from this, which would otherwise stay at the start.
        self.preview.capture_time = datetime.now(UTC)
        response: web.Response = await super()._action(request)
        return response

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        for old, new in _MENDS.get(request.path, {}).items():
            assert response.text
            response.text = response.text.replace(old, new)
        if name := _ADDITIONS.get(request.path):
            addition = (files("bot.practice") / name).read_text(encoding="utf-8")
            response.text = f"{response.text}\n{addition}"
        return response


def mended(preview: Preview) -> Preview:
    preview._server = _MendedServer(preview)  # noqa: SLF001
    return preview


def make_lifelike(env: simcord.Env) -> None:
    """The bot gets its own name, and the clock runs, so that cooldowns end."""
    env.backend.bot_user.name = "tunnelbot"
    env.backend.clock.now = lambda: datetime.now(UTC)  # type: ignore[method-assign]
