from __future__ import annotations

import os
import time
from typing import Any, Mapping, Sequence

from ._daemon import Daemon, Reply
from ._result import TsaaganError, TsaaganResult
from ._verbs import NEED_NO_BROWSER, Verbs


class Tsaagan(Verbs):
    """One session of Tsaagan, with a method for each verb.

    `timeout` is the deadline, in seconds, of each call that names none. Further keywords are arguments of `start`.
    """

    def __init__(
        self,
        port: int | None = None,
        auto_start: bool = True,
        mode: str | None = None,
        headless: bool | None = None,
        timeout: float | None = None,
        token: str | None = None,
        daemon_cmd: str | Sequence[str] | None = None,
        *,
        session: str | None = None,
        **start: Any,
    ) -> None:
        if headless is None and os.environ.get("TSAAGAN_HEADLESS"):
            headless = os.environ["TSAAGAN_HEADLESS"].lower() not in ("0", "false", "no", "off")
        mode = mode or os.environ.get("TSAAGAN_MODE") or None
        self._daemon = Daemon(daemon_cmd, token)
        self._auto_start = auto_start
        self._start_args = _given({"mode": mode, "headless": headless, "port": port, **start})
        self._common = _given(
            {
                "session": session or os.environ.get("TSAAGAN_SESSION") or "default",
                "timeout": timeout and round(timeout * 1000),
            }
        )
        self._begun = False
        self._owns_session = False

    def raw(self, action: str, args: Mapping[str, Any] | None = None) -> TsaaganResult:
        """Run any verb by name."""
        started_at = time.perf_counter()
        reply = self._reply(action, _given(args or {}))
        return TsaaganResult.from_reply(reply, (time.perf_counter() - started_at) * 1000)

    def alive(self) -> bool:
        """Whether this client's session has a browser. Starts nothing."""
        return self.raw("status").data.get("ready") is True

    def ready(self) -> bool:
        """Start a browser if need be, and raise if that fails."""
        result = self.raw("tabs")
        if not result.ok:
            raise TsaaganError(f"{result.error} {result.hint}")
        return True

    def close(self) -> None:
        """End the session if this client started it. Leaving a `with` block calls it."""
        if self._owns_session:
            self.raw("stop")

    def __enter__(self) -> Tsaagan:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _call(self, action: str, parameters: Mapping[str, Any]) -> TsaaganResult:
        return self.raw(action, {key: value for key, value in parameters.items() if key != "self"})

    def _reply(self, action: str, args: dict[str, Any]) -> Reply:
        if action == "start":
            return self._start(args)
        if action == "stop" and "session" not in args:
            self._begun = self._owns_session = False
        # Only the first verb starts a browser: a session that was stopped from outside does not come back by itself.
        if not self._begun and self._auto_start and action not in NEED_NO_BROWSER:
            begun = self._begin()
            if not begun["ok"]:
                return begun
        return self._send(action, args)

    def _begin(self) -> Reply:
        """Use the session if it is there, join a running browser if any will do, and otherwise start one."""
        if self._start_args.keys() - {"mode", "headless"}:
            return self._start({})
        daemon = self._daemon.status(self._common["session"])
        mode, running = self._start_args.get("mode"), daemon.get("sessionMode")
        if not (mode in (None, running) if running else mode is None and daemon.get("sessions")):
            return self._start({})
        self._begun, self._owns_session = True, not running
        return {"ok": True}

    def _start(self, given: dict[str, Any]) -> Reply:
        args = {**self._start_args, **given}
        if args.get("mode", "fresh") == "fresh":
            args.setdefault("headless", True)
        reply = self._send("start", args)
        if reply["ok"] and "session" not in given:
            self._begun = True
            self._owns_session |= not reply.get("already")
        return reply

    def _send(self, action: str, args: dict[str, Any]) -> Reply:
        starts_daemon = action in NEED_NO_BROWSER and action not in ("status", "stop")
        return self._daemon.call(action, {**self._common, **args}, starts_daemon=starts_daemon)


def _given(args: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in args.items() if value is not None}
