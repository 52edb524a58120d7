#pragma once
#include "core/formats/format.h"

namespace sw {

/// Whether safetensors 0.8 defines it.
constexpr bool isSafetensorsDType(DType dtype)
{
    return dtype <= DType::U64;
}

/// Reads the JSON of a header by the reference reader's schema, and keeps every entry that is sound. The tensors are as
/// written: in that order, with any repeated name, and with offsets that count from the start of the data.
Header parseHeader(std::string_view json, const std::string& file);

/// "The safetensors library says …", with the error's old name and its newer message: people search for both.
Text referenceSays(std::string_view name, std::string_view message);

} // namespace sw
