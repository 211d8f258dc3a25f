"""Runs each line of stdin, a verb and its arguments in JSON, through the Python SDK."""

import json
import sys

from tsaagan import Tsaagan

client = Tsaagan(session="python")
for line in sys.stdin:
    result = client.raw(*json.loads(line))
    print(json.dumps({"ok": result.ok, "error": result.error, "data": result.data, "verify": result.verify}), flush=True)
