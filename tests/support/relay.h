#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace sw::test {

/// Listens on a loopback port and serves each connection with a program, as inetd does, so that no server can outlive
/// the test. Standing between the two, it can count, delay, stall and cut what passes.
class Relay {
public:
    explicit Relay(std::vector<std::string> command);
    Relay(const Relay&) = delete;
    Relay& operator=(const Relay&) = delete;
    ~Relay();

    int port() const { return m_port; }

    /// Hold it to change the environment, which a relay's thread reads to start its program.
    static inline std::mutex environmentMutex;

    std::atomic<int> connections = 0;
    /// Both ways, as on the wire.
    std::atomic<std::uint64_t> bytesMoved = 0;
    /// How often the client's bytes were passed on. With a delay, all that it sends without waiting counts once.
    std::atomic<int> flights = 0;
    std::atomic<std::chrono::milliseconds> delay{};
    /// While set, the server hears nothing.
    std::atomic<bool> isStalled = false;

    /// Cuts the connection once `condition` holds, which is tested before any bytes are passed on, either way.
    void cutWhen(std::function<bool()> condition);
    /// Cuts the connections that stand, and waits until their servers have gone.
    void cutNow();

private:
    void serve(int client, const std::stop_token& stop);
    bool shouldCut();

    const std::vector<std::string> m_command;
    int m_listener = -1;
    int m_port = 0;
    std::mutex m_conditionMutex;
    std::function<bool()> m_cutCondition;
    std::mutex m_servingMutex;
    std::list<std::jthread> m_serving;
    std::jthread m_accepting;
};

} // namespace sw::test
