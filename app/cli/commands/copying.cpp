#include "app/cli/commands/copying.h"

#include "app/cli/frame/interrupt.h"
#include "core/output/repairs.h"

namespace sw::cli {

Result<Text> writeUnwrappedCopy(const Invocation& run, const std::string& path)
{
    SW_TRY_VALUE(folder, run.locator.locate(path, {}));
    SW_TRY_VALUE(copy, UnwrappedCopy::prepare(run.analysis(), folder, {}));
    const InterruptGuard interrupt;
    ProgressBar progress(run.streams.err, run.streams.errIsTerminal, "Copying");
    return copy.write(progress.job(interrupt.token())).map([&] { return copy.describe(); });
}

} // namespace sw::cli
