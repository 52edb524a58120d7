#include "core/base/finding.h"

#include <algorithm>

namespace sw {

Finding Finding::error(std::string code, Text message, Text remedy)
{
    return {Severity::Error, std::move(code), std::move(message), std::move(remedy)};
}

Finding Finding::warning(std::string code, Text message, Text remedy)
{
    return {Severity::Warning, std::move(code), std::move(message), std::move(remedy)};
}

Finding Finding::note(std::string code, Text message, Text remedy)
{
    return {Severity::Note, std::move(code), std::move(message), std::move(remedy)};
}

Finding Finding::inFile(std::string name) &&
{
    file = std::move(name);
    return std::move(*this);
}

Finding Finding::onTensor(std::string_view name) &&
{
    tensor = name;
    return std::move(*this);
}

Finding Finding::onField(std::string key) &&
{
    field = std::move(key);
    return std::move(*this);
}

Finding Finding::withFix(Fix offered) &&
{
    fix = std::move(offered);
    return std::move(*this);
}

Finding Finding::stoppingExport() &&
{
    stopsExport = true;
    return std::move(*this);
}

std::string_view severityName(Severity severity)
{
    switch (severity) {
    case Severity::Error: return "error";
    case Severity::Warning: return "warning";
    case Severity::Note: break;
    }
    return "note";
}

std::size_t countOf(const Findings& findings, Severity severity)
{
    return std::ranges::count(findings, severity, &Finding::severity);
}

void append(Findings& findings, const Findings& more)
{
    findings.insert(findings.end(), more.begin(), more.end());
}

void sortBySeverity(Findings& findings)
{
    std::ranges::stable_sort(findings, {},
                             [](const Finding& finding) { return std::pair(finding.severity, !finding.stopsExport); });
}

} // namespace sw
