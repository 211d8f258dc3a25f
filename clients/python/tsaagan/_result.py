from __future__ import annotations

from dataclasses import dataclass
from typing import Any


class TsaaganError(RuntimeError):
    """Tsaagan itself cannot be run. A failed action is a result, not an exception."""


@dataclass(frozen=True)
class TsaaganResult:
    ok: bool
    data: dict[str, Any]
    verify: dict[str, Any] | None
    cached: bool
    latency_ms: float
    error: str | None = None
    code: str | None = None
    hint: str | None = None

    def __bool__(self) -> bool:
        return self.ok

    @classmethod
    def from_reply(cls, reply: dict[str, Any], latency_ms: float) -> TsaaganResult:
        data = dict(reply)
        keys = ("ok", "verify") if reply["ok"] else ("ok", "verify", "error", "code", "hint")
        outcome = {key: data.pop(key, None) for key in keys}
        return cls(data=data, cached=data.get("cacheHit") is True, latency_ms=latency_ms, **outcome)
