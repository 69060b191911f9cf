"""Keeping the connection to Discord open, since opening one is most of a reply's time."""

import socket

import aiohttp

# Cloudflare, in front of Discord, keeps an idle connection for 400 seconds.
_IDLE_SECONDS = 300
# Probes keep a router from forgetting the connection, and close it soon if one has.
# Each system has only some of these.
_TCP_OPTIONS = {"TCP_KEEPIDLE": 20, "TCP_KEEPALIVE": 20, "TCP_KEEPINTVL": 3, "TCP_KEEPCNT": 3}


def lasting_connector() -> aiohttp.TCPConnector:
    return aiohttp.TCPConnector(limit=0, keepalive_timeout=_IDLE_SECONDS, socket_factory=_probed)


def was_closed_meanwhile(error: Exception) -> bool:
    is_dropped = isinstance(error, aiohttp.ClientConnectionError)
    return is_dropped and not isinstance(error, aiohttp.ClientConnectorError)


def _probed(address: aiohttp.AddrInfoType) -> socket.socket:
    made = socket.socket(*address[:3])
    made.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _TCP_OPTIONS.items():
        if option := getattr(socket, name, None):
            made.setsockopt(socket.IPPROTO_TCP, option, value)
    return made
