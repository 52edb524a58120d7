#include "tests/core/inference/resolving.h"

namespace sw::test {
namespace {

struct PrecedenceRow {
    std::string name;
    std::string key;
    Sources sources;
    std::string outcome;
    /// The error on that field, if any.
    std::string error;
};

std::vector<PrecedenceRow> precedenceRows()
{
    const Json target = tinyTargetConfig();
    const Claim estimate{5, Origin::Guess};
    const Claim proof{5, Origin::Proven};
    const auto block = [](int size) { return Json{{"block_size", size}}; };
    const auto rows = [](int count) { return Json{{"vocab_size", count}}; };
    const auto head = [](int size) { return Json{{"head_dim", size}}; };
    return {
        {"NoSource", "vocab_size", {}, "none unknown"},
        {"RuleOfThumb", "block_size", {}, "16 guess"},
        {"EstimateOverRuleOfThumb", "block_size", {.observed = {{"block_size", estimate}}}, "5 guess"},
        {"MatchedOverGuess", "block_size", {.published = block(6)}, "6 matched"},
        {"MatchedOverEstimate",
         "block_size",
         {.published = block(6), .observed = {{"block_size", estimate}}},
         "6 matched"},
        {"ConfigOverGuess", "block_size", {.config = block(7)}, "7 config"},
        {"ConfigOverEstimate", "block_size", {.config = block(7), .observed = {{"block_size", estimate}}}, "7 config"},
        {"ConfigOverMatched",
         "block_size",
         {.config = block(7), .published = block(6)},
         "7 config",
         "differs-from-published"},
        {"MatchedOverInvalidConfig",
         "block_size",
         {.config = block(0), .published = block(6)},
         "6 matched",
         "bad-block-size"},
        {"InvalidConfigOverGuess", "block_size", {.config = block(0)}, "0 config", "bad-block-size"},
        {"TargetOverMatched", "vocab_size", {.target = target, .published = rows(256)}, "256 target"},
        {"TargetOverEqualConfig", "vocab_size", {.config = rows(256), .target = target}, "256 target"},
        {"TargetOverConfig", "vocab_size", {.config = rows(300), .target = target}, "256 target", "target-mismatch"},
        {"ProvenOverMatched", "head_dim", {.published = head(16)}, "16 proven"},
        {"ProvenOverEstimate", "head_dim", {.observed = {{"head_dim", estimate}}}, "16 proven"},
        {"ProvenOverConfig", "head_dim", {.config = head(32)}, "16 proven", "config-mismatch"},
        {"ProvenByValuesOverConfig",
         "block_size",
         {.config = block(7), .observed = {{"block_size", proof}}},
         "5 proven",
         "config-mismatch"},
        {"EditOverGuess", "block_size", {.edits = {{"block_size", "9"}}}, "9 edited"},
        {"EditConfirmsGuess", "block_size", {.edits = {{"block_size", "16"}}}, "16 edited"},
        {"EditOverConfigAndMatched",
         "block_size",
         {.config = block(7), .published = block(6), .edits = {{"block_size", "9"}}},
         "9 edited"},
        {"EditEqualToProof", "head_dim", {.edits = {{"head_dim", "16"}}}, "16 proven"},
        {"EditAgainstProof", "head_dim", {.edits = {{"head_dim", "32"}}}, "32 edited", "edit-conflict"},
        {"EditAgainstTarget",
         "vocab_size",
         {.target = target, .edits = {{"vocab_size", "300"}}},
         "300 edited",
         "edit-conflict"},
    };
}

class Precedence : public Resolving, public testing::WithParamInterface<PrecedenceRow> {};

TEST_P(Precedence, TheStrongestOriginWins)
{
    const PrecedenceRow& row = GetParam();
    Resolution resolution = resolve(row.sources);
    EXPECT_EQ(outcome(resolution, row.key), row.outcome);
    std::erase_if(resolution.findings, [&](const Finding& finding) { return finding.field != row.key; });
    EXPECT_EQ(problemCodes(resolution.findings), row.error.empty() ? Codes() : Codes{row.error});
}

INSTANTIATE_TEST_SUITE_P(, Precedence, testing::ValuesIn(precedenceRows()),
                         [](const auto& row) { return row.param.name; });

TEST(Origins, AreListedOnceEachInTheOrderOfPrecedence)
{
    std::string names;
    for (const OriginInfo& row : origins()) {
        EXPECT_EQ(&originInfo(row.origin), &row);
        names.append(row.name).append(row.isCertain ? "! " : " ");
    }
    EXPECT_EQ(names, "unknown guess matched config measured target! proven! edited ");
}

using Resolver = Resolving;

TEST_F(Resolver, AProofOutranksTheTarget)
{
    tensors = ownVocabularyTensors();
    EXPECT_EQ(outcome(resolve({.target = tinyTargetConfig()}), "vocab_size"), "256 proven");
}

TEST_F(Resolver, KeepsTheClaimOfEachStage)
{
    const Resolution resolution =
        resolve({.config = {{"block_size", 7}}, .published = {{"block_size", 6}}, .edits = {{"block_size", "9"}}});
    const Field& field = *findField(resolution.fields, "block_size");
    EXPECT_EQ(field.withoutConfig.value, 6);
    EXPECT_EQ(field.beforeEdit.value, 7);
    EXPECT_EQ(field.beforeEdit.alternatives, std::vector<Json>{6});
    EXPECT_EQ(field.effective.value, 9);
}

TEST_F(Resolver, LaterRulesSeeEarlierFields)
{
    EXPECT_EQ(outcome(resolve({}), "target_layer_ids"), "none unknown");
    EXPECT_EQ(outcome(resolve({.edits = {{"num_target_layers", "24"}}}), "target_layer_ids"), "1,11,21 guess");
    EXPECT_FALSE(findField(resolve({}).fields, "sliding_window")->isUsed);
    EXPECT_TRUE(findField(resolve({.edits = {{"layer_types", "SF"}}}).fields, "sliding_window")->isUsed);
}

TEST_F(Resolver, AnInvalidValueDoesNotReachLaterRules)
{
    const Resolution resolution = resolve({.edits = {{"num_target_layers", "-4"}}});
    EXPECT_EQ(problemCodes(resolution.findings), Codes{"bad-value"});
    EXPECT_EQ(outcome(resolution, "target_layer_ids"), "none unknown");
}

TEST_F(Resolver, SizesThatTheShapesTieTakeTheOriginOfTheOneThatIsSet)
{
    tensors = eagle3Tensors();
    EXPECT_EQ(outcome(resolve({.target = tinyTargetConfig()}), "num_attention_heads"), "4 guess");
    EXPECT_EQ(outcome(resolve({.config = {{"head_dim", 16}}}), "num_attention_heads"), "8 config");
    EXPECT_EQ(outcome(resolve({.edits = {{"num_attention_heads", "16"}}}), "head_dim"), "8 edited");
}

} // namespace
} // namespace sw::test
