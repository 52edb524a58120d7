#pragma once

#include "core/storage/locator.h"

namespace sw {

/// A path on this machine.
Location localFile(std::string path);
/// `$XDG_CONFIG_HOME/shapewright`, where the user's own files are kept.
Location userConfigFolder();
std::shared_ptr<Scheme> localScheme();

} // namespace sw
