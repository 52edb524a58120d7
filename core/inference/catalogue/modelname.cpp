#include "core/inference/catalogue/modelname.h"

#include "core/base/json/json.h"
#include "core/base/strings.h"

#include <algorithm>

namespace sw {
namespace {

/// `qwen3.6` is {"qwen", "36"}; `27b` is {"", "27b"}; `coder` is {"coder", ""}.
struct Word {
    std::string letters;
    std::string number;
    bool isDotted = false;

    bool isSize() const { return !number.empty() && !isDigit(number.back()); }
};

/// A word of another script counts too: it may well say “fine-tuned”.
bool isLetter(char c)
{
    return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

/// Whether the separator at `at` lies inside a number, as in `3.6` and `3_6`, but not in `3-8b`.
bool continuesNumber(std::string_view name, std::size_t at)
{
    if (at + 1 >= name.size() || !isDigit(name[at + 1]))
        return false;
    const std::size_t end = std::min(name.find_first_not_of("0123456789", at + 1), name.size());
    const bool startsSize =
        end < name.size() &&
        (isLetter(name[end]) || (name[end] == '.' && end + 1 < name.size() && isDigit(name[end + 1])));
    return name[at] == '.' || ((name[at] == '_' || name[at] == '-') && !startsSize);
}

std::vector<Word> wordsOfName(std::string_view text)
{
    const std::string name = lowerCase(text);
    std::vector<Word> words;
    for (std::size_t at = 0; at < name.size();) {
        Word word;
        while (at < name.size() && isLetter(name[at]))
            word.letters += name[at++];
        for (; at < name.size(); ++at) {
            if (isDigit(name[at]))
                word.number += name[at];
            else if (!word.number.empty() && continuesNumber(name, at))
                word.isDotted = true;
            else
                break;
        }
        if (!word.number.empty() && at < name.size() && name[at] == 'b')
            word.number += name[at++];
        if (word.letters.empty() && word.number.empty())
            ++at;
        else if (word.letters.empty() && !word.isSize() && !words.empty() && words.back().number.empty() &&
                 word.number.size() < 4)
            words.back() = {words.back().letters, word.number, word.isDotted}; // qwen-3.6
        else
            words.push_back(std::move(word));
    }
    return words;
}

int wordScore(const Word& given, const Word& known)
{
    if (known.isSize())
        return given.number == known.number ? 3 : 0;
    if (!known.number.empty() && given.number == known.number) {
        const bool abbreviates = !given.letters.empty() && known.letters.starts_with(given.letters);
        if (!known.letters.empty() && (abbreviates || (known.isDotted && given.isDotted)))
            return kVersionMatchScore;
        if (given.letters == known.letters || given.isDotted)
            return 2;
    }
    return !known.letters.empty() && given.letters == known.letters ? 1 : 0;
}

bool isListed(const char* list, std::string_view word)
{
    static const Json table = parseResource("name-words.json");
    const Json& words = table.at(list).at("words");
    return std::find(words.begin(), words.end(), Json(word)) != words.end();
}

/// Blanks the words that any copy may get: `bf16`, `safetensors`, a shard's number and a browser's `(1)`.
std::string withoutNeutralWords(std::string_view text)
{
    constexpr std::size_t kShardDigits = 5;
    std::string name = lowerCase(text);
    const bool isShard = contains(name, "-of-");
    const auto isInWord = [](char c) { return isLetter(c) || isDigit(c); };
    for (auto start = name.begin(); (start = std::find_if(start, name.end(), isInWord)) != name.end();) {
        const auto end = std::find_if_not(start, name.end(), isInWord);
        const std::string_view word(start, end);
        const bool isCounter = parseUnsigned(word) && ((isShard && word.size() == kShardDigits) ||
                                                       (start != name.begin() && start[-1] == '('));
        if (isCounter || isListed("neutral", word))
            std::fill(start, end, ' ');
        start = end;
    }
    return name;
}

/// The same for a list in which `#` is any number.
bool isListedWithAnyNumber(const char* list, std::string_view word)
{
    std::string pattern;
    for (const char c : word) {
        if (!isDigit(c) || !pattern.ends_with('#'))
            pattern += isDigit(c) ? '#' : c;
    }
    return isListed(list, word) || isListed(list, pattern);
}

bool isSameWord(const Word& given, const Word& known)
{
    const bool abbreviates = !known.number.empty() && !known.isSize() && known.letters.starts_with(given.letters) &&
                             (!given.letters.empty() || given.isDotted);
    return given.number == known.number && (given.letters == known.letters || abbreviates);
}

} // namespace

int nameScore(std::string_view pathName, std::string_view hubName)
{
    const std::vector<Word> given = wordsOfName(pathName);
    int score = 0;
    for (const Word& known : wordsOfName(hubName)) {
        int best = 0;
        for (const Word& word : given)
            best = std::max(best, wordScore(word, known));
        score += best;
    }
    return score;
}

bool spellsHubName(std::string_view pathName, std::string_view hubName)
{
    const std::vector<Word> given = wordsOfName(withoutNeutralWords(pathName));
    const std::string_view bare = hubName.substr(0, hubName.find('@'));
    const std::vector<Word> known = wordsOfName(withoutNeutralWords(hubName));
    const auto isKnown = [&](const Word& word) {
        return std::ranges::any_of(known, [&](const Word& one) { return isSameWord(word, one); });
    };
    const auto isGivenOrOptional = [&](const Word& word) {
        // The A3B of 35B-A3B adds nothing to the size before it.
        return (word.isSize() && word.letters == "a") || isListed("optional", word.letters) ||
               std::ranges::any_of(given, [&](const Word& one) { return isSameWord(one, word); });
    };
    return !given.empty() && std::ranges::all_of(given, isKnown) &&
           std::ranges::all_of(wordsOfName(withoutNeutralWords(bare.substr(bare.find('/') + 1))), isGivenOrOptional);
}

std::string_view withoutQuantisation(std::string_view name)
{
    std::string_view rest = name;
    for (std::size_t at = 0; (at = rest.find_last_of("-_.")) != std::string_view::npos;) {
        const std::string_view word = rest.substr(at + 1);
        rest = rest.substr(0, at);
        if (isListedWithAnyNumber("quantised", word))
            name = rest;
        else if (!isListedWithAnyNumber("quantisedDetails", word))
            break;
    }
    return name;
}

bool suggestsOwnTraining(std::string_view pathName)
{
    return std::ranges::any_of(wordsOfName(pathName), [](const Word& word) {
        return isListed("trained", word.letters) || (!word.number.empty() && isListed("counted", word.letters));
    });
}

} // namespace sw
