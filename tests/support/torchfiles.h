#pragma once

#include "tests/support/fixtures.h"

// Files as torch.save writes them. The conformance suite has those that it really wrote.
namespace sw::test {

/// Each function gives the opcodes that push one value.
namespace pickled {
std::string value(const Json& plain);
std::string tuple(const std::vector<std::string>& items);
std::string dict(const std::vector<std::pair<std::string, std::string>>& entries);
std::string call(const std::string& module, const std::string& name, const std::vector<std::string>& arguments);
/// `type` is a storage class, such as "FloatStorage".
std::string tensor(const std::string& type, std::size_t storage, std::uint64_t offset, const Shape& shape,
                   const Shape& strides);
} // namespace pickled

/// `isPadded` aligns the data as torch does; otherwise it is a plain zip archive.
std::string zipOf(const std::vector<std::pair<std::string, std::string>>& entries, bool isPadded = true);
std::string torchFile(const std::string& pickledValue, const std::vector<std::string>& storages = {},
                      bool isPadded = true);
/// A state dict of BF16 tensors, alone or under a key beside `others`.
std::string torchFile(const Listing& tensors, const std::string& nestedUnder = {}, const Json& others = Json::object());

} // namespace sw::test
