#include "core/analysis/locator.h"

#include "core/files/examplefiles.h"
#include "core/files/localfiles.h"

namespace sw {

Result<Location> Locator::locate(const std::string& path, const Job& /*job*/) const
{
    return path == kExamplePath ? exampleFile() : localFile(path);
}

} // namespace sw
