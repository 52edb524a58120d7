#pragma once

#include "core/files/location.h"

namespace sw {

/// A path on this machine. The calls behind it are in `core/platform`.
Location localFile(std::string path);

/// `$XDG_CONFIG_HOME/shapewright`, where the user's own files are kept.
Location userConfigFolder();

} // namespace sw
