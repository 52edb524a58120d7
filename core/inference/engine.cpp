#include "core/inference/engine.h"

#include "core/base/strings.h"

namespace sw {

std::span<const Engine> engines()
{
    static const auto all = [] {
        std::vector<Engine> parsed;
        const Json table = parseResource("engines.json");
        for (const Json& row : table.at("engines")) {
            expectKeys(row, "name title source main takesAnyFileName tensorParallelOption readsUseSwa quantisesFusion "
                            "refusesActivationOrder needsTargetFolder readsGguf environment launchNote");
            const auto has = [&](const char* trait) { return valueAt(row, trait) == true; };
            parsed.push_back({stringOf(row.at("name")), stringOf(row.at("title")), has("main"), has("takesAnyFileName"),
                              stringOf(valueAt(row, "tensorParallelOption")), has("readsUseSwa"),
                              has("quantisesFusion"), has("refusesActivationOrder"), has("needsTargetFolder"),
                              has("readsGguf"), Rule::listFromJson(valueAt(row, "environment")),
                              stringOf(valueAt(row, "launchNote"))});
        }
        return parsed;
    }();
    return all;
}

const Engine* findEngine(std::string_view name)
{
    const auto found = std::ranges::find(engines(), lowerCase(name), &Engine::name);
    return found == engines().end() ? nullptr : &*found;
}

} // namespace sw
