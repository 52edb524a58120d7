#include "core/base/strings.h"
#include "core/quant/modulelist.h"
#include "core/safetensors/headerparser.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

TEST(HostileInputs, APatternThatWouldTakeAgesIsLeftUnjudged)
{
    const std::string name = "model.layers.0.self_attn.q_proj";
    for (const char* costly :
         {"(?=.*(?=.*(?=.*x)))", "(?=()(?!x))", "(?=[)](?!x))", R"((?=\)(?!x)))", "(.?){9000}x", "((.?){1,30}){30,}x"})
        EXPECT_EQ(ModulePattern(costly).matches(name), std::nullopt) << costly;
    EXPECT_EQ(ModulePattern(R"(^(?!.*experts)(?!.*(gate|up))model\.layers\.\d{1,3}\.)").matches(name), true);
    EXPECT_EQ(ModulePattern("(?!.*self_attn).*").matches(name), false);
}

TEST(HostileInputs, OurOwnDepthLimitIsNotBlamedOnLoaders)
{
    const ParsedHeader header = parseHeader(R"({"a":{"x":)" + std::string(70, '['), "file");
    ASSERT_EQ(header.findings.size(), 1);
    EXPECT_FALSE(contains(header.findings.front().message.english(), "Loaders"));
}

} // namespace

} // namespace sw::test
