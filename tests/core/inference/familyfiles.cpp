#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/inference/families/drafters/family.h"
#include "core/inference/families/familyfile.h"
#include "core/inference/families/llm/llmfamily.h"

#include <gtest/gtest.h>

namespace sw::test {
namespace {

Json assembled(const std::string& parts)
{
    const Json all = Json::parse(parts);
    return assembleFamily({"top"}, [&](const std::string& name) { return all.at(name); });
}

TEST(FamilyFiles, APartChangesThoseThatItLists)
{
    const Json family = assembled(R"({
        "base": {"title": "Base", "ignored": ["a"], "units": {"x": "1", "y": "2"}, "fields": [{"key": "k", "min": 1, "max": 2}],
                 "tensors": [{"name": "p", "shape": ["x"], "group": "g"}, {"name": "q.w", "shape": ["x"]}]},
        "top": {"parts": ["base"], "title": "Top", "ignored": ["b"], "units": {"y": "3"}, "without": ["q."],
                "fields": [{"key": "k", "max": 9}, {"key": "l"}], "tensors": [{"name": "p", "shape": ["y"]}]}})");
    EXPECT_EQ(family["title"], "Top");
    EXPECT_EQ(family["ignored"], (Json{"a", "b"}));
    EXPECT_EQ(family["units"], (Json{{"x", "1"}, {"y", "3"}}));
    EXPECT_EQ(family["fields"], Json::parse(R"([{"key": "k", "min": 1, "max": 9}, {"key": "l"}])"));
    EXPECT_EQ(family["tensors"], Json::parse(R"([{"name": "p", "shape": ["y"]}])"));
}

TEST(FamilyFiles, AnUnknownKeyOrNameIsRejectedAtEveryLevel)
{
    EXPECT_THROW(assembled(R"({"top": {"tensor": []}})"), std::logic_error);
    EXPECT_THROW(TensorLayout::fromJson(
                     Json::parse(R"({"stack": ["a", "b"], "tensors": [{"name": "p", "shape": [], "groups": "g"}]})")),
                 std::logic_error);
    for (const char* field :
         {R"({"key": "k", "optinal": true})", R"({"key": "k", "code": "no-such-code"})",
          R"({"key": "k", "guesses": [{"valeu": 1}]})", R"({"key": "k", "guesses": [{"compute": "evn-taps"}]})"})
        EXPECT_THROW(FieldSpec::fromJson(Json::parse(field)), std::logic_error) << field;
}

/// The facts that a family's rules may name. A rule that names any other would never fire.
class KnownFacts {
public:
    /// `fields` may be those of all families that share the rules.
    void add(const TensorLayout& layout, const std::vector<FieldSpec>& fields)
    {
        for (const FieldSpec& spec : fields)
            m_names.insert({spec.key, "given." + spec.key});
        for (const TensorSpec& tensor : layout.tensors) {
            m_names.insert("has." + tensor.group);
            for (const Dimension& axis : tensor.shape)
                m_names.insert(axis.keys().begin(), axis.keys().end());
        }
        for (const auto& [key, formula] : layout.equalities)
            m_names.insert(key);
        for (const LayerChoice& choice : layout.choices) {
            m_names.insert("kinds." + choice.name);
            for (const std::string& kind : choice.kinds)
                m_names.insert({"has." + kind, "layers." + kind, "count." + kind, "leading." + kind, "period." + kind});
        }
    }

    void expectIn(const Json& value) const
    {
        if (const std::string text = stringOf(value); text.starts_with('='))
            expectKnown(text.substr(1));
        for (auto entry = value.begin(); value.is_object() && entry != value.end(); ++entry) {
            expectKnown(entry.key());
            expectIn(*entry);
        }
    }

    void expectIn(const std::vector<FieldSpec>& fields) const
    {
        for (const FieldSpec& spec : fields) {
            SCOPED_TRACE(spec.key);
            expectIn(spec.usedWhen);
            expectIn(spec.requiredWhen);
            expectIn(Json(stringOf(spec.engineDefault.value_or(Json()))));
            for (const auto* rules : {&spec.proofs, &spec.guesses, &spec.alsoAccepts}) {
                for (const Rule& rule : *rules) {
                    expectIn(rule.when);
                    expectIn(Json(stringOf(rule.value)));
                }
            }
        }
    }

private:
    void expectKnown(const std::string& fact) const
    {
        if (fact.starts_with('!'))
            return expectKnown(fact.substr(1));
        const std::string root = fact.substr(0, fact.find('.'));
        EXPECT_TRUE(m_names.contains(fact) || root == "config" || root == "target" || root == "known_target" ||
                    root == "sure_target" || root == "defaults")
            << fact;
    }

    /// At first, those that code derives.
    std::set<std::string> m_names = {
        "never", "speculators", "slides", "mixes_layers", "short_context", "eagle_taps", "hidden_per_head", "described",
        "variant", "identified", "own_code", "usual_tap_width", "other_width", "other_tap_count", "inexpressible_ids",
        "untied_target", "for.sglang", "named.midlayer", "named.aux_norm_low", "config_says.context",
        "config_says.layer_types", "config_says.window", "config_says.causal", "config_says.native",
        "config_says.speculators", "config_says.taps", "config_says.counts_taps",
        // DSpark's and DFlash 2's, in rules that they share with DFlash.
        "markov_rank", "input_embedding_scale"};
};

TEST(FamilyFiles, EveryDrafterFamilyLoadsAndNamesOnlyFactsThatExist)
{
    const Json table = parseResource("drafter-signatures.json");
    int loaded = 0;
    for (const Json& row : table["signatures"]) {
        if (row.contains("advice"))
            continue;
        const Family family = Family::load(stringOf(row["family"]));
        SCOPED_TRACE(family.identity.family);
        KnownFacts facts;
        facts.add(family.layout, family.fields);
        facts.expectIn(family.fields);
        for (const Family::Check& check : family.checks)
            facts.expectIn(check.when);
        for (const Family::Limit& limit : family.limits)
            facts.expectIn(limit.when);
        for (const Rule& pitfall : Rule::listFromJson(valueAt(family.speculators, "pitfalls")))
            facts.expectIn(pitfall.when);
        for (const auto& commands : family.launch.items())
            EXPECT_TRUE(findEngine(commands.key())) << commands.key();
        ++loaded;
    }
    EXPECT_GE(loaded, 5);
}

TEST(FamilyFiles, EveryLanguageModelFamilyLoadsAndNamesOnlyFactsThatExist)
{
    const Json table = parseResource("models/signatures.json");
    std::vector<LlmFamily> families;
    KnownFacts facts;
    for (const Json& row : table["families"]) {
        const LlmFamily& family = families.emplace_back(LlmFamily::load(stringOf(row["family"])));
        facts.add(family.layout, family.fields);
    }
    for (const LlmFamily& family : families)
        facts.expectIn(family.fields);
    EXPECT_GE(families.size(), 25U);
}

} // namespace

} // namespace sw::test
