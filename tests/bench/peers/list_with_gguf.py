"""Lists a GGUF file with the gguf package."""

import sys

from gguf import GGUFReader

for tensor in GGUFReader(sys.argv[1]).tensors:
    print(tensor.name, tensor.shape, tensor.tensor_type.name)
