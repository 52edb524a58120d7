#include "core/inference/catalogue/namewords.h"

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

bool isLetter(char c)
{
    return c >= 'a' && c <= 'z';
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

} // namespace sw
