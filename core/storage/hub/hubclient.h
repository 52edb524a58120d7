#pragma once

#include "core/storage/hub/curl.h"
#include "core/storage/hub/hubaddress.h"
#include "core/storage/storage.h"

namespace sw {

/// Asks the Hub about one model. It follows redirects, tries again where that may help, and words the Hub's refusals.
/// The user's token goes only to the origin of the endpoint. Safe from any thread.
class HubClient {
public:
    static constexpr std::size_t kMaxFiles = 100'000;

    explicit HubClient(HubAddress address);

    /// The commit that the revision stands for.
    Result<std::string> findCommit(const Job& job) const;
    /// Each `name` is a whole path.
    Result<std::vector<FileInfo>> listFiles(const std::string& commit, const Job& job) const;
    /// `file` is one of that list.
    Result<void> read(const std::string& commit, const FileInfo& file, std::uint64_t offset, std::span<char> buffer,
                      const Job& job) const;

    /// Whether the user has told Hugging Face's programs not to use the network.
    static bool isOffline();

private:
    /// The reply has a status in the two hundreds.
    Result<HttpReply> get(const HttpRequest& request, const std::string& subject, const Job& job) const;
    Result<HttpReply> followRedirects(HttpRequest request, const Job& job) const;
    Finding refusal(const HttpReply& reply, const std::string& subject) const;
    Finding strangeReply() const;
    std::string shownName() const { return "hf://" + m_address.root(); }

    const HubAddress m_address;
    const std::string m_endpoint = hubEndpoint();
    const std::string m_token;
};

} // namespace sw
