#include "core/base/json/saxreader.h"
#include "core/base/strings.h"
#include "core/checkpoint/tensor.h"

#include <random>

#include <gtest/gtest.h>

// The code that is tuned for speed must agree with the plain way of doing the same.

namespace sw::test {

namespace {

class EventLog final : public SaxReader {
public:
    std::string log;

private:
    void onKey(std::string& key) override { log += std::to_string(depth()) + "key " + key + '\n'; }
    void onEnd() override { log += std::to_string(depth()) + "end\n"; }
    void onValue(Kind kind) override
    {
        log += std::to_string(depth()) + "value " + std::to_string(static_cast<int>(kind)) + ' ';
        log += (kind == Kind::String ? string() : kind == Kind::Unsigned ? std::to_string(number()) : "") + '\n';
    }
};

void expectSameEventsAsNlohmann(const std::string& text)
{
    EventLog quick;
    EventLog plain;
    // A byte-order mark sends the whole text to nlohmann, which skips it.
    ASSERT_EQ(quick.parse(text), plain.parse("\xEF\xBB\xBF" + text)) << text;
    ASSERT_EQ(quick.log, plain.log) << text;
}

TEST(Shortcuts, JsonGivesTheSameEventsWhateverByteIsChangedOrCut)
{
    const std::string text = R"({"a long enough name": {"s":[0, 18446744073709551615,10]},"é\"\u00e9":["",{}]} )";
    for (std::size_t at = 0; at < text.size(); ++at) {
        expectSameEventsAsNlohmann(text.substr(0, at));
        for (const char other : std::string_view("\0\t\n\x1F \"\\,:[]{}09-.eEn\x7F\x80\xFF", 23))
            expectSameEventsAsNlohmann(std::string(text).replace(at, 1, 1, other));
    }
    for (const std::size_t depth : {64, 65, 100'000})
        expectSameEventsAsNlohmann(std::string(depth, '[') + std::string(depth, ']'));
}

TEST(Shortcuts, ScansSeeEveryByteAtEveryPosition)
{
    for (int code = 0; code < 256; ++code) {
        for (std::size_t at = 0; at < 19; ++at) {
            const std::string plain(19, 'm');
            const std::string text = std::string(plain).replace(at, 1, 1, static_cast<char>(code));
            ASSERT_EQ(findDigit(text, 0), code >= '0' && code <= '9' ? at : text.size());
            ASSERT_EQ(isPlainAscii(text), code >= ' ' && code <= '~');
            ASSERT_EQ(naturalLess(text, plain), code < 'm');
        }
    }
}

TEST(Shortcuts, MergingRunsEqualsAStableSort)
{
    std::mt19937 random(1);
    std::vector<std::vector<Tensor>> parts(5);
    std::vector<Tensor> expected;
    for (std::uint64_t index = 0; index < 400; ++index) {
        expected.push_back({.name = "layers." + std::to_string(random() % 150), .begin = index});
        parts[index / 100].push_back(expected.back());
    }
    std::ranges::stable_sort(expected, naturalLess, &Tensor::name);
    EXPECT_TRUE(std::ranges::equal(inNaturalOrder(parts), expected, {}, &Tensor::begin, &Tensor::begin));
    EXPECT_TRUE(inNaturalOrder({}).empty());
}

} // namespace

} // namespace sw::test
