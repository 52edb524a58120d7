#pragma once

#include "core/config/spellings.h"
#include "core/model/fieldresolver.h"

namespace sw {

/// Holds an existing config against the resolved fields: mistyped, conflicting, wrong and missing keys.
class ConfigAudit {
public:
    /// One program that reads configs, by its name in `FieldSpec::readBy`, and how much its failing matters.
    struct Reader {
        std::string name;
        std::string title;
        Severity severity = Severity::Error;
    };

    /// `stated` is the config as written; the resolver's may also hold values that other keys imply.
    ConfigAudit(const FieldResolver& resolver, const Json& stated, std::vector<Reader> readers);

    Findings check(const Fields& fields) const;

private:
    void checkTypes(const Field& field, const std::vector<Spelling>& spellings, Findings& findings) const;
    std::optional<Finding> checkValue(const Field& field, const std::vector<Spelling>& spellings) const;
    std::optional<Finding> checkPresence(const Field& field, const std::vector<Spelling>& spellings) const;

    const FieldResolver& m_resolver;
    const Json& m_stated;
    const std::string& m_name;
    std::vector<Reader> m_readers;
};

/// A finding about a config that an export repairs, with the fix that accepts this.
Finding repairedOnExport(Finding finding, const std::string& field, const Text& repair);

/// Reports what engines would reject in the way that the file is saved.
std::optional<Finding> checkJsonForm(const JsonFile& config);

/// Turns a finding into a note once the user has accepted its repair, or has edited its field.
void markAcceptedRepairs(Findings& findings, const Choices& choices);

} // namespace sw
