#pragma once

#include "core/storage/ssh/address.h"

#include <system_error>

namespace sw {

Finding cannotRunSsh(std::error_code cause);
/// Explains an `ssh` that ended with `status` before the server answered, from what it printed.
Finding loginFailure(const SshHost& host, int status, std::string_view printed, bool couldAsk);
Finding loginStalled(const SshHost& host, std::string_view printed);
Finding connectionLost(const SshHost& host, const Text& cause);

/// The last lines of `printed` as a sentence; empty if there are none.
Text lastWords(std::string_view printed);

} // namespace sw
