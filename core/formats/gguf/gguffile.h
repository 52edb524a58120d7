#pragma once

#include "core/formats/format.h"

namespace sw {

/// Shapes are in PyTorch's order, which is the reverse of ggml's. There is an error for what ggml rejects.
Result<Header> readGgufHeader(const ReadableFile& file, const std::string& name, const Job& job);
/// Checks that the files of a split model belong together, and works out the `Conversion`.
void finishGguf(Checkpoint& checkpoint);
/// The text of each token, of which the metadata has only the number.
Result<std::vector<std::string>> readGgufTokens(const Location& location, const Job& job);

inline constexpr Format kGguf{"gguf", ".gguf", [](std::string_view start) { return start.starts_with("GGUF"); },
                              readGgufHeader, finishGguf};

} // namespace sw
