#include "core/inference/fields/rule.h"
#include <map>
#include <stdexcept>

namespace sw {
namespace {

std::optional<Computation> computationNamed(const std::string& name)
{
    static const std::map<std::string, Computation> known = {
        {"none", Computation::Null},
        {"fitting-head-sizes", Computation::FittingHeadSizes},
        {"even-taps", Computation::EvenTaps},
        {"late-taps", Computation::LateTaps},
        {"spread-taps", Computation::SpreadTaps},
        {"all-full", Computation::AllFull},
        {"all-sliding", Computation::AllSliding},
        {"last-full", Computation::LastFull},
        {"same-vocabulary", Computation::SameVocabulary},
        {"tokenizer-mask", Computation::TokenizerMask},
        {"end-tokens", Computation::EndTokens},
        {"padding-token", Computation::PaddingToken},
        {"first-full", Computation::FirstFull},
    };
    if (!name.empty() && !known.contains(name))
        throw std::logic_error("a resource names the unknown function “" + name + "”");
    return name.empty() ? std::nullopt : std::optional(known.at(name));
}

} // namespace

const Json& valueOrFact(const Json& value, const Json& facts)
{
    const std::string text = stringOf(value);
    return text.starts_with('=') ? valueAt(facts, text.substr(1)) : value;
}

bool holds(const Json& condition, const Json& facts)
{
    for (auto wanted = condition.begin(); wanted != condition.end(); ++wanted) {
        const Json& fact = valueAt(facts, wanted.key());
        const Json& value = valueOrFact(*wanted, facts);
        if (fact != value && !(fact.is_null() && value == false))
            return false;
    }
    return true;
}

std::vector<Rule> Rule::listFromJson(const Json& rules)
{
    std::vector<Rule> parsed;
    for (const Json& rule : rules) {
        expectKeys(rule, "when value compute alternatives why");
        const Json& alternatives = valueAt(rule, "alternatives");
        parsed.push_back(
            {valueAt(rule, "when"), valueAt(rule, "value"), computationNamed(stringOf(valueAt(rule, "compute"))),
             std::vector<Json>(alternatives.begin(), alternatives.end()), say(stringOf(valueAt(rule, "why")))});
    }
    return parsed;
}

} // namespace sw
