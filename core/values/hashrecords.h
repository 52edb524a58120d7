#pragma once

#include "core/safetensors/checkpoint.h"

namespace sw {

/// The SHA-256 that a file should have, and who says so.
struct HashRecord {
    /// An index into `Checkpoint::files`.
    std::uint32_t file = 0;
    std::string sha256;
    Text source;
};

/// What Hugging Face's client noted when it downloaded the files: a blob's name, `trees/` or a `.metadata` file.
std::vector<HashRecord> downloadRecords(const Checkpoint& checkpoint);

} // namespace sw
