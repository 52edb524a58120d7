#include "core/inference/families/quantisation/modulelist.h"

#include "core/base/strings.h"
#include "core/inference/families/quantisation/modulesurvey.h"

#include <algorithm>

namespace sw {

namespace {

/// The names that a module has in the checkpoint, in transformers and in vLLM.
std::vector<std::string> engineSpellings(const std::string& module)
{
    static const std::vector<std::string> roots = stringsOf(valueAt(quantisationTable(), "roots.names"));
    std::vector<std::string> names = roots;
    for (std::string& name : names)
        name += withoutRoots(module);
    if (std::ranges::count(names, module) == 0)
        names.push_back(module);
    if (std::string fused = fusedNameOf(module); !fused.empty())
        names.push_back(std::move(fused));
    return names;
}

} // namespace

std::string expressionFor(std::string_view name, bool anyExpert)
{
    std::string expression;
    std::string_view previous;
    for (const std::string_view part : split(name, ".")) {
        expression += previous.empty() ? "^" : "\\.";
        expression +=
            anyExpert && previous.ends_with("experts") && parseUnsigned(part) ? "\\d+" : Pattern::escaped(part);
        previous = part;
    }
    return expression + '$';
}

ModuleList::ModuleList(const std::vector<std::string>& entries, Matching matching) : m_matching(matching)
{
    for (const std::string& entry : entries) {
        const bool isMarked = entry.starts_with("re:");
        if (isMarked || (matching != Matching::Exact && entry.find_first_of("\\$([") != std::string::npos)) {
            m_loosePatterns.add(entry.substr(isMarked ? 3 : 0), entry);
            m_exactPatterns.add(entry.substr(isMarked ? 3 : 0), entry);
        } else if (matching != Matching::Exact && contains(entry, "*")) {
            m_loosePatterns.add(Pattern::ofWildcards('*' + entry + '*'), entry);
            m_exactPatterns.add(Pattern::ofWildcards(entry), entry);
            m_exactPatterns.add(Pattern::ofWildcards(entry + ".*"), entry);
        } else if (!entry.empty()) {
            m_names.insert(entry);
            m_nameLengths.insert(entry.size());
        }
    }
}

/// Whether an entry is a run of the name's whole parts.
bool ModuleList::holdsPath(const std::string& name) const
{
    constexpr std::size_t kMostParts = 16;
    const std::vector<std::string_view> parts = split(name, ".");
    for (std::size_t first = 0; first < std::min(parts.size(), kMostParts); ++first) {
        for (std::size_t last = first; last < std::min(parts.size(), kMostParts); ++last) {
            if (m_names.contains(std::string_view(parts[first].begin(), parts[last].end())))
                return true;
        }
    }
    return false;
}

bool ModuleList::mayHoldSpelling(const std::string& name) const
{
    if (m_names.contains(name) ||
        m_loosePatterns.findAmongLikely(
            name, [&](const Pattern& pattern, const std::string&) { return pattern.matches(name).value_or(true); }))
        return true;
    if (m_matching == Matching::Exact)
        return false;

    const auto hasPartOf = [&](std::size_t length) {
        // A path may end in an entry, and any other name may have one anywhere.
        for (std::size_t end = m_matching == Matching::Substring ? length : name.size();
             length <= end && end <= name.size(); ++end) {
            if (m_names.contains(std::string_view(name).substr(end - length, length)))
                return true;
        }
        return false;
    };
    return holdsPath(name + ".weight") || std::ranges::any_of(m_nameLengths, hasPartOf);
}

bool ModuleList::mayHold(const std::string& module) const
{
    return m_names.contains(module) ||
           std::ranges::any_of(engineSpellings(module), [this](const auto& name) { return mayHoldSpelling(name); });
}

std::set<std::string> ModuleList::entriesHolding(const std::string& module) const
{
    std::set<std::string> entries;
    const auto consider = [&](std::string_view part) {
        if (m_names.contains(part))
            entries.emplace(part);
    };
    const std::string_view name = module;
    consider(name);
    for (std::size_t dot = name.find('.'); m_matching != Matching::Exact && dot != std::string::npos;
         dot = name.find('.', dot + 1)) {
        consider(name.substr(0, dot));
        consider(name.substr(dot + 1));
    }
    m_exactPatterns.findAmongLikely(name, [&](const Pattern& pattern, const std::string& entry) {
        if (pattern.matches(name).value_or(false))
            entries.insert(entry);
        return false;
    });
    return entries;
}

} // namespace sw
