#include "core/evidence/acceptance/helperprogram.h"

namespace sw {

std::string HelperReply::lastWords() const
{
    constexpr std::size_t kLength = 240;
    const std::string& output = outcome.output;
    return output.size() > kLength
               ? "…" + output.substr(std::min(output.find(' ', output.size() - kLength), output.size()))
               : output;
}

Result<HelperReply> askHelper(const Location& place, std::vector<std::string> words, const Json& request,
                              const Job& job, const std::function<void(const Json&)>& onOtherMessage)
{
    HelperReply reply;
    const auto onLine = [&](std::string_view line) {
        if (!line.starts_with(kMessageMark))
            return;
        const Json message = Json::parse(line.substr(kMessageMark.size()), nullptr, false);
        if (const Json& progress = valueAt(message, "progress"); progress.is_array() && progress.size() == 2)
            job.report(integerOf(progress[0]).value_or(0), integerOf(progress[1]).value_or(1));
        else if (const Json* result = findPath(message, "result"))
            reply.result = *result;
        else if (const Json* error = findPath(message, "error"))
            reply.error = *error;
        else if (onOtherMessage)
            onOtherMessage(message);
    };
    // By default an idle OpenMP thread spins for milliseconds. On a busy machine that is many times slower than
    // sleeping.
    SW_TRY_VALUE(outcome,
                 place.run({std::move(words), dumpJson(request) + '\n', onLine, {}, {"GOMP_SPINCOUNT=2000"}}, job));
    reply.outcome = std::move(outcome);
    return reply;
}

} // namespace sw
