#include "core/base/system/system.h"

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <memory>

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sw {

std::string environmentValue(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

std::string homeFolder()
{
    return environmentValue("HOME");
}

std::string withHomeExpanded(const std::string& path)
{
    const bool startsAtHome = (path == "~" || path.starts_with("~/")) && !homeFolder().empty();
    return startsAtHome ? homeFolder() + path.substr(1) : path;
}

std::string programBesideOurs(const std::string& name)
{
    std::error_code error;
    const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error).replace_filename(name);
    return std::filesystem::exists(path, error) && path.is_absolute() ? path.string() : name;
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

bool hasControllingTerminal()
{
    const int terminal = ::open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal >= 0)
        ::close(terminal);
    return terminal >= 0;
}

bool hasDisplay()
{
#ifdef __linux__
    return !environmentValue("DISPLAY").empty() || !environmentValue("WAYLAND_DISPLAY").empty();
#else
    return true;
#endif
}

bool hasDefaultAskpass()
{
    return ::access("/usr/bin/ssh-askpass", X_OK) == 0;
}

bool matchesWildcard(const std::string& pattern, const std::string& name)
{
    return ::fnmatch(pattern.c_str(), name.c_str(), FNM_PERIOD) == 0;
}

void growHeapInLargeSteps()
{
#ifdef __GLIBC__
    // Growing the heap in the default small steps takes a fifteenth of the time of a large listing.
    ::mallopt(M_TOP_PAD, 16 << 20);
#endif
}

void preferHugePages(void* start, std::size_t bytes)
{
    constexpr std::size_t kHugePage = 2 << 20;
    if (std::align(kHugePage, kHugePage, start, bytes))
        ::madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

void handleResourceLimits()
{
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Each thread's own arena reserves 64 MB.
    if (rlimit space{}; ::getrlimit(RLIMIT_AS, &space) == 0 && space.rlim_cur != RLIM_INFINITY)
        ::mallopt(M_ARENA_MAX, 1);
#endif
}

} // namespace sw
