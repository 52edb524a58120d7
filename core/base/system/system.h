#pragma once

#include <cstdio>
#include <string>

namespace sw {

// Small questions that standard C++ cannot answer. Only this folder and storage/local include the
// operating system's headers.

/// Empty if it is not set.
std::string environmentValue(const char* name);
/// From the environment alone, since a static program cannot load the system's user database. Empty if unknown.
std::string homeFolder();
/// With the home folder for a leading `~`.
std::string withHomeExpanded(const std::string& path);

/// The program of this name that is installed beside the running one; the bare name, for the PATH, if there is none.
std::string programBesideOurs(const std::string& name);

bool isTerminal(std::FILE* stream);
/// Whether a child could ask the user something on a terminal, wherever our own streams lead.
bool hasControllingTerminal();
/// Whether a window could be shown.
bool hasDisplay();
/// Whether ssh has a dialog for passwords without being told of one.
bool hasDefaultAskpass();

/// As a shell matches a file name: `*`, `?` and `[…]`, none of which matches a leading dot.
bool matchesWildcard(const std::string& pattern, const std::string& name);

/// Call it once, before any thread starts.
void growHeapInLargeSteps();
/// Asks for a large buffer to be mapped in few page faults, which otherwise take a sixth of the time of drafting.
void preferHugePages(void* start, std::size_t bytes);
/// Under `ulimit -v`, threads reserve little memory; under `ulimit -f`, a write past the limit fails as on a full
/// disk. Call it once, before any thread starts.
void handleResourceLimits();

} // namespace sw
