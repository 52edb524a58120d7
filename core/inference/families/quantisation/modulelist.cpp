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
    const std::string leaf(leafOf(module));
    if (const Json& fused = quantisationTable()["fused"]["names"]; fused.contains(leaf))
        names.push_back(module.substr(0, module.size() - leaf.size()) + stringOf(fused[leaf]));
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
            m_loosePatterns.push_back(m_exactPatterns.emplace_back(entry.substr(isMarked ? 3 : 0)));
        } else if (matching != Matching::Exact && contains(entry, "*")) {
            m_loosePatterns.push_back(Pattern::fromWildcards('*' + entry + '*'));
            m_exactPatterns.insert(m_exactPatterns.end(),
                                   {Pattern::fromWildcards(entry), Pattern::fromWildcards(entry + ".*")});
        } else if (!entry.empty()) {
            m_names.insert(entry);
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
        std::ranges::any_of(m_loosePatterns, [&](const auto& pattern) { return pattern.matches(name).value_or(true); }))
        return true;
    if (m_matching == Matching::Exact)
        return false;

    const auto isPart = [&](const std::string& entry) {
        return m_matching == Matching::Substring ? contains(name, entry) : name.ends_with(entry);
    };
    return holdsPath(name + ".weight") || std::ranges::any_of(m_names, isPart);
}

bool ModuleList::mayHold(const std::string& module) const
{
    return m_names.contains(module) ||
           std::ranges::any_of(engineSpellings(module), [this](const auto& name) { return mayHoldSpelling(name); });
}

bool ModuleList::surelyHolds(const std::string& module) const
{
    bool isNamed = m_names.contains(module);
    if (m_matching != Matching::Exact) {
        const std::string_view name = module;
        for (std::size_t dot = name.find('.'); !isNamed && dot != std::string::npos; dot = name.find('.', dot + 1))
            isNamed = m_names.contains(name.substr(0, dot)) || m_names.contains(name.substr(dot + 1));
    }
    return isNamed || std::ranges::any_of(m_exactPatterns,
                                          [&](const auto& pattern) { return pattern.matches(module).value_or(false); });
}

} // namespace sw
