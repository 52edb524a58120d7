#pragma once

#include "core/base/findingcode.h"
#include "core/base/text.h"

#include <string>
#include <variant>
#include <vector>

namespace sw {

enum class Severity { Error, Warning, Note };

/// What can be done about a finding. The CLI words each as an option, and the window as a link.
namespace action {
/// Give the finding's field this value, which is in the form that a user types.
struct SetField {
    std::string value;
};
/// The finding's field needs a value, and we have none to offer.
struct AskForValue {
    bool targetHelps = false;
};
struct RepairOnExport {
    Text repair;
};
struct ChooseEngine {
    std::string name;
};
struct UseNativeFormat {};
struct ForgetCheckpointName {};
struct NameCheckpoint {};
struct ReplaceFile {};
struct RebuildIndex {};
struct StripPrefix {};
struct CopyPredictionLayer {};
struct MakeBundle {};
struct OpenOtherWeights {};
struct SearchSettings {};
struct UseMeasuredValues {};
struct ChoosePython {};
struct TrustModelCode {};
} // namespace action

using Action =
    std::variant<std::monostate, action::SetField, action::AskForValue, action::RepairOnExport, action::ChooseEngine,
                 action::UseNativeFormat, action::ForgetCheckpointName, action::NameCheckpoint, action::ReplaceFile,
                 action::RebuildIndex, action::StripPrefix, action::CopyPredictionLayer, action::MakeBundle,
                 action::OpenOtherWeights, action::SearchSettings, action::UseMeasuredValues, action::ChoosePython,
                 action::TrustModelCode>;

/// Something wrong or worth knowing: its cause, its remedy and its subject. Codes are stable; wording is not.
struct Finding {
    Severity severity = Severity::Error;
    Code code = Code::InternalError;
    Text message;
    /// It names no option and no menu: the front end adds its own words for `action`.
    Text remedy;
    std::string file;
    std::string tensor;
    std::string field;
    Action action;
    bool stopsExport = false;

    static Finding error(Code code, Text message, Text remedy);
    static Finding warning(Code code, Text message, Text remedy);
    static Finding note(Code code, Text message, Text remedy = {});

    Finding inFile(std::string name) && { return std::move(*this).with(&Finding::file, std::move(name)); }
    Finding onTensor(std::string_view name) && { return std::move(*this).with(&Finding::tensor, std::string(name)); }
    Finding onField(std::string key) && { return std::move(*this).with(&Finding::field, std::move(key)); }
    Finding offering(Action offered) && { return std::move(*this).with(&Finding::action, std::move(offered)); }
    Finding stoppingExport() && { return std::move(*this).with(&Finding::stopsExport, true); }

    /// Null unless the action is of this kind.
    template <typename Kind>
    const Kind* offers() const
    {
        return std::get_if<Kind>(&action);
    }
    /// Whether setting its field, or exporting, puts it right.
    bool hasFix() const { return offers<action::SetField>() || offers<action::RepairOnExport>(); }
    /// Tells this finding from the others of one checkpoint, across edits.
    std::pair<Code, std::string> id() const { return {code, field}; }

private:
    template <typename Value>
    Finding with(Value Finding::*member, Value value) &&
    {
        this->*member = std::move(value);
        return std::move(*this);
    }
};

using Findings = std::vector<Finding>;

std::size_t countOf(const Findings& findings, Severity severity);
void append(Findings& findings, const Findings& more);
/// Errors, then warnings, then notes; within each, those that stop an export come first.
void sortBySeverity(Findings& findings);
/// Whether it is an error in the weights, which a copy of them would share.
bool isDamage(const Finding& finding);

} // namespace sw
