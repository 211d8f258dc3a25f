"""Python client for Tsaagan, an AI agent's hands on the web."""

from ._client import Tsaagan
from ._result import TsaaganError, TsaaganResult

__all__ = ["Tsaagan", "TsaaganError", "TsaaganResult"]
