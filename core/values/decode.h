#pragma once

#include "core/safetensors/dtype.h"

#include <span>
#include <string>

namespace sw {

/// False for the 6-bit types, whose packing the format leaves open, and for unknown types.
bool isDecodable(DType dtype);
/// True for BOOL too.
bool isInteger(DType dtype);

/// Fills `values` from element `first` of `bytes` on; `bytes` need not be aligned. A C64 element gives its magnitude.
/// F4 takes the low nibble first, as PyTorch does.
void decodeValues(DType dtype, const char* bytes, std::size_t first, std::span<double> values);

/// One element, with every digit of an integer and both parts of a complex number.
std::string formatElement(DType dtype, const char* bytes, std::size_t index);
/// Six significant digits, or every digit of a whole number that a double holds exactly.
std::string formatNumber(double value);

} // namespace sw
