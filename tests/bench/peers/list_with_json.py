"""The least that Python can do to list a folder's tensors: it checks nothing, and does not read the index."""

import json
import struct
import sys
from pathlib import Path
from typing import Any

entries: dict[str, Any] = {}
for shard in Path(sys.argv[1]).glob("*.safetensors"):
    with shard.open("rb") as file:
        (length,) = struct.unpack("<Q", file.read(8))
        entries |= json.loads(file.read(length))
entries.pop("__metadata__", None)
print("\n".join(f"{name} {entries[name]['shape']} {entries[name]['dtype']}" for name in sorted(entries)))
