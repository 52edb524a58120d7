#include "tests/hardening/program.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <future>

#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace sw::test {

namespace {

constexpr uid_t kNobody = 65534;

std::vector<char*> pointersTo(std::vector<std::string>& words)
{
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

std::array<int, 2> newPipe()
{
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0)
        throw std::system_error(errno, std::generic_category(), "pipe");
    return ends;
}

std::string drainPipe(int descriptor)
{
    std::string text;
    std::array<char, 65536> chunk{};
    for (ssize_t count = 0; (count = ::read(descriptor, chunk.data(), chunk.size())) > 0;)
        text.append(chunk.data(), count);
    ::close(descriptor);
    return text;
}

/// Runs between fork and exec, so it must not allocate.
bool impose(const Hardship& hardship)
{
    const auto limit = [](auto resource, std::optional<std::uint64_t> most) {
        const rlimit both{most.value_or(0), most.value_or(0)};
        return !most || ::setrlimit(resource, &both) == 0;
    };
    return (kIsSanitized || (limit(RLIMIT_AS, hardship.memoryBytes) && limit(RLIMIT_CPU, hardship.processorSeconds))) &&
           limit(RLIMIT_FSIZE, hardship.fileBytes) && limit(RLIMIT_CORE, 0) &&
           (!hardship.isUnprivileged || ::geteuid() != 0 || (::setgid(kNobody) == 0 && ::setuid(kNobody) == 0)) &&
           (!hardship.killsNow || ::ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) == 0);
}

int awaitStatus(pid_t child, const Hardship& hardship)
{
    int status = 0;
    while (::waitpid(child, &status, 0) == child && WIFSTOPPED(status)) {
        if (hardship.killsNow())
            ::kill(child, SIGKILL);
        else
            ::ptrace(PTRACE_SYSCALL, child, nullptr, WSTOPSIG(status) == SIGTRAP ? 0L : WSTOPSIG(status));
    }
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

} // namespace

CliResult runProgram(std::vector<std::string> words, const Hardship& hardship)
{
    words.insert(words.begin(), "shapewright-cli");
    // A sanitizer would exit with 1, as the program does. LeakSanitizer traces the program, which only one can.
    std::vector<std::string> environment = {"XDG_CONFIG_HOME=" + hardship.configHome, "UBSAN_OPTIONS=exitcode=99",
                                            hardship.killsNow ? "ASAN_OPTIONS=exitcode=99:detect_leaks=0"
                                                              : "ASAN_OPTIONS=exitcode=99"};
    // ThreadSanitizer would write a temporary file before the program starts, and die of a limit on its size.
    environment.emplace_back("TMPDIR=/nonexistent");
    const std::vector<char*> arguments = pointersTo(words);
    const std::vector<char*> variables = pointersTo(environment);
    // Opened now, because nobody may be unable to reach the build folder.
    const int program = ::open(SHAPEWRIGHT_CLI_PATH, O_RDONLY | O_CLOEXEC);
    const auto out = newPipe();
    const auto err = newPipe();
    const pid_t child = ::fork();
    if (child < 0)
        throw std::system_error(errno, std::generic_category(), "fork");
    if (child == 0) {
        ::dup2(out[1], STDOUT_FILENO);
        ::dup2(err[1], STDERR_FILENO);
        if (!impose(hardship))
            ::_exit(kHardshipRefused);
        ::fexecve(program, arguments.data(), variables.data());
        ::_exit(127);
    }
    for (const int descriptor : {program, out[1], err[1]})
        ::close(descriptor);
    auto output = std::async(std::launch::async, drainPipe, out[0]);
    auto errors = std::async(std::launch::async, drainPipe, err[0]);
    const int status = awaitStatus(child, hardship);
    return {status, output.get(), errors.get()};
}

} // namespace sw::test
