#pragma once

#include "core/base/finding.h"

#include <system_error>

namespace sw {

// Every storage words its failures through these, so that codes and remedies are the same everywhere.

/// The system's words for an error. The usual ones follow the window's language, not the C library's.
Text causeText(std::error_code cause);

/// `words` stands in for a cause that the system has no number for.
Finding readError(const std::string& path, std::error_code cause, const Text& words = {});
Finding writeError(const std::string& path, std::error_code cause, const Text& words = {});
Finding noSuchPath(const std::string& path);
Finding fileExists(const std::string& path);
Finding notOrdinaryFile(const std::string& path);
Finding fileChanged(const std::string& path);
/// The failure of any job that needs tensor data from a storage that has only headers.
Finding noWeights();
Finding danglingLink(const std::string& path, const std::string& linkTarget);

} // namespace sw
