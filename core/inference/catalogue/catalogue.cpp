#include "core/inference/catalogue/catalogue.h"

#include "core/base/resources.h"
#include "core/base/strings.h"
#include "core/storage/jsonfile.h"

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

bool goesBy(std::string_view fullName, std::string_view given)
{
    const std::string full = lowerCase(fullName);
    const std::string wanted = lowerCase(given);
    return full == wanted || full.ends_with('/' + wanted);
}

Finding badCatalogue(const std::string& file, const Text& message)
{
    return Finding::warning(Code::BadCatalogue, message, say("Correct %1, or move it out of the folder.", file))
        .inFile(file);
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

Catalogue Catalogue::builtIn()
{
    Catalogue catalogue;
    for (const Resource& file : resources()) {
        if (file.name.starts_with("catalogue/"))
            catalogue.add(parseResource(file.name), std::string(file.name));
    }
    for (KnownDrafter& drafter : catalogue.m_drafters)
        drafter.userFile.clear();
    return catalogue;
}

Catalogue Catalogue::withUserEntries(const Location& configFolder)
{
    Catalogue catalogue = builtIn();
    const Location folder = configFolder / "catalogue";
    auto entries = folder.list({}).value_or(std::vector<FileInfo>());
    std::ranges::sort(entries, naturalLess, &FileInfo::name);
    for (const FileInfo& entry : entries) {
        if (!entry.name.ends_with(".json"))
            continue;
        const Location location = folder / entry.name;
        if (const auto file = readJsonFile(location, {}))
            catalogue.add(file->content, location.text());
        else
            catalogue.m_findings.push_back(badCatalogue(location.text(), file.error().message));
    }
    return catalogue;
}

void Catalogue::add(const Json& file, const std::string& fileName)
{
    if (valueAt(file, "version") != kCatalogueVersion) {
        m_findings.push_back(
            badCatalogue(fileName, say("The catalogue %1 was skipped: this release reads \"version\": %2.", fileName,
                                       kCatalogueVersion)));
        return;
    }
    for (const Json& entry : valueAt(file, "targets")) {
        const std::string name = stringOf(valueAt(entry, "name"));
        auto target = Target::fromConfig(valueAt(entry, "config"), name);
        if (name.empty() || !target) {
            m_findings.push_back(badCatalogue(
                fileName,
                say("A target in %1 was skipped: “%2” needs a name, and a config with its sizes.", fileName, name)));
            continue;
        }
        target->isKnown = true;
        std::erase_if(m_targets, [&](const KnownTarget& other) { return other.target.name == name; });
        m_targets.push_back({std::move(*target), stringsOf(valueAt(entry, "telling_keys"))});
    }
    for (const Json& entry : valueAt(file, "drafters")) {
        KnownDrafter drafter{stringOf(valueAt(entry, "name")),   stringOf(valueAt(entry, "family")),
                             stringOf(valueAt(entry, "target")), lowerCase(stringOf(valueAt(entry, "sha256"))),
                             valueAt(entry, "values"),           fileName};
        if (drafter.name.empty() || drafter.family.empty() || !drafter.values.is_object()) {
            m_findings.push_back(
                badCatalogue(fileName, say("A drafter in %1 was skipped: “%2” needs a name, a family and values.",
                                           fileName, drafter.name)));
            continue;
        }
        std::erase_if(m_drafters, [&](const KnownDrafter& other) { return other.name == drafter.name; });
        m_drafters.push_back(std::move(drafter));
    }
}

const KnownDrafter* Catalogue::findDrafter(std::string_view name) const
{
    const KnownDrafter* newest = nullptr;
    for (const KnownDrafter& drafter : m_drafters) {
        if (goesBy(drafter.name, name))
            return &drafter;
        if (goesBy(drafter.bareName(), name) && (!newest || newest->name < drafter.name))
            newest = &drafter;
    }
    return newest;
}

const KnownTarget* Catalogue::findTarget(std::string_view name) const
{
    const auto found =
        std::ranges::find_if(m_targets, [&](const KnownTarget& known) { return goesBy(known.target.name, name); });
    return found == m_targets.end() ? nullptr : &*found;
}

const KnownDrafter* Catalogue::findBySha256(std::string_view sha256) const
{
    const auto found = std::ranges::find(m_drafters, lowerCase(sha256), &KnownDrafter::sha256);
    return sha256.empty() || found == m_drafters.end() ? nullptr : &*found;
}

Json Catalogue::valuesOf(const KnownDrafter& drafter) const
{
    Json values = drafter.values;
    const auto fill = [&](const char* key, const Json& value) {
        if (!values.contains(key) && !value.is_null())
            values[key] = value;
    };
    if (const Json& ids = valueAt(drafter.values, "target_layer_ids"); ids.is_array())
        fill("tap_count", ids.size());
    if (const KnownTarget* known = findTarget(drafter.target)) {
        for (const auto& [key, targetKey] : kSharedSizes)
            fill(key, valueAt(known->target.values, targetKey));
    }
    return values;
}

} // namespace sw
