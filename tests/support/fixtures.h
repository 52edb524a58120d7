#pragma once

#include "core/base/finding.h"
#include "core/base/json/json.h"
#include "core/checkpoint/tensor.h"
#include "core/storage/location.h"

#include <ostream>
#include <set>

namespace sw {

// Tests name a code as scripts do, so that renaming one fails them.
inline bool operator==(Code code, std::string_view name)
{
    return codeName(code) == name;
}

inline std::ostream& operator<<(std::ostream& stream, Code code)
{
    return stream << codeName(code);
}

} // namespace sw

namespace sw::test {

struct TensorListing {
    std::string name;
    Shape shape;
    std::string dtype = "BF16";
    /// Without any, the data is a hole that reads as zeros and takes no disk.
    std::string bytes;
};

using Listing = std::vector<TensorListing>;

/// A new folder, removed with all that it holds.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    std::string path(const std::string& name = {}) const;
    Location at(const std::string& name = {}) const;

    // Each of these makes the folders on the way, and returns the path.
    std::string write(const std::string& name, std::string_view content) const;
    std::string writeJson(const std::string& name, const Json& content) const;
    std::string writeWeights(const std::string& name, const Listing& tensors) const;
    /// Numbered shards and their index, in `folder`.
    std::string writeShards(const std::string& folder, const Listing& tensors, std::size_t count) const;

    std::string read(const std::string& name) const;

private:
    std::string m_path;
};

/// The start of a safetensors file: the length of `header`, then `header`.
std::string framed(std::string_view header);

Listing without(Listing tensors, std::string_view part);
/// Adds tensors, replacing any of the same name.
Listing with(Listing tensors, const Listing& more);
Listing prefixed(Listing tensors, const std::string& prefix);

using Codes = std::set<std::string>;
/// The codes of the errors and warnings.
Codes problemCodes(const Findings& findings);

template <typename Value>
std::string codeOf(const Result<Value>& result)
{
    return std::string(result ? "none" : codeName(result.error().code));
}

} // namespace sw::test
