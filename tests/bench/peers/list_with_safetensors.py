"""Lists a file with the reference reader. It takes numpy, since importing torch would take seconds."""

import sys

from safetensors import safe_open

with safe_open(sys.argv[1], "numpy") as file:
    names = file.keys()
    for name in names:
        tensor = file.get_slice(name)
        print(name, tensor.get_shape(), tensor.get_dtype())
