#include "tests/core/inference/resolving.h"

namespace sw::test {
namespace {

struct AuditRow {
    std::string name;
    /// A JSON merge patch for a healthy config.
    std::string patch;
    std::string engine;
    /// The one error or warning, and its field.
    std::string code;
    std::string field;
};

class AuditOfOneFault : public Resolving, public testing::WithParamInterface<AuditRow> {};

TEST_P(AuditOfOneFault, NamesItsCodeAndField)
{
    const AuditRow& row = GetParam();
    Json config = tinyDrafterConfig();
    config.merge_patch(Json::parse(row.patch));
    const Findings findings = resolve({.config = config, .target = tinyTargetConfig(), .engine = row.engine}).findings;
    ASSERT_EQ(problemCodes(findings), row.code.empty() ? Codes() : Codes{row.code});
    EXPECT_EQ(row.code.empty() ? "" : findings.front().field, row.field);
}

INSTANTIATE_TEST_SUITE_P(
    , AuditOfOneFault,
    testing::Values(AuditRow{"Healthy", "{}"},
                    AuditRow{"SizeAsFloat", R"({"hidden_size": 64.0})", "", "bad-config", "hidden_size"},
                    AuditRow{"WrongSize", R"({"intermediate_size": 128})", "", "config-mismatch", "intermediate_size"},
                    AuditRow{"TwoSpellingsDiffer", R"({"block_size": 4})", "", "config-conflict", "block_size"},
                    AuditRow{"SpellingsInTwoNumberings", R"({"aux_hidden_state_layer_ids": [2, 6, 10]})"},
                    AuditRow{"AbsentKey", R"({"vocab_size": null})", "", "config-missing-key", "vocab_size"},
                    AuditRow{"AbsentKeyWithRightDefault", R"({"attention_bias": null})"},
                    AuditRow{"SpellingThatOnlyLlamaCppMisses",
                             R"({"mask_token_id": 253, "dflash_config": {"mask_token_id": null}})"},
                    AuditRow{"TheSameForLlamaCpp",
                             R"({"mask_token_id": 253, "dflash_config": {"mask_token_id": null}})", "llama.cpp",
                             "config-missing-key", "mask_token_id"},
                    AuditRow{"WindowThroughUseSwa", R"({"sliding_window": 32, "dflash_config": {"use_swa": true}})",
                             "sglang", "sliding-window-dropped", "layer_types"},
                    AuditRow{"TheSameForVllm", R"({"sliding_window": 32, "dflash_config": {"use_swa": true}})", "vllm"},
                    AuditRow{"KeyOfTheTarget", R"({"partial_rotary_factor": 0.25})", "", "target-key-copied",
                             "partial_rotary_factor"}),
    [](const auto& row) { return row.param.name; });

} // namespace
} // namespace sw::test
