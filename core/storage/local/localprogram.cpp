#include "core/storage/local/localprogram.h"

#include "core/base/strings.h"
#include "core/base/system/childprocess.h"

#include <thread>

namespace sw {

Result<ProgramOutcome> runLocally(const Program& program, const Job& job)
{
    const auto child = ChildProcess::start({program.words, program.defaults});
    if (!child)
        return ProgramOutcome{ProgramOutcome::kNotFound, child.error().message()};
    ChildProcess& process = **child;
    process.send(program.input);
    for (std::string output; !job.cancelled() && process.receive(output);) {
        output.erase(0, passLines(program, output, 0));
        if (program.whileWaiting)
            program.whileWaiting();
    }
    // A program that has closed its output may still be freeing gigabytes.
    const int status = process.finish(std::chrono::seconds(job.cancelled() ? 0 : 30));
    // Ctrl+C reaches the program a moment before it cancels the job.
    if (status != 0 && !job.cancelled())
        std::this_thread::sleep_for(ChildProcess::kMoment);
    if (job.cancelled())
        return fail(cancellation());
    const std::string_view errors = trimmed(process.errors());
    return ProgramOutcome{status < 0 ? ProgramOutcome::kKilled : status, printable(errors)};
}

} // namespace sw
