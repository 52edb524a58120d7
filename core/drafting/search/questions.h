#pragma once

#include "core/drafting/search/masks.h"
#include "core/evidence/acceptance/measurement.h"

namespace sw {

/// One value to try for a field.
struct Option {
    Json value;
    /// Values of other fields that go with it.
    Json others = Json::object();
    /// Values that are not tried, since they tie exactly when this one does.
    std::vector<Json> alike;
    /// Of options that tie, one that trainers often choose is taken.
    bool isUsual = true;
    /// If this one is not clearly worse, the texts do not settle the field.
    bool mustLose = false;
};

/// What one race decides: a field, or one of the taps.
struct Question {
    std::string key;
    std::size_t tap = 0;

    /// Whether texts of thousands of tokens can tell more than short ones.
    bool concernsDistance() const
    {
        return key == setting::kWindow || key == setting::kLayerTypes || key == setting::kRopeBase;
    }
};

/// What a search asks, and the values that it tries.
class Questions {
public:
    static Result<Questions> of(const Network& network, const MeasureRequest& request, std::size_t scoredProposals);

    /// Those with the largest effect first, since a wrong answer to them hides the others.
    const std::vector<Question>& all() const { return m_all; }
    /// The value in `fields` first. Empty if the question does not apply to them.
    std::vector<Option> optionsFor(const Question& question, const Json& fields) const;
    /// For a number, the less usual values that lie between two options.
    static std::vector<Option> finerOptions(const Question& question, const Json& above, const Json& below);

private:
    Questions(const Network& network, const MeasureRequest& request, std::size_t scoredProposals)
        : m_network(network), m_request(request), m_scoredProposals(scoredProposals)
    {
    }

    std::vector<Option> tapOptions(std::size_t tap, const Json& fields) const;
    std::vector<Option> maskOptions() const;
    std::vector<Option> layerTypeOptions(const Json& fields) const;
    std::vector<Option> windowOptions() const;

    const Network& m_network;
    const MeasureRequest& m_request;
    std::size_t m_scoredProposals;
    std::vector<Question> m_all;
    MaskCandidates m_masks;
};

bool anyLayerSlides(const Json& fields);

} // namespace sw
