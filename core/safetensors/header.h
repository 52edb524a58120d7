#pragma once

#include "core/files/filesystem.h"
#include "core/safetensors/headerparser.h"

namespace sw {

/// The format's own limit.
constexpr std::uint64_t kMaxHeaderBytes = 100'000'000;

/// One safetensors file, read as far as it can be.
struct Header {
    /// In natural order, each name once.
    std::vector<Tensor> tensors;
    Metadata metadata;
    std::uint64_t dataStart = 0;
    /// Names whose entry is malformed.
    std::vector<std::string> malformed;
    /// Whether `tensors` and `malformed` name everything that the file was meant to hold.
    bool isComplete = false;
    Findings findings;
};

/// Reads the header and no tensor data. There is an error for each file that the reference reader rejects, and for a
/// repeated name, which the format forbids. `name` is for messages.
Header readHeader(const ReadableFile& file, const std::string& name);

} // namespace sw
