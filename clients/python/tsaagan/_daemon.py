"""Reaching the daemon. The `tsaagan` command finds, starts and replaces it; calls then go straight to its socket."""

from __future__ import annotations

import json
import os
import re
import shlex
import socket
import subprocess
from functools import cached_property
from http.client import HTTPConnection, HTTPException
from typing import Any, Mapping, Sequence

from ._result import TsaaganError

Reply = dict[str, Any]

_LARGEST_BODY_BYTES = 8 * 1024 * 1024
_CLOSING = 503
_COMMAND_SECONDS = 60


def failure(code: str, error: str, hint: str) -> Reply:
    return {"ok": False, "error": error, "code": code, "hint": hint}


def _rules_from_environment() -> dict[str, Any]:
    """The guards that go with each call, whichever daemon takes it."""
    rules: dict[str, Any] = {}
    if allow := re.findall(r"[^\s,;]+", os.environ.get("TSG_ALLOWED_HOSTS", "")):
        rules["allow"] = allow
    if os.environ.get("TSG_CONFIRM_CONSEQUENTIAL", "").strip().lower() not in ("", "0", "false", "no", "off"):
        rules["confirm"] = True
    return rules


class Daemon:
    def __init__(self, command: str | Sequence[str] | None, token: str | None) -> None:
        script = os.environ.get("TSAAGAN_JS")
        default = ["node", script] if script else ["tsaagan"]
        self._command = shlex.split(command) if isinstance(command, str) else list(command or default)
        self._environment = {**os.environ, **({"TSG_TOKEN": token} if token else {})}

    def call(self, action: str, args: Mapping[str, Any], *, starts_daemon: bool) -> Reply:
        # `start` always goes by the command, which also opens the port and replaces a daemon of another build.
        reply = None if action == "start" else self._post(action, args)
        if reply is None and starts_daemon:
            port = args.get("port")
            started = self._run("start", *([] if port is None else [f"port={port}"]))
            if not started["ok"]:
                return started
            self._address = started
            reply = self._post(action, {key: value for key, value in args.items() if key != "port"})
        if reply is None and action == "stop":
            return {"ok": True, "stopping": False, "sessions": 0}
        return reply or failure("not_started", "Tsaagan is not running.", "Call start().")

    def status(self, session: str) -> Reply:
        return self._post("status", {"session": session}, path="/daemon") or {}

    @cached_property
    def _address(self) -> Reply:
        status = self._run("status")
        if "socket" not in status:
            raise TsaaganError(f"{status['error']} {status['hint']}")
        return status

    def _run(self, *words: str) -> Reply:
        command = [*self._command, "daemon", *words, "--json"]
        hint = "Install Tsaagan with npm, or set TSAAGAN_JS to its bin/tsaagan.js."
        try:
            done = subprocess.run(command, capture_output=True, env=self._environment, timeout=_COMMAND_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise TsaaganError(f"`{command[0]}` cannot be run: {error}. {hint}") from error
        if not done.stdout.startswith(b"{"):
            raise TsaaganError(f"`{shlex.join(command)}` failed: {done.stderr.decode(errors='replace')} {hint}")
        reply: Reply = json.loads(done.stdout)
        return reply

    def _post(self, action: str, args: Mapping[str, Any], path: str = "/") -> Reply | None:
        """None means that no daemon took the call, so sending it again is safe."""
        envelope = {"action": action, "args": args, "cwd": os.getcwd(), "face": "sdk", "build": self._address["build"]}
        envelope["debug"] = os.environ.get("TSAAGAN_DEBUG") == "1"
        envelope["rules"] = _rules_from_environment()
        body = json.dumps(envelope, default=os.fspath).encode()
        if len(body) > _LARGEST_BODY_BYTES:
            return failure("too_large", "The request is larger than 8 MB.", "Send it in smaller parts.")
        with socket.socket(socket.AF_UNIX) as stream:
            connection = HTTPConnection("localhost")
            connection.sock = stream
            try:
                stream.connect(self._address["socket"])
            except (FileNotFoundError, ConnectionRefusedError):
                return None
            try:
                connection.request("POST", path, body)
                with connection.getresponse() as response:
                    reply: Reply = json.load(response)
            except (OSError, HTTPException):
                hint = "Call start(). The action may have happened: look before repeating it."
                return failure("browser_gone", "The daemon ended during the call.", hint)
        return None if response.status == _CLOSING else reply
