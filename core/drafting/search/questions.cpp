#include "core/drafting/search/questions.h"

#include "core/inference/fields/fieldvalue.h"

#include <bit>
#include <cmath>

namespace sw {

namespace {

using namespace setting;

/// `steps` times each power of `base`, where that lies from `lowest` to `highest`.
std::vector<Option> ladder(std::initializer_list<double> steps, double base, double lowest, double highest,
                           bool isUsual = true)
{
    std::vector<Option> options;
    for (double power = 1; power <= highest; power *= base) {
        for (const double step : steps) {
            if (const double value = step * power; value >= lowest && value <= highest && value == std::floor(value))
                options.push_back({.value = static_cast<std::int64_t>(value), .isUsual = isUsual});
        }
    }
    return options;
}

std::vector<Option> blockOptions()
{
    std::vector<Option> options;
    for (const int block : {4, 6, 8, 10, 12, 16, 20, 32})
        options.push_back({.value = block, .isUsual = block % 8 == 0, .mustLose = block == 32});
    return options;
}

std::vector<Option> ropeOptions()
{
    std::vector<Option> options = ladder({1, 2, 5}, 10, 100, 1e9);
    for (Option& option : options)
        option.isUsual = option.value.dump().front() != '2';
    options.front().mustLose = options.back().mustLose = true;
    return options;
}

} // namespace

bool anyLayerSlides(const Json& fields)
{
    const Json& types = fields.at(kLayerTypes);
    return std::find(types.begin(), types.end(), kSlidingAttention) != types.end();
}

Result<Questions> Questions::of(const Network& network, const MeasureRequest& request, std::size_t scoredProposals)
{
    Questions questions(network, request, scoredProposals);
    std::vector<Question>& all = questions.m_all = {{kMask}, {kFromAnchor}};
    for (std::size_t tap = network.weights().fusion.size(); tap-- > 0;)
        all.push_back({kTaps, tap});
    all.insert(all.end(), {{kLayerTypes}, {kWindow}, {kCausal}, {kRopeBase}, {kBlock}});
    std::erase_if(all, [&](const Question& one) { return !request.searched.contains(one.key); });
    if (request.searched.contains(kMask)) {
        auto likely = Json(request.searched.at(kMask)).get<std::vector<std::size_t>>();
        likely.insert(likely.begin(), request.settings.at(kMask).get<std::size_t>());
        SW_TRY_VALUE(masks, MaskCandidates::find(network, std::move(likely)));
        questions.m_masks = std::move(masks);
    }
    return questions;
}

/// Engines collect the taps in layer order, so each stays between its neighbours.
std::vector<Option> Questions::tapOptions(std::size_t tap, const Json& fields) const
{
    auto taps = fields.at(kTaps).get<std::vector<std::size_t>>();
    const std::size_t end = tap + 1 < taps.size() ? taps[tap + 1] : m_network.recording().layerCount();
    std::vector<Option> options;
    for (taps[tap] = tap > 0 ? taps[tap - 1] + 1 : 0; taps[tap] < end; ++taps[tap])
        options.push_back({taps});
    return options;
}

std::vector<Option> Questions::maskOptions() const
{
    std::vector<Option> options;
    for (const std::vector<std::size_t>& group : m_masks.groups)
        options.push_back({.value = group.front(),
                           .alike = {group.begin() + 1, group.end()},
                           .isUsual = m_masks.usual.contains(group.front()),
                           .mustLose = !m_masks.isComplete});
    for (const std::size_t token : m_masks.controls)
        options.push_back({.value = token, .isUsual = false, .mustLose = true});
    return options;
}

std::vector<Option> Questions::layerTypeOptions(const Json& fields) const
{
    constexpr std::size_t kMostLayersForEveryPattern = 3;
    const Json& current = fields.at(kLayerTypes);
    const std::size_t layers = current.size();
    std::vector<Json> patterns;
    const auto add = [&](const auto& slides) {
        Json& pattern = patterns.emplace_back();
        for (std::size_t layer = 0; layer < layers; ++layer)
            pattern.push_back(slides(layer) ? kSlidingAttention : kFullAttention);
    };
    for (std::size_t bits = 0; layers <= kMostLayersForEveryPattern && bits >> layers == 0; ++bits)
        add([&](std::size_t layer) { return (bits >> layer & 1) == 1; });
    for (std::size_t changed = 0; changed < layers; ++changed)
        add([&](std::size_t layer) { return (current[layer] == kSlidingAttention) != (layer == changed); });
    for (const std::size_t sliding : {std::size_t{0}, layers - 1, layers})
        add([&](std::size_t layer) { return layer < sliding; });

    std::vector<Option> options;
    for (const Json& pattern : patterns) {
        options.push_back({pattern});
        // A wrong pattern, window and base can make up for each other, so that no single change helps.
        Json others = Json::object();
        if (m_request.searched.contains(kWindow) && anyLayerSlides({{kLayerTypes, pattern}}))
            others[kWindow] = std::max<std::size_t>(m_network.recording().longestText() / 4, 1);
        for (const std::string& key : {kRopeBase, kCausal})
            others[key] = valueAt(m_request.settings, key);
        options.push_back({pattern, others});
    }
    // Sliding may pay only with a window near the true one, which is not asked for until a layer slides.
    if (m_request.searched.contains(kWindow) && !anyLayerSlides(fields)) {
        for (const Option& window : ladder({1}, 2, 16, static_cast<double>(m_network.recording().longestText() - 1)))
            options.push_back({Json(layers, kSlidingAttention), {{kWindow, window.value}}});
    }
    return options;
}

std::vector<Option> Questions::windowOptions() const
{
    const std::size_t longest = m_network.recording().longestText();
    std::vector<Option> options = ladder({1, 1.5}, 2, 8, static_cast<double>(longest - 1));
    // This one stands for every window that the texts never fill.
    options.push_back({.value = std::max<std::size_t>(2048, std::bit_ceil(longest)), .mustLose = true});
    return options;
}

std::vector<Option> Questions::optionsFor(const Question& question, const Json& fields) const
{
    const std::string& key = question.key;
    std::vector<Option> options;
    if (key == kTaps)
        options = tapOptions(question.tap, fields);
    else if (key == kMask)
        options = maskOptions();
    else if (key == kLayerTypes)
        options = layerTypeOptions(fields);
    else if (key == kWindow && anyLayerSlides(fields))
        options = windowOptions();
    else if (key == kRopeBase)
        options = ropeOptions();
    else if (key == kBlock)
        options = blockOptions();
    else if (key == kFromAnchor || key == kCausal)
        options = {{false}, {true}};
    if (options.empty())
        return {};

    std::vector<Json> wanted = {valueAt(fields, key)};
    if (key != kTaps && key != kMask) {
        wanted.insert(wanted.begin(), m_request.searched.at(key).begin(), m_request.searched.at(key).end());
        wanted.insert(wanted.begin(), valueAt(m_request.settings, key));
    }
    for (const Json& value : wanted)
        options.insert(options.begin(), {value});

    if (key == kBlock)
        std::erase_if(options, [&](const Option& option) { return option.value <= m_scoredProposals; });

    std::vector<Option> distinct;
    for (Option& option : options) {
        const auto same = std::ranges::find_if(
            distinct, [&](const Option& one) { return one.value == option.value && one.others == option.others; });
        if (same == distinct.end())
            distinct.push_back(std::move(option));
        else
            *same = std::move(option);
    }
    return distinct;
}

std::vector<Option> Questions::finerOptions(const Question& question, const Json& above, const Json& below)
{
    const double lowest = above.get<double>() + 1;
    const double highest = below.get<double>() - 1;
    if (question.key == kRopeBase)
        return ladder({1.5, 2.5, 3, 4, 6, 7.5, 8}, 10, lowest, highest, false);
    if (question.key == kBlock)
        return highest <= 20 ? ladder({1, 1.125, 1.25, 1.375, 1.5, 1.625, 1.75, 1.875}, 2, lowest, highest, false)
                             : ladder({1.5}, 2, lowest, highest, false);
    std::vector<Option> options = ladder({1.25, 1.75}, 2, lowest, highest, false);
    std::ranges::move(ladder({1, 2, 5}, 10, std::max(lowest, 50.0), highest, false), std::back_inserter(options));
    return options;
}

} // namespace sw
