#pragma once

#include "core/base/text.h"

#include <optional>
#include <string>
#include <vector>

#include <tl/expected.hpp>

namespace sw {

enum class Severity { Error, Warning, Note };

/// What one click does about a finding.
struct Fix {
    Text label;
    /// The new value of the finding's field, as `--set` takes it. Without one, the fix accepts the repair that an
    /// export makes.
    std::optional<std::string> value;
};

/// Something wrong or worth knowing: its cause, its remedy and its subject. Codes are stable; wording is not.
struct Finding {
    Severity severity = Severity::Error;
    std::string code;
    Text message;
    Text remedy;
    std::string file;
    std::string tensor;
    std::string field;
    std::optional<Fix> fix;
    bool stopsExport = false;

    static Finding error(std::string code, Text message, Text remedy);
    static Finding warning(std::string code, Text message, Text remedy);
    static Finding note(std::string code, Text message, Text remedy = {});

    Finding inFile(std::string name) &&;
    Finding onTensor(std::string_view name) &&;
    Finding onField(std::string key) &&;
    Finding withFix(Fix offered) &&;
    Finding stoppingExport() &&;

    /// Tells this finding from the others of one checkpoint, across edits.
    std::string id() const { return code + ':' + field; }
};

using Findings = std::vector<Finding>;

std::string_view severityName(Severity severity);
std::size_t countOf(const Findings& findings, Severity severity);
void append(Findings& findings, const Findings& more);
/// Errors, then warnings, then notes; within each, those that stop an export come first.
void sortBySeverity(Findings& findings);

template <typename Value>
using Result = tl::expected<Value, Finding>;

inline tl::unexpected<Finding> fail(Finding finding)
{
    return tl::unexpected<Finding>(std::move(finding));
}

inline tl::unexpected<Finding> fail(std::string code, Text message, Text remedy)
{
    return fail(Finding::error(std::move(code), std::move(message), std::move(remedy)));
}

} // namespace sw
