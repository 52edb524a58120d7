#pragma once

#include "app/cli/frame/command.h"
#include "app/cli/frame/terminal.h"
#include "core/inference/opening.h"
#include "core/output/configexport.h"

namespace sw::cli {

/// The values of `--engine`.
std::vector<std::string> engineNames();

/// PATH and the options that every command on one checkpoint takes, followed by `own`.
std::vector<Option> withSharedOptions(const std::vector<Option>& own);

Option filterOption();

/// One run of a command: its arguments, its checkpoint once opened, and the form of its reply.
class Invocation {
public:
    Invocation(Arguments given, const Streams& to, const Location& configFolder);

    const Arguments arguments;
    const Streams streams;
    const Terminal out;
    const Terminal err;
    const Catalogue catalogue;
    const Locator locator;

    bool wantsJson() const { return arguments.has("--json"); }

    /// Opens PATH under the shared options, and resolves its fields.
    Result<void> open(bool readsTokenizer = true) { return openAt(arguments.value("PATH"), readsTokenizer); }
    Result<void> openAt(const std::string& path, bool readsTokenizer = true);
    ExportSource source() const { return {*m_opened.analysis, m_opened.context, m_resolution, catalogue}; }
    const Analysis& analysis() const { return *m_opened.analysis; }
    const std::shared_ptr<const Analysis>& sharedAnalysis() const { return m_opened.analysis; }
    Context& context() { return m_opened.context; }
    /// Resolves the fields again, after a change to the context.
    void resolve();
    const Resolution& resolution() const { return m_resolution; }

    /// The indices of the tensors that pass `--filter` and have one of the roles.
    Result<std::vector<std::size_t>> filteredTensors(RoleSet roles = {}) const;

    /// Adds findings to the reply. One that is already there takes the new severity.
    void report(const Findings& findings);
    /// The resolution's findings and those reported, the gravest first.
    Findings findings() const;

    /// The keys of every JSON reply.
    Json reply() const;
    void addToReply(const std::string& key, Json value) { m_more[key] = std::move(value); }
    /// Prints the errors and warnings on standard error.
    void printProblems() const;
    /// Prints the verdict and what it means on standard output.
    void printVerdict() const;
    /// From here on, the faults that an export repairs are printed as repaired.
    void markRepaired() { m_hasRepaired = true; }
    /// From here on, the faults of the names are not printed, since the bundle does not have them.
    void markBundled() { m_hasBundled = true; }
    /// Ends a command: prints the problems and, with `--json`, the reply together with `more`.
    Status finish(Status status, const Json& more = Json::object()) const;
    /// Ends a command that cannot be done.
    Status fail(const Finding& finding, const Json& more = Json::object());
    /// `Failed` if no tensor could be read.
    Status statusOfReading() const;

private:
    Result<void> applyChoices();
    /// Lets `--set` name a field as findings do, such as `dflash_config.block_size`.
    Result<void> takeEditsByPath();
    Result<void> checkOptionsApply() const;
    Verdict verdict() const;

    Opened m_opened;
    Resolution m_resolution;
    Findings m_reported;
    Json m_more = Json::object();
    bool m_hasRepaired = false;
    bool m_hasBundled = false;
};

Json findingJson(const Finding& finding);
/// The keys of every JSON reply. `opened` is null where nothing could be opened.
Json replyAbout(const Analysis* opened, const Findings& findings);

} // namespace sw::cli
