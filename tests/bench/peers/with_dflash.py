"""with_dflash.py FUNCTION ARGUMENTS: calls a function of the conformance suite's probe of z-lab's code."""

import importlib
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "conformance" / "probes"))
print(json.dumps(getattr(importlib.import_module("drafting"), sys.argv[1])(**json.loads(sys.argv[2]))))
