#pragma once

#include "tests/support/fixtures.h"

// Files as llama.cpp's converter writes them. The conformance suite has those that it really wrote.
namespace sw::test {

/// A dtype may also be the number of a ggml type, with the tensor's `bytes` given.
std::string ggufFile(const Json& keys, const Listing& tensors);

/// The tensors of a Qwen3 model or a DFlash drafter under GGUF's names.
Listing underGgufNames(Listing tensors);
/// For `dflashTensors()`, with the taps 1, 5 and 9 of `tinyTargetConfig()`.
Json ggufDrafterKeys();

} // namespace sw::test
