"""Turning SIGTERM and Ctrl-C into an orderly stop."""

import asyncio
import signal


def stop_requested() -> asyncio.Event:
    """An event that either signal sets. `loop.add_signal_handler` would not work on Windows."""
    event, loop = asyncio.Event(), asyncio.get_running_loop()

    def request(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(event.set)

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, request)
    return event
