#pragma once

#include "core/base/result.h"

namespace sw {

/// A model on the Hugging Face Hub, or a file or a folder in it.
struct HubAddress {
    /// "owner/name"
    std::string repository;
    /// Empty for the default.
    std::string revision;
    std::string path;

    /// Whether it starts with `hf://`, or is a web address of the Hub or of `HF_ENDPOINT`.
    static bool isMeantBy(std::string_view text);
    /// `hf://owner/name[@revision][/path]`, or the address of a model's page, folder or file.
    static Result<HubAddress> parse(std::string_view text);
    /// `owner/name[@revision]`; nothing for any other text.
    static std::optional<HubAddress> ofBareName(std::string_view text);
    /// Whether an engine takes it as the name of a model: it has no revision and no path.
    static bool isPlainName(std::string_view text);

    std::string revisionOrMain() const { return revision.empty() ? "main" : revision; }
    /// "owner/name@revision", with no other slash.
    std::string root() const;
};

/// `HF_ENDPOINT`, or the Hub's own address; with no final slash.
std::string hubEndpoint();

/// Leaves only letters, digits, `-._~` and the characters of `kept` as they are.
std::string percentEncoded(std::string_view text, std::string_view kept = {});

} // namespace sw
