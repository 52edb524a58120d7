#pragma once

#include "tests/support/cli.h"

namespace sw::test {

// A sanitizer reserves terabytes of address space, so no memory cap lets it start.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
constexpr bool kIsSanitized = true;
#elif defined(__has_feature)
constexpr bool kIsSanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
constexpr bool kIsSanitized = false;
#endif

/// What the program has to live with.
struct Hardship {
    /// As `ulimit -v`, `-t` and `-f` set them. The first two are left out under a sanitizer.
    std::optional<std::uint64_t> memoryBytes;
    std::optional<std::uint64_t> processorSeconds;
    std::optional<std::uint64_t> fileBytes;
    /// Root ignores permissions, so it then runs as nobody.
    bool isUnprivileged = false;
    /// Asked while the program stands at each of its system calls. True sends SIGKILL.
    std::function<bool()> killsNow;
    /// Its XDG_CONFIG_HOME.
    std::string configHome = "/nonexistent";
};

/// The status of a program that never started, because this system forbids the hardship.
constexpr int kHardshipRefused = 125;

/// Runs the real shapewright-cli. After a signal the status is 128 and its number, as in a shell.
CliResult runProgram(std::vector<std::string> words, const Hardship& hardship);

} // namespace sw::test
