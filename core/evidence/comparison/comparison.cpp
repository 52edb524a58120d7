#include "core/evidence/comparison/comparison.h"

#include "core/base/strings.h"
#include "core/checkpoint/tensorstore.h"
#include "core/evidence/comparison/settingsdiff.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/format.h>

namespace sw {

namespace {

std::string formOf(const Tensor& tensor)
{
    return std::string(dtypeName(tensor.dtype)) + ' ' + formatShape(tensor.shape);
}

/// "7" or "{0-3,7}"
std::string formatNumberSet(const std::set<std::uint64_t>& numbers)
{
    std::vector<std::string> ranges;
    for (auto first = numbers.begin(); first != numbers.end();) {
        auto last = first;
        while (std::next(last) != numbers.end() && *std::next(last) == *last + 1)
            ++last;
        ranges.push_back(std::to_string(*first) + (first == last ? "" : '-' + std::to_string(*last)));
        first = std::next(last);
    }
    return numbers.size() == 1 ? ranges.front() : '{' + join(ranges, ",") + '}';
}

/// One name for several that have the same pattern.
std::string foldedName(const std::vector<TensorChange>& tensors, const std::vector<std::size_t>& members)
{
    const std::string& first = tensors[members.front()].name();
    if (members.size() == 1)
        return first;
    std::string pattern;
    std::vector<std::set<std::uint64_t>> numbersAt;
    for (const std::size_t member : members) {
        std::vector<std::uint64_t> numbers;
        patternOf(tensors[member].name(), pattern, &numbers);
        numbersAt.resize(std::max(numbersAt.size(), numbers.size()));
        for (std::size_t place = 0; place < numbers.size(); ++place)
            numbersAt[place].insert(numbers[place]);
    }
    std::string name;
    std::size_t place = 0;
    for (const char letter : pattern)
        name +=
            letter == '#' && place < numbersAt.size() ? formatNumberSet(numbersAt[place++]) : std::string(1, letter);
    return name;
}

void addReadingProblems(const Opened& side, Findings& findings)
{
    Findings problems = side.analysis->checkpoint.findings;
    if (const Finding* problem = side.context.configProblem())
        problems.push_back(*problem);
    for (Finding& problem : problems) {
        problem.message = say("%1: %2", side.analysis->checkpoint.source.text(), problem.message);
        findings.push_back(std::move(problem));
    }
}

} // namespace

std::string_view changeName(Change change)
{
    return std::array{"same", "added", "removed", "shape", "dtype", "values"}[static_cast<std::size_t>(change)];
}

Change TensorChange::change() const
{
    if (!pair.before || !pair.after)
        return pair.after ? Change::Added : Change::Removed;
    if (pair.before->shape != pair.after->shape)
        return Change::OtherShape;
    if (pair.before->dtype != pair.after->dtype)
        return Change::OtherDType;
    return values && values->differing > 0 ? Change::OtherValues : Change::Same;
}

std::string TensorChange::describeForm() const
{
    if (change() == Change::OtherShape || change() == Change::OtherDType)
        return formOf(*pair.before) + " → " + formOf(*pair.after);
    return formOf(pair.after ? *pair.after : *pair.before);
}

void ChangeGroup::add(std::size_t index, const TensorChange& tensor)
{
    members.push_back(index);
    if (!tensor.values)
        return;
    hasValues = true;
    largestDifference = std::max(largestDifference, tensor.values->largest);
    nonFinite += tensor.values->nonFinite;
    if (const auto cosine = tensor.values->cosine())
        lowestCosine = std::min(lowestCosine.value_or(1), *cosine);
    else if (tensor.values->squaresBefore != tensor.values->squaresAfter) // A zeroed tensor must not hide in its group.
        lowestCosine = std::min(lowestCosine.value_or(1), 0.0);
}

Text ChangeGroup::describeDifference() const
{
    const Text largest = asText(formatNumber(largestDifference));
    return nonFinite == 0 ? largest : say("%1 (plus %2 NaN or infinite)", largest, formatExact(nonFinite));
}

std::string ChangeGroup::describeCosine() const
{
    return lowestCosine && nonFinite == 0 ? fmt::format("{:.8f}", *lowestCosine) : "-";
}

Text describeSide(const std::optional<Json>& value)
{
    return value ? asText(dumpJson(*value)) : say("(absent)");
}

Comparison::Comparison(Opened first, Opened second) : before(std::move(first)), after(std::move(second))
{
    for (const TensorPair& pair : pairTensors(*before.analysis, *after.analysis))
        tensors.push_back({pair});
    std::ranges::sort(tensors, naturalLess, &TensorChange::name);
    addReadingProblems(before, findings);
    addReadingProblems(after, findings);
    const auto renamed = std::ranges::find_if(tensors, [](const TensorChange& tensor) {
        return tensor.pair.before && tensor.pair.before->name != tensor.name();
    });
    if (renamed != tensors.end() && !before.analysis->checkpoint.conversion && !after.analysis->checkpoint.conversion) {
        findings.push_back(
            Finding::note(Code::PrefixIgnored, say("Wrapper prefixes are ignored: %1 is compared with %2.",
                                                   renamed->pair.before->name, renamed->name())));
    }
    const Checkpoint& old = before.analysis->checkpoint;
    const Checkpoint& now = after.analysis->checkpoint;
    std::optional<std::vector<ConfigDifference>> differences;
    if (old.conversion || now.conversion)
        differences = diffSettings(before, after);
    else if (before.context.config() && after.context.config())
        differences = diffConfigs(before.context.config()->content, after.context.config()->content);
    m_hasSettings = differences.has_value();
    config = std::move(differences).value_or(config);
    for (const Checkpoint* side : {&old, &now}) {
        if (side->conversion && !shareNames(old, now)) {
            findings.push_back(
                Finding::note(Code::Converted, sentences({say("%1 is compared under the names and shapes of its "
                                                              "source. Converters store small tensors as F32.",
                                                              side->name),
                                                          side->conversion->changedValues})));
        }
    }
}

bool Comparison::hasComparableValues(const TensorChange& tensor) const
{
    const auto [old, now] = tensor.pair;
    return old && now && old->shape == now->shape && checkReadable(before.analysis->checkpoint, *old) &&
           checkReadable(after.analysis->checkpoint, *now);
}

std::vector<Text> Comparison::transferNotices() const
{
    std::vector<Text> notices;
    for (const auto& [side, member] :
         {std::pair(&before, &TensorPair::before), std::pair(&after, &TensorPair::after)}) {
        std::uint64_t bytes = 0;
        for (const TensorChange& tensor : tensors)
            bytes += hasComparableValues(tensor) ? (tensor.pair.*member)->bytes() : 0;
        if (auto notice = transferNotice(side->analysis->checkpoint, bytes))
            notices.push_back(std::move(*notice));
    }
    return notices;
}

Result<void> Comparison::readValues(const Job& job)
{
    std::vector<TensorChange*> compared;
    std::vector<TensorPair> pairs;
    std::vector<std::string> skipped;
    for (TensorChange& tensor : tensors) {
        if (hasComparableValues(tensor)) {
            compared.push_back(&tensor);
            pairs.push_back(tensor.pair);
        } else if (tensor.change() == Change::Same) {
            skipped.push_back(tensor.name());
        }
    }
    SW_TRY_VALUE(differences, compareValues(before.analysis->checkpoint, after.analysis->checkpoint, pairs, job));
    for (std::size_t index = 0; index < compared.size(); ++index)
        compared[index]->values = differences[index];
    if (!skipped.empty()) {
        findings.push_back(Finding::warning(
            Code::NotCompared, say("The values of %1 cannot be read, and were not compared.", someOf(skipped)),
            say("Compare the SHA-256 of the files instead.")));
    }
    m_hasValues = true;
    m_notCompared = skipped.size();
    return {};
}

std::vector<ChangeGroup> Comparison::groups(Fold fold) const
{
    std::vector<ChangeGroup> groups;
    std::unordered_map<std::string, std::size_t> groupOf;
    std::string key;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        const TensorChange& tensor = tensors[index];
        if (tensor.change() == Change::Same)
            continue;
        patternOf(tensor.name(), key);
        key.append("\n").append(changeName(tensor.change())).append(tensor.describeForm());
        const auto [found, isNew] = groupOf.try_emplace(fold == Fold::No ? std::to_string(index) : key, groups.size());
        ChangeGroup& group = isNew ? groups.emplace_back() : groups[found->second];
        group.add(index, tensor);
    }
    for (ChangeGroup& group : groups)
        group.name = foldedName(tensors, group.members);
    return groups;
}

bool Comparison::differs() const
{
    return !config.empty() ||
           std::ranges::any_of(tensors, [](const TensorChange& tensor) { return tensor.change() != Change::Same; });
}

bool Comparison::hasGaps() const
{
    return m_notCompared > 0 || countOf(findings, Severity::Error) > 0;
}

Text Comparison::summary() const
{
    const auto count = [this](Change change) -> std::uint64_t {
        return std::ranges::count(tensors, change, &TensorChange::change);
    };
    Text configs = say("Config keys that differ: %1.", config.size());
    if (!m_hasSettings)
        configs = before.context.config() || after.context.config()
                      ? say("Only one has a config, so none were compared.")
                      : Text();
    const std::string added = formatExact(count(Change::Added));
    const std::string removed = formatExact(count(Change::Removed));
    const std::string changed =
        formatExact(count(Change::OtherShape) + count(Change::OtherDType) + count(Change::OtherValues));
    const std::string same = formatExact(count(Change::Same) - m_notCompared);
    return sentences(
        {m_hasValues ? say("Tensors: %1 added, %2 removed, %3 changed, %4 the same.", added, removed, changed, same)
                     : say("Values were not read. Tensors: %1 added, %2 removed, %3 changed in shape or dtype, %4 "
                           "alike in both.",
                           added, removed, changed, same),
         m_notCompared == 0 ? Text() : say("Not compared: %1.", formatExact(m_notCompared)), configs});
}

double LayerDifference::relativeChange() const
{
    const long double squares = values.squaresBefore + values.squaresAfter - 2 * values.product;
    return values.differing > 0 && values.squaresBefore > 0
               ? static_cast<double>(std::sqrt(std::max(squares, 0.0L) / values.squaresBefore))
               : 0;
}

std::vector<LayerDifference> Comparison::byLayer() const
{
    // A tensor's layer is the first number among the parts of its name, and its stack is what comes before that.
    std::map<std::string, std::map<std::uint64_t, LayerDifference>> stacks;
    for (const TensorChange& tensor : tensors) {
        const std::string name = tensor.pair.after ? after.analysis->unwrappedName(*tensor.pair.after)
                                                   : before.analysis->unwrappedName(*tensor.pair.before);
        for (const std::string_view part : split(name, ".")) {
            const auto number = parseUnsigned(part);
            if (!number)
                continue;
            LayerDifference& layer = stacks[name.substr(0, part.data() - name.data())][*number];
            layer.number = *number;
            layer.changedTensors += tensor.change() != Change::Same;
            layer.values.add(tensor.values.value_or(ValueDifference()));
            break;
        }
    }
    std::vector<LayerDifference> layers;
    const auto largest = std::ranges::max_element(stacks, {}, [](const auto& stack) { return stack.second.size(); });
    if (largest != stacks.end())
        std::ranges::transform(largest->second, std::back_inserter(layers),
                               [](const auto& entry) { return entry.second; });
    return layers;
}

} // namespace sw
