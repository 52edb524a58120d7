#include "core/checkpoint/roles/namepatterns.h"

#include "core/base/strings.h"

#include <algorithm>
#include <limits>

namespace sw {

void patternOf(std::string_view name, std::string& pattern, std::vector<std::uint64_t>* numbers)
{
    pattern.clear();
    std::size_t copied = 0;
    for (std::size_t start = findDigit(name, 0); start < name.size(); start = findDigit(name, start + 1)) {
        if (start > 0 && name[start - 1] != '.')
            continue;
        std::size_t end = start;
        while (end < name.size() && isDigit(name[end]))
            ++end;
        if (end == name.size() || name[end] == '.') {
            pattern.append(name.substr(copied, start - copied)).push_back('#');
            copied = end;
            if (numbers) {
                constexpr auto kTooLarge = std::numeric_limits<std::uint64_t>::max();
                numbers->push_back(parseUnsigned(name.substr(start, end - start)).value_or(kTooLarge));
            }
        }
        start = end;
    }
    pattern.append(name.substr(copied));
}

bool patternHolds(std::string_view pattern, std::string_view part)
{
    return part.starts_with('^') ? pattern.starts_with(part.substr(1)) : contains(pattern, part);
}

bool patternHoldsAny(std::string_view pattern, const std::vector<std::string>& parts)
{
    return std::ranges::any_of(parts, [&](const std::string& part) { return patternHolds(pattern, part); });
}

std::uint32_t NamePatterns::add(std::string_view name)
{
    patternOf(name, m_scratch);
    const auto [entry, isNew] = m_indices.try_emplace(m_scratch, static_cast<std::uint32_t>(m_patterns.size()));
    if (isNew)
        m_patterns.push_back(m_scratch);
    return entry->second;
}

bool NamePatterns::anyHolds(std::string_view part) const
{
    return std::ranges::any_of(m_patterns, [&](const std::string& pattern) { return patternHolds(pattern, part); });
}

bool fitsSignature(const NamePatterns& names, const Json& row)
{
    const auto isThere = [&](const std::string& part) { return names.anyHolds(part); };
    const std::vector<std::string> any = stringsOf(valueAt(row, "any"));
    return std::ranges::all_of(stringsOf(valueAt(row, "all")), isThere) &&
           (any.empty() || std::ranges::any_of(any, isThere)) &&
           std::ranges::none_of(stringsOf(valueAt(row, "none")), isThere);
}

const WrapperNames& wrapperNames()
{
    static const WrapperNames names = [] {
        const Json table = parseResource("wrappers.json");
        const auto list = [&](const char* key) { return stringsOf(table.at(key).at("names")); };
        return WrapperNames{list("inner"), list("outer"), list("roots"), list("drafter"),
                            table.at("misplaced").at("parts").get<std::map<std::string, std::string>>()};
    }();
    return names;
}

std::string withoutInnerWrappers(std::string_view name)
{
    const WrapperNames& wrappers = wrapperNames();
    std::string bare;
    bool isPastPrefix = false;
    for (std::size_t start = 0, end = 0; start < name.size(); start = end) {
        end = std::min(name.find('.', start), name.size() - 1) + 1;
        const std::string_view part = name.substr(start, end - start - 1);
        const bool isWrapper = name[end - 1] == '.' && isAmong(part, wrappers.inner);
        if (isWrapper && isPastPrefix)
            continue;
        isPastPrefix = isPastPrefix || !(isWrapper || isAmong(part, wrappers.outer) || isAmong(part, wrappers.drafter));
        bare += name.substr(start, end - start);
        for (const auto& [wrong, right] : wrappers.misplaced) {
            if (bare.ends_with(wrong))
                bare.replace(bare.size() - wrong.size(), wrong.size(), right);
        }
    }
    return bare;
}

std::string withoutWrappers(std::string_view name)
{
    const auto& [inner, outer, roots, drafter, misplaced] = wrapperNames();
    std::string bare;
    for (const std::string_view part : split(name, ".")) {
        if (!isAmong(part, inner) &&
            !(bare.empty() && (isAmong(part, outer) || isAmong(part, roots) || isAmong(part, drafter))))
            bare.append(bare.empty() ? "" : ".").append(part);
    }
    return bare;
}

std::string_view withoutRoots(std::string_view name)
{
    for (std::size_t dot = 0;
         (dot = name.find('.')) != std::string_view::npos && isAmong(name.substr(0, dot), wrapperNames().roots);)
        name.remove_prefix(dot + 1);
    return name;
}

std::string_view withoutPrefix(std::string_view name, std::string_view prefix)
{
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(name, prefix).in1 - name.begin());
    return name.substr(name.substr(0, shared).rfind('.') + 1);
}

} // namespace sw
