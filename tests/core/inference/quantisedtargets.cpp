#include "core/inference/catalogue/catalogue.h"
#include "tests/support/cli.h"

#include <gtest/gtest.h>

namespace sw::test {

TEST(QuantisedTargets, AVariantsNameFindsItsModel)
{
    const Catalogue catalogue = Catalogue::builtIn();
    const std::map<std::string, std::string> models = {
        {"Qwen/Qwen3.6-27B-FP8", "Qwen/Qwen3.6-27B"},
        {"nvidia/Kimi-K2.5-NVFP4", "moonshotai/Kimi-K2.5"},
        {"qwen3-8b-awq", "Qwen/Qwen3-8B"},
        {"Qwen/Qwen3-30B-A3B-GPTQ-Int4", "Qwen/Qwen3-30B-A3B"},
        {"RedHatAI/Qwen3-32B-FP8-dynamic", "Qwen/Qwen3-32B"},
        {"RedHatAI/Qwen3-32B-quantized.w4a16", "Qwen/Qwen3-32B"},
        {"some-lab/gpt-oss-20b-GGUF", "openai/gpt-oss-20b"},
        {"zai-org/GLM-5.1-FP8", "zai-org/GLM-5.1"},
        {"zai-org/GLM-5.2", "zai-org/GLM-5.2-FP8"},
    };
    for (const auto& [variant, model] : models) {
        const KnownTarget* known = catalogue.findTarget(variant);
        ASSERT_TRUE(known) << variant;
        EXPECT_EQ(known->target.name, model);
    }
}

TEST(QuantisedTargets, OtherModelsAndPathsFindNothing)
{
    const Catalogue catalogue = Catalogue::builtIn();

    for (const char* name :
         {"acme/Qwen3-8B", "Qwen/Qwen3-8B-Base-FP8", "Qwen/Qwen3-8B-FP8-finetuned", "Qwen/Qwen3-8B-dynamic", "-FP8", "",
          "./Qwen3-8B-FP8", "/models/Qwen3-8B-FP8", "gpu:models/Qwen3-8B-FP8"})
        EXPECT_FALSE(catalogue.findTarget(name)) << name;
}

TEST(QuantisedTargets, ALaunchCommandNamesTheVariant)
{
    const CliResult reply = runCli({"launch", "example:", "--engine", "vllm", "--target", "Qwen/Qwen3.6-27B-FP8"});
    EXPECT_EQ(reply.status, 0) << reply.err;
    EXPECT_NE(reply.out.find("vllm serve Qwen/Qwen3.6-27B-FP8"), std::string::npos) << reply.out;
    EXPECT_EQ(runCli({"launch", "example:", "--engine", "vllm", "--target", "Qwen3.6-27B-FP8", "--json"}).problems(),
              Codes{"placeholder-target"});
}

} // namespace sw::test
