#include "core/base/sha256.h"

#include "core/base/strings.h"

#include <array>

#include <fmt/format.h>
// The EVP functions that replace these run the same code, but link in all of libcrypto and read its config files.
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/sha.h>

namespace sw {

Sha256::Sha256() : m_state(std::make_shared<SHA256_CTX>())
{
    SHA256_Init(m_state.get());
}

void Sha256::add(std::span<const char> bytes)
{
    SHA256_Update(m_state.get(), bytes.data(), bytes.size());
}

std::string Sha256::finish()
{
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256_Final(digest.data(), m_state.get());
    std::string hex;
    for (const unsigned byte : digest)
        hex += fmt::format("{:02x}", byte);
    return hex;
}

std::optional<std::string> parseSha256(std::string_view text)
{
    constexpr std::string_view kLabel = "sha256:";
    std::string hex = lowerCase(trimmed(text));
    if (hex.starts_with(kLabel))
        hex.erase(0, kLabel.size());
    if (hex.size() != std::size_t{2} * SHA256_DIGEST_LENGTH ||
        hex.find_first_not_of("0123456789abcdef") != std::string::npos)
        return std::nullopt;
    return hex;
}

Result<std::vector<std::string>> parseSha256List(std::string_view text)
{
    std::vector<std::string> hashes;
    for (const std::string_view word : split(text, " ,\t\r\n")) {
        const auto hash = parseSha256(word);
        if (!hash)
            return fail(Code::Usage, say("“%1” is not a SHA-256.", word), say("Give its 64 hex digits."));
        hashes.push_back(*hash);
    }
    return hashes;
}

} // namespace sw
