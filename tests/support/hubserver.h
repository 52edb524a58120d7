#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace sw::test {

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    std::string m_name;
    std::optional<std::string> m_old;
};

/// Answers on a loopback port as the Hub does for the model `acme/model`, one request at a time.
class HubServer {
public:
    struct Reply {
        int status = 200;
        /// Whole lines.
        std::vector<std::string> headers;
        std::string body;
    };

    HubServer();
    HubServer(const HubServer&) = delete;
    HubServer& operator=(const HubServer&) = delete;
    ~HubServer();

    std::string url() const { return "http://127.0.0.1:" + std::to_string(m_port); }
    /// The whole head of each request so far.
    std::vector<std::string> requests() const;

    // Set these before a request.
    std::map<std::string, std::string> files;
    /// Listed in place of the files' real hashes.
    std::string listedHash;
    bool ignoresRanges = false;
    /// May answer in place of the usual reply. It gets the path and the query.
    std::function<std::optional<Reply>(const std::string& target)> intercept;

    std::atomic<std::uint64_t> bytesSent = 0;

private:
    Reply answer(const std::string& head) const;
    void serve(int client);

    int m_listener = -1;
    int m_port = 0;
    mutable std::mutex m_mutex;
    std::vector<std::string> m_requests;
    std::jthread m_accepting;
};

} // namespace sw::test
