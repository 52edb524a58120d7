#pragma once

#include "core/storage/location.h"

namespace sw {

/// The SHA-256 that a file should have, and who says so.
struct HashRecord {
    /// Empty if there is no record.
    std::string sha256;
    Text source;
};

/// What Hugging Face's client noted when it downloaded each of these files of `folder`: a blob's name, `trees/` or a
/// `.metadata` file.
Result<std::vector<HashRecord>> downloadRecords(const Location& folder, const std::vector<std::string>& names,
                                                const Job& job);

} // namespace sw
