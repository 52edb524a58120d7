#include "core/inference/fields/rule.h"

namespace sw {
namespace {

std::optional<Computation> computationOf(const Json& rule)
{
    constexpr std::string_view kNames = "none fitting-head-sizes even-taps late-taps spread-taps all-full all-sliding "
                                        "last-full same-vocabulary tokenizer-mask end-tokens padding-token first-full";
    return rule.contains("compute") ? std::optional(enumNamed<Computation>(stringOf(rule["compute"]), kNames))
                                    : std::nullopt;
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
        const bool isNegated = wanted.key().starts_with('!');
        const Json& fact = valueAt(facts, std::string_view(wanted.key()).substr(isNegated));
        const Json& value = valueOrFact(*wanted, facts);
        const bool fits =
            *wanted == "*" ? !fact.empty() && fact != false : fact == value || (fact.is_null() && value == false);
        if (fits == isNegated)
            return false;
    }
    return true;
}

std::vector<Rule> Rule::listFromJson(const Json& rules)
{
    std::vector<Rule> parsed;
    for (const Json& rule : rules) {
        expectKeys(rule, "when value compute alternatives why safeDefault");
        const Json& alternatives = valueAt(rule, "alternatives");
        parsed.push_back({valueAt(rule, "when"), valueAt(rule, "value"), computationOf(rule),
                          std::vector<Json>(alternatives.begin(), alternatives.end()),
                          say(stringOf(valueAt(rule, "why"))), valueAt(rule, "safeDefault") == true});
    }
    return parsed;
}

} // namespace sw
