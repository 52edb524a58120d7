#include "core/base/pattern.h"
#include "core/base/strings.h"
#include "core/formats/safetensors/headerparser.h"

#include <gtest/gtest.h>

namespace sw::test {

namespace {

TEST(HostileInputs, APatternThatWouldTakeAgesIsLeftUnjudged)
{
    const std::string name = "model.layers.0.self_attn.q_proj";
    for (const char* costly : {"(?=.*(?=.*(?=.*(?=.*[xz]))))", "(.*)*[xz]", "(.?){9000}[xz]", "((.?){1,30}){30,}[xz]"})
        EXPECT_EQ(Pattern(costly).matches(name), std::nullopt) << costly;
    EXPECT_EQ(Pattern(R"(^(?!.*experts)(?!.*(gate|up))model\.layers\.\d{1,3}\.)").matches(name), true);
    EXPECT_EQ(Pattern("(?!.*self_attn).*").matches(name), false);
}

TEST(HostileInputs, OurOwnDepthLimitIsNotBlamedOnLoaders)
{
    const Header header = parseHeader(R"({"a":{"x":)" + std::string(70, '['), "file");
    ASSERT_EQ(header.findings.size(), 1);
    EXPECT_FALSE(contains(header.findings.front().message.english(), "Loaders"));
}

} // namespace

} // namespace sw::test
