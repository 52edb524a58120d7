#pragma once

#include "tests/support/fixtures.h"

namespace sw::test {

struct CliResult {
    int status = 0;
    std::string out;
    std::string err;

    Json json() const { return Json::parse(out); }
    /// Of a `--json` reply: the codes of its errors and warnings, and one finding of any severity (null if absent).
    Codes problems() const;
    Json finding(const std::string& code) const;
    /// Of `infer --json`: "VALUE ORIGIN", as in "128 proven".
    std::string field(const std::string& key) const;
};

/// Runs the CLI in this process, by default with no user catalogue.
CliResult runCli(const std::vector<std::string>& words, const std::string& configFolder = "/nonexistent");

} // namespace sw::test
