#include "core/base/patternset.h"

#include <gtest/gtest.h>
#include <set>

namespace sw::test {
namespace {

TEST(PatternSet, FindsWhatTryingEveryPatternFinds)
{
    const std::vector<std::string> expressions = {R"(.*layers\.3\.mlp)",
                                                  "layers.1?3.",
                                                  "layers.(1|3).mlp",
                                                  "layers.9|layers.3",
                                                  "layers.[0-3]+.",
                                                  R"(layers\.\d{1,2}\.)",
                                                  R"(layers\.\x33)",
                                                  "layers.31*.",
                                                  "(?x) layers . 3 # 9",
                                                  R"(layers.(?:\)7)?3)",
                                                  "layers.[]9.3]",
                                                  "layers.13.experts.31$",
                                                  ".*"};
    PatternSet set;
    for (const std::string& expression : expressions)
        set.add(expression, expression);
    for (const char* name : {"layers.3.mlp", "layers.13.experts.31", "layers.31.mlp", "lm_head"}) {
        std::set<std::string> found;
        set.findAmongLikely(name, [&](const Pattern& pattern, const std::string& label) {
            if (pattern.matches(name) == true)
                found.insert(label);
            return false;
        });
        for (const std::string& expression : expressions)
            EXPECT_EQ(found.contains(expression), Pattern(expression).matches(name)) << expression << " on " << name;
    }
}

TEST(PatternSet, TriesOnlyAFewOfAPatternForEachExpert)
{
    PatternSet set;
    for (int number = 0; number < 64 * 256; ++number)
        set.add(".*layers." + std::to_string(number / 256) + ".experts." + std::to_string(number % 256) + ".up_proj$",
                {});
    int tried = 0;
    set.findAmongLikely("model.layers.47.experts.193.up_proj",
                        [&](const Pattern&, const std::string&) { return ++tried < 0; });
    EXPECT_GT(tried, 0);
    EXPECT_LT(tried, 64);
}

} // namespace

} // namespace sw::test
