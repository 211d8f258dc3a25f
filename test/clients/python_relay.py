"""Calls the Python client's method for each JSON line on stdin, so that it can share a task with the other faces."""

import json
import re
import sys

from tsaagan import Tsaagan

with Tsaagan(**json.loads(sys.argv[1])) as browser:
    for line in sys.stdin:
        verb, args = json.loads(line)
        keywords = {re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in args.items()}
        result = getattr(browser, verb)(**keywords)
        print(json.dumps({"ok": result.ok, "error": result.error, "verify": result.verify}), flush=True)
