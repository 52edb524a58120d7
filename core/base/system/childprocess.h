#pragma once

#include <chrono>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include <tl/expected.hpp>

namespace sw {

/// A program from the PATH, with its three streams in our hands. No call blocks for long, and none raises SIGPIPE.
/// `send` and `hangUp` are safe from any thread; the rest belongs to one thread at a time.
class ChildProcess {
public:
    struct Command {
        std::vector<std::string> words;
        /// `NAME=value`, for names that our own environment lacks.
        std::vector<std::string> defaults;
        /// In a session of its own, it cannot reach our terminal.
        bool isDetached = false;
    };

    static tl::expected<std::unique_ptr<ChildProcess>, std::error_code> start(const Command& command);

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    /// Ends the program if it still runs.
    ~ChildProcess();

    /// Queues bytes for its input.
    void send(std::string_view bytes);
    /// Waits a moment for output, and appends it. False once the output has ended.
    bool receive(std::string& output);
    void closeInput() const;
    /// Closes its input and output.
    void hangUp() const;
    /// Gives it `grace` to exit, then ends it. Returns the exit status, or -1 after a signal.
    int finish(std::chrono::milliseconds grace = std::chrono::seconds(1));
    /// The end of what it has written to standard error.
    const std::string& errors() const { return m_errors; }

    /// The longest that `receive` waits.
    static constexpr std::chrono::milliseconds kMoment{100};

private:
    ChildProcess() = default;

    bool flush();
    void readErrors();
    bool awaitExit(std::chrono::milliseconds limit);

    int m_id = 0;
    bool m_isDetached = false;
    int m_stream = -1;
    int m_errorStream = -1;
    bool m_errorsHaveEnded = false;
    std::string m_errors;
    std::optional<int> m_status;
    std::mutex m_sending;
    std::string m_unsent;
};

} // namespace sw
