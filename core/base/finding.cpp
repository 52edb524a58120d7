#include "core/base/finding.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace sw {
namespace {

struct CodeRow {
    std::string_view name;
    Topic topic;
};

#define SHAPEWRIGHT_CODE_ROW(code, name, topic) CodeRow{name, Topic::topic},
constexpr std::array kCodeRows = {SHAPEWRIGHT_FINDING_CODES(SHAPEWRIGHT_CODE_ROW)};

} // namespace

std::string_view codeName(Code code)
{
    return kCodeRows[static_cast<std::size_t>(code)].name;
}

Topic topicOf(Code code)
{
    return kCodeRows[static_cast<std::size_t>(code)].topic;
}

std::optional<Code> findCode(std::string_view name)
{
    const auto* row = std::ranges::find(kCodeRows, name, &CodeRow::name);
    return row == kCodeRows.end() ? std::nullopt : std::optional(static_cast<Code>(row - kCodeRows.begin()));
}

Code codeNamed(std::string_view name)
{
    if (const auto code = findCode(name))
        return *code;
    throw std::logic_error("no finding code named " + std::string(name));
}

Finding Finding::error(Code code, Text message, Text remedy)
{
    return {Severity::Error, code, std::move(message), std::move(remedy)};
}

Finding Finding::warning(Code code, Text message, Text remedy)
{
    return {Severity::Warning, code, std::move(message), std::move(remedy)};
}

Finding Finding::note(Code code, Text message, Text remedy)
{
    return {Severity::Note, code, std::move(message), std::move(remedy)};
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

bool isDamage(const Finding& finding)
{
    const Topic topic = topicOf(finding.code);
    return finding.severity == Severity::Error &&
           (topic == Topic::Files || topic == Topic::Tensors || topic == Topic::Values);
}

} // namespace sw
