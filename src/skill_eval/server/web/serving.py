"""Listen, and serve until a signal says to stop."""

import gc
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing

import uvicorn

from skill_eval.base.errors import SkillEvalError
from skill_eval.server.settings import Settings
from skill_eval.server.web.app import create_app
from skill_eval.server.workbench.bench import Workbench

_MAX_CONNECTIONS = 256
_SECONDS_TO_FINISH = 5


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, bench: Workbench | None) -> None:
        super().__init__(config)
        self._bench = bench

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if self._bench:  # or its event streams would hold their connections open
            await self._bench.stop_all()
        await super().shutdown(sockets)


def serve(settings: Settings, port: int, on_ready: Callable[[str], None]) -> None:
    """`on_ready` is given the server's address, once a request to it will be answered."""
    with ExitStack() as stack:
        listener = stack.enter_context(_listen(settings.host, port))
        bench = (
            None if settings.leaderboard_only else stack.enter_context(closing(Workbench(settings)))
        )
        config = uvicorn.Config(
            create_app(settings, bench),
            access_log=False,  # an address can hold the access token, or an upload's id
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=_MAX_CONNECTIONS,
            timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        )
        gc.freeze()  # or a request would now and then wait for a pass over every imported object
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        on_ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
        _Server(config, bench).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_MAX_CONNECTIONS)
    except (OSError, TypeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SkillEvalError(
            f"Cannot listen on {host}, port {port}: {cause}. Give another --host or --port."
        ) from None
    # Connections inherit this. Without it, a small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
