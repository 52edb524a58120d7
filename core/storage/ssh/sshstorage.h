#pragma once

#include "core/storage/locator.h"

namespace sw {

/// Claims `[user@]host:path`, `ssh://…` and `sftp://…`, and keeps one connection to each host.
std::shared_ptr<Scheme> sshScheme(const LoginPrompts& prompts);

} // namespace sw
