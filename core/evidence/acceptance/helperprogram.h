#pragma once

#include "core/base/json/json.h"
#include "core/storage/location.h"

namespace sw {

// The recorder and shapewright-measure each read one line of JSON, and answer with lines that start with a mark,
// since libraries and logins print lines of their own. A message is `progress`, `result`, `error`, or the helper's own.

constexpr std::string_view kMessageMark = "shapewright ";

struct HelperReply {
    ProgramOutcome outcome;
    /// At most one is not null. If both are, the program did not start or did not live.
    Json result;
    Json error;

    /// The end of what it printed.
    std::string lastWords() const;
};

/// Runs the helper on the machine that holds `place`.
Result<HelperReply> askHelper(const Location& place, std::vector<std::string> words, const Json& request,
                              const Job& job, const std::function<void(const Json&)>& onOtherMessage = {});

} // namespace sw
