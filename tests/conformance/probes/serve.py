"""Answers calls to the functions of one probe module: a line of JSON in, a line of JSON out."""

import importlib
import json
import os
import sys
import traceback


def main() -> None:
    # Engines log to standard output, so replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    module = importlib.import_module(sys.argv[1])
    for line in sys.stdin:
        function, arguments = json.loads(line)
        try:
            reply = json.dumps({"result": getattr(module, function)(**arguments)})
        except (Exception, SystemExit):  # noqa: BLE001  the test reports it; argparse exits on a bad argument
            reply = json.dumps({"error": traceback.format_exc()})
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
