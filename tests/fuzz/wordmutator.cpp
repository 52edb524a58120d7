#include "tests/fuzz/wordmutator.h"

#include "core/base/resources.h"
#include "core/base/strings.h"

#include <algorithm>
#include <random>
#include <set>

namespace sw::test {

namespace {

constexpr std::string_view kWordCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::string_view kEdgeNumbers =
    "0 1 2 3 7 8 31 32 128 1023 1024 65536 2147483647 2147483648 4000000000 4294967296 1099511627776 "
    "2305843009213693952 4611686018427387904 9223372036854775807 9223372036854775808 18446744073709551615";
constexpr std::string_view kOddValues =
    R"(null true false -1 -9223372036854775808 0.5 1e308 -1e308 1e19 1e-320 NaN Infinity "" "x" "16" "%1" "re:.*" )"
    R"([] [[]] [0] [-1] [1,1] [null] ["x"] [0.5] [9223372036854775807] [-9223372036854775808] [{}] {} {"":{}})";

std::vector<std::string_view> wordsIn(std::string_view text)
{
    std::vector<std::string_view> words;
    for (std::size_t at = 0; (at = text.find_first_of(kWordCharacters, at)) != std::string_view::npos;)
        at += words.emplace_back(text.substr(at, text.find_first_not_of(kWordCharacters, at) - at)).size();
    return words;
}

std::string withWordReplaced(std::string_view text, std::string_view word, std::string_view by)
{
    std::string result;
    std::size_t copied = 0;
    for (const std::string_view found : wordsIn(text)) {
        if (found != word)
            continue;
        const auto at = static_cast<std::size_t>(found.data() - text.data());
        result.append(text.substr(copied, at - copied)).append(by);
        copied = at + word.size();
    }
    return result.append(text.substr(copied));
}

class WordMutator {
public:
    explicit WordMutator(unsigned seed) : m_random(seed) {}

    std::string mutate(std::string text)
    {
        const auto words = wordsIn(text);
        if (words.empty())
            return text;
        const std::string_view word = oneOf(words);
        const auto at = static_cast<std::size_t>(word.data() - text.data());
        const std::string other = isDigit(word.front()) ? number() : name(words);
        const std::size_t line = text.rfind('\n', at) + 1;
        const std::size_t lineEnd = std::min(text.find('\n', at), text.size());
        switch (m_random() % 7) {
        case 0: return text.replace(at, word.size(), other);
        case 1: return withWordReplaced(text, word, other);
        case 2: return withLinesChanged(text, word, std::nullopt);
        case 3: return withLinesChanged(text, word, other);
        case 4: return text.erase(line, lineEnd + 1 - line);
        case 5: return text.insert(line, '"' + name(words) + "\": " + value(words) + ",\n");
        default: break;
        }
        const std::size_t mark = text.find_first_of(":=", line);
        const std::size_t start = mark < lineEnd ? mark + 1 : line;
        return text.replace(start, lineEnd - start - (text[lineEnd - 1] == ',' ? 1 : 0), value(words));
    }

private:
    template <typename Item>
    Item oneOf(const std::vector<Item>& items)
    {
        return items[m_random() % items.size()];
    }

    std::string number() { return std::string(oneOf(split(kEdgeNumbers, " "))); }

    std::string name(const std::vector<std::string_view>& words)
    {
        return m_random() % 3 == 0 ? std::string(oneOf(words)) : oneOf(fuzzDictionary());
    }

    std::string value(const std::vector<std::string_view>& words)
    {
        switch (m_random() % 6) {
        case 0:
        case 1: return number();
        case 2: return '"' + name(words) + '"';
        case 3: return "{\n\"" + name(words) + "\": " + value(words) + "\n}";
        default: return std::string(oneOf(split(kOddValues, " ")));
        }
    }

    /// Drops the lines that hold `word`, or repeats them with `other` in its place.
    static std::string withLinesChanged(std::string_view text, std::string_view word,
                                        const std::optional<std::string>& other)
    {
        std::string result;
        for (const std::string_view line : split(text, "\n")) {
            const bool holdsWord = contains(line, word) && std::ranges::count(wordsIn(line), word) > 0;
            if (holdsWord && other)
                result.append(withWordReplaced(line, word, *other)).append("\n");
            if (!holdsWord || other)
                result.append(line).append("\n");
        }
        return result;
    }

    std::mt19937 m_random;
};

} // namespace

const std::vector<std::string>& fuzzDictionary()
{
    static const std::vector<std::string> dictionary = [] {
        std::set<std::string> words = {"__metadata__", "data_offsets", "weight_map", "total_size", "..", "\\u0000",
                                       "/*",           "*/",           "F4",         "F6_E2M3",    "U8", "F64"};
        for (const Resource& file : resources()) {
            for (const std::string_view quoted : split(file.content, "\"")) {
                // What has a space is a sentence, or lies between two strings.
                if (!contains(quoted, " ")) {
                    for (const std::string_view word : wordsIn(quoted))
                        words.emplace(word);
                }
            }
        }
        std::erase_if(words, [](const std::string& word) { return isDigit(word.front()) || word.size() > 40; });
        return std::vector(words.begin(), words.end());
    }();
    return dictionary;
}

std::string mutateWords(std::string text, unsigned seed)
{
    return WordMutator(seed).mutate(std::move(text));
}

} // namespace sw::test
