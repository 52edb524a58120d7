#pragma once

#include "core/base/finding.h"

#include <tl/expected.hpp>

namespace sw {

template <typename Value>
using Result = tl::expected<Value, Finding>;

inline tl::unexpected<Finding> fail(Finding finding)
{
    return tl::unexpected<Finding>(std::move(finding));
}

inline tl::unexpected<Finding> fail(Code code, Text message, Text remedy)
{
    return fail(Finding::error(code, std::move(message), std::move(remedy)));
}

/// For a file that the work can do without. If the file is absent or faulty, this gives `fallback`. An outage stays
/// an error, since the file may well be there.
template <typename Value>
Result<Value> orIfUnusable(Result<Value> result, Value fallback = {})
{
    if (result || topicOf(result.error().code) == Topic::Outage)
        return result;
    return fallback;
}

/// Returns the error of a `Result` from the calling function.
#define SW_TRY(...)                                                                                                    \
    if (auto tried = (__VA_ARGS__); !tried)                                                                            \
    return ::sw::fail(std::move(tried.error()))

/// The same, and otherwise declares `name` as a reference to the value.
#define SW_TRY_VALUE(name, ...)                                                                                        \
    auto name##Result = (__VA_ARGS__);                                                                                 \
    if (!name##Result)                                                                                                 \
        return ::sw::fail(std::move(name##Result.error()));                                                            \
    auto& name = *name##Result // NOLINT(bugprone-macro-parentheses)

} // namespace sw
