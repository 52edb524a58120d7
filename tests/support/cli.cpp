#include "tests/support/cli.h"

#include "app/cli/commands/commands.h"
#include "core/inference/fields/fieldvalue.h"
#include "core/storage/local/localstorage.h"

#include <sstream>

namespace sw::test {

Codes CliResult::problems() const
{
    Codes codes;
    const Json reply = json();
    for (const Json& entry : reply.at("findings")) {
        if (entry["severity"] != "note")
            codes.insert(stringOf(entry["code"]));
    }
    return codes;
}

Json CliResult::finding(const std::string& code) const
{
    const Json reply = json();
    for (const Json& entry : reply.at("findings")) {
        if (entry["code"] == code)
            return entry;
    }
    return {};
}

std::string CliResult::field(const std::string& key) const
{
    const Json entry = json().at("fields").value(key, Json());
    return entry.is_null() ? "absent" : summariseValue(entry["value"]) + ' ' + stringOf(entry["origin"]);
}

CliResult runCli(const std::vector<std::string>& words, const std::string& configFolder)
{
    std::ostringstream out;
    std::ostringstream err;
    const int status = cli::run(cli::commands(), words, {out, err}, localFile(configFolder));
    return {status, out.str(), err.str()};
}

} // namespace sw::test
