#pragma once

#include "core/base/result.h"

#include <memory>
#include <optional>
#include <span>
#include <string>

struct SHA256state_st;

namespace sw {

class Sha256 {
public:
    Sha256();

    void add(std::span<const char> bytes);
    /// In lower-case hex. Nothing may be added afterwards.
    std::string finish();

private:
    std::shared_ptr<SHA256state_st> m_state;
};

/// 64 hex digits in any case, alone or after "sha256:". The result is in lower case.
std::optional<std::string> parseSha256(std::string_view text);
/// Any number of those as a user types them, between spaces or commas.
Result<std::vector<std::string>> parseSha256List(std::string_view text);

} // namespace sw
