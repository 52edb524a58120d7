#pragma once

#include "core/base/finding.h"
#include "core/safetensors/tensor.h"

#include <map>

namespace sw {

using Metadata = std::map<std::string, std::string>;

struct ParsedHeader {
    /// In the order written, with any repeated name.
    std::vector<Tensor> tensors;
    Metadata metadata;
    /// Names whose entry is malformed.
    std::vector<std::string> malformed;
    /// False when a syntax error hid the rest of the header.
    bool reachedEnd = false;
    Findings findings;
};

/// Reads the JSON of a header by the reference reader's schema, and keeps every entry that is sound.
ParsedHeader parseHeader(std::string_view json, const std::string& file);

/// "The safetensors library says …", with the error's old name and its newer message: people search for both.
Text referenceSays(std::string_view name, std::string_view message);

} // namespace sw
