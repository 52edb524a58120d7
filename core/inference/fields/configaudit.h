#pragma once

#include "core/inference/fields/fieldresolver.h"
#include "core/inference/fields/spellings.h"

namespace sw {

/// Compares an existing config with the resolved fields: mistyped, conflicting, wrong and missing keys.
class ConfigAudit {
public:
    /// One program that reads configs, by its name in `FieldSpec::readBy`, and how much its failing matters.
    struct Reader {
        std::string name;
        std::string title;
        Severity severity = Severity::Error;
    };

    /// `stated` is the config as written; the resolver's may also hold values that other keys imply.
    /// Unless the readers' defaults are known, an absent key cannot be called wrong.
    ConfigAudit(const FieldResolver& resolver, const Json& stated, std::vector<Reader> readers,
                bool knowsDefaults = true);

    Findings check(const Fields& fields) const;

private:
    Finding misstated(const Field& field, Code usualCode, const Text& message) const;
    std::optional<Finding> checkTypes(const Field& field, const std::vector<Spelling>& spellings) const;
    std::optional<Finding> checkValue(const Field& field, const std::vector<Spelling>& spellings) const;
    std::optional<Finding> checkDeparture(const Field& field, const std::vector<Spelling>& spellings) const;
    bool findsValue(const Reader& reader, const Field& field, const std::vector<Spelling>& spellings) const;
    std::optional<Finding> checkPresence(const Field& field, const std::vector<Spelling>& spellings) const;

    const FieldResolver& m_resolver;
    const Json& m_stated;
    const std::string& m_name;
    std::vector<Reader> m_readers;
    bool m_knowsDefaults;
};

/// A finding about a config that an export repairs, with the action that accepts this.
Finding repairedOnExport(Finding finding, const std::string& field, const Text& repair);

/// Reports what engines would reject in the way that the file is saved.
Findings checkJsonForm(const JsonFile& config);

/// Turns a finding into a note once the user has accepted its repair, or has edited its field.
void markAcceptedRepairs(Findings& findings, const Choices& choices);

} // namespace sw
