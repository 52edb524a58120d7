#pragma once

#include "core/storage/location.h"

namespace sw {

/// The names on the `Host` lines of `home`/.ssh/config and of the files that it includes, in order, without patterns.
std::vector<std::string> configuredSshHosts(const Location& home);

} // namespace sw
