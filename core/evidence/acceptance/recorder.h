#pragma once

#include "core/evidence/acceptance/recording.h"

namespace sw {

struct RecordRequest {
    /// It must come from a folder, and is recorded on the machine that holds it.
    std::shared_ptr<const Target> target;
    /// On that machine, or on this one.
    Location destination;
    /// Only a recording is ever replaced.
    Replace replace = Replace::No;
    /// Empty for the one on the PATH.
    std::string python;
    /// See prompts.h.
    Json prompts;
    /// The longest answer.
    std::uint64_t tokens = 128;
    bool addsLongTexts = false;
    bool trustsCode = false;
    /// Gets the size before anything is written, and what will cross a network.
    std::function<void(const Text&)> onNotice;
};

/// Runs the target in the user's own Python. A run that fails or is cancelled leaves no file.
Result<std::shared_ptr<const Recording>> recordTarget(const RecordRequest& request, const Job& job);

} // namespace sw
