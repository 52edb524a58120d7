"""Lists a PyTorch file as torch does without reading its values, or writes one with the tensors of a safetensors file."""

import sys

import torch
from safetensors.torch import load_file

if len(sys.argv) > 2:
    torch.save(load_file(sys.argv[2]), sys.argv[1])
else:
    for name, tensor in torch.load(sys.argv[1], mmap=True).items():
        print(name, tuple(tensor.shape), tensor.dtype)
