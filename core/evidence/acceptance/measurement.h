#pragma once

#include "core/base/json/json.h"

#include <map>
#include <vector>

namespace sw {

// What shapewright-measure is asked, and what it answers. Only numbers travel, so the asker words them in its language.

/// The fields that a search can find.
namespace setting {
inline const std::string kTaps = "target_layer_ids";
inline const std::string kMask = "mask_token_id";
inline const std::string kFromAnchor = "sample_from_anchor";
inline const std::string kLayerTypes = "layer_types";
inline const std::string kWindow = "sliding_window";
inline const std::string kCausal = "is_causal";
inline const std::string kRopeBase = "rope_theta";
inline const std::string kBlock = "block_size";
inline const std::vector<std::string> kSearchable = {kTaps,   kMask,   kFromAnchor, kLayerTypes,
                                                     kWindow, kCausal, kRopeBase,   kBlock};
} // namespace setting

struct MeasureRequest {
    static constexpr int kVersion = 1;

    int version = kVersion;
    /// Paths as a user would type them on the machine that measures.
    std::string drafter;
    std::string recording;
    /// The value of each field that bears on drafting, by its key.
    Json settings;
    /// The fields to search, each with other values that are worth a trial.
    std::map<std::string, std::vector<Json>> searched;
    /// Those of them whose value is no guess, and so stays unless it is clearly worse.
    std::vector<std::string> stated;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MeasureRequest, version, drafter, recording, settings, searched, stated)

struct Acceptance {
    /// The target's own token included.
    double tokensPerStep = 1;
    /// Its 95% interval over the texts.
    double low = 1;
    double high = 1;
    std::uint64_t steps = 0;
    /// For each proposal, the share of the steps that accepted it.
    std::vector<double> byPosition;

    /// The fewest proposals that keep 98% of the tokens a step.
    std::size_t usefulProposals() const
    {
        std::size_t count = byPosition.size();
        for (double lost = 0; count > 1 && (lost += byPosition[count - 1]) < 0.02 * tokensPerStep;)
            --count;
        return count;
    }
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Acceptance, tokensPerStep, low, high, steps, byPosition)

struct SearchedField {
    Json value;
    /// The other values that were not clearly worse.
    std::vector<Json> ties;
    /// How many other values were clearly worse.
    std::size_t worse = 0;
    /// Whether the texts showed enough to call the value measured.
    bool isSettled = false;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SearchedField, value, ties, worse, isSettled)

struct Measurement {
    /// Under the settings asked for, and under the best found. Without a search they are the same.
    Acceptance start;
    Acceptance best;
    bool isClearlyBetter = false;
    /// Whether the search ended at settings that accept clearly less than the start.
    bool wasDiscarded = false;
    /// Whether `best` may be no more than proposing the commonest token would get.
    bool draftsNothing = false;
    std::map<std::string, SearchedField> fields;
    /// For each tap, the target layers that were tried for it, each with its log-likelihood a token below the best.
    std::vector<std::map<std::size_t, double>> tapDeficits;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, start, best, isClearlyBetter, wasDiscarded, draftsNothing, fields,
                                   tapDeficits)

} // namespace sw
