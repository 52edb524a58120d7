#pragma once

#include "tests/support/cli.h"

namespace sw::test {

// Tiny models, written out by hand apart from the layouts in `resources/`, so that each checks the other. All have
// hidden size 64 and a vocabulary of 256.

/// 8 heads and 2 KV heads of size 16.
Listing llamaTensors(std::uint64_t layers = 2);
Listing qwen3Tensors(std::uint64_t layers = 2);
/// 3 layers of latent attention with 4 heads, the first dense and the others with 4 experts, then a prediction layer.
Listing deepseekTensors();
/// 4 Qwen3.5 layers, of which the last has full attention, with a prediction layer.
Listing hybridTensors();

/// A healthy config for `qwen3Tensors()`.
Json qwen3Config();

/// Runs a command with `--json` on a new folder with these tensors and, unless it is null, this config.
CliResult runOn(const std::string& command, const Listing& tensors, const Json& config = {},
                const std::vector<std::string>& options = {});
/// The config that `export` writes for the same.
Json exportedFor(const Listing& tensors, const Json& config = {}, const std::vector<std::string>& options = {});

} // namespace sw::test
