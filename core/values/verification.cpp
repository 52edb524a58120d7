#include "core/values/verification.h"

#include "core/values/tying.h"
#include "core/values/valuerules.h"

#include <algorithm>

namespace sw {

namespace {

/// A multimodal config keeps the language model's keys one level down.
const Json& configuredValue(const Choices& choices, const std::string& key)
{
    static const Json none;
    const Json& config = choices.config ? choices.config->content : none;
    const Json* nested = findPath(config, "text_config." + key);
    return nested ? *nested : valueAt(config, key);
}

/// The part of `job` that starts `before` bytes into `total`.
Job partOfJob(const Job& job, std::uint64_t before, std::uint64_t total)
{
    return {job.stop, [&job, before, total](std::uint64_t done, std::uint64_t) { job.report(before + done, total); }};
}

Text hashRemedy()
{
    return say("Unless you changed the weights yourself, they are damaged or another revision: download them again.");
}

} // namespace

bool isValueDamage(const Finding& finding)
{
    const std::string& code = finding.code;
    return code == "non-finite" || code == "zero-tensor" || code == "zero-run" || code == "hash-mismatch";
}

void Verdict::applyTo(Choices& choices) const
{
    if (!knownAs.empty())
        choices.knownAs = choices.hashedAs = knownAs;
    for (const auto& [key, claim] : measured)
        choices.measured[key] = claim;
}

Verification::Verification(const Analysis& analysis, const Choices& choices, const Catalogue& catalogue,
                           VerifyOptions options)
    : m_analysis(analysis), m_catalogue(catalogue), m_choices(choices), m_options(std::move(options))
{
    const Checkpoint& checkpoint = analysis.checkpoint;
    if (m_options.checksValues) {
        m_records = downloadRecords(checkpoint);
        for (std::size_t index = 0; index < checkpoint.tensors.size(); ++index)
            m_request.tensors.push_back({index, meaningfulDType(checkpoint, checkpoint.tensors[index])});
    }
    const auto opened = checkpoint.files.size() == 1
                            ? checkpoint.files.begin()
                            : std::ranges::find(checkpoint.files, checkpoint.source.name(), &WeightFile::name);
    if (m_options.expectedHashes.size() == 1 && opened != checkpoint.files.end()) {
        m_records.push_back({static_cast<std::uint32_t>(opened - checkpoint.files.begin()),
                             m_options.expectedHashes.front(), say("the hash that you gave")});
    } else {
        m_looseHashes = m_options.expectedHashes;
    }

    const Resolution resolution = analysis.resolve(choices, catalogue);
    for (const std::string& name : resolution.sameShapes) {
        if (const KnownDrafter* known = catalogue.findDrafter(name); known && !known->sha256.empty())
            m_lookalikes.push_back(name);
    }
    // Hashing is several times slower than the sums, so a file is hashed only if something can come of it.
    const bool mayBeKnown = analysis.identity().isDrafter && checkpoint.files.size() == 1 &&
                            (m_options.checksValues || (m_options.settlesFields && !m_lookalikes.empty()));
    for (std::uint32_t file = 0; file < checkpoint.files.size(); ++file) {
        if (mayBeKnown || !m_looseHashes.empty() || std::ranges::count(m_records, file, &HashRecord::file) > 0)
            m_request.hashedFiles.push_back(file);
    }
    if (m_options.settlesFields) {
        m_tying = tyingPair(analysis);
        m_headSize = HeadSizeProbe(analysis, choices, resolution.fields);
    }
}

std::uint64_t Verification::bytesToRead() const
{
    return bytesToScan(m_analysis.checkpoint, m_request) + (m_tying ? 2 * m_tying->before->bytes() : 0) +
           m_headSize.bytesToRead();
}

Verdict Verification::run(const Job& job) const
{
    const Scan scan = scanValues(m_analysis.checkpoint, m_request, partOfJob(job, 0, bytesToRead()));
    Verdict verdict;
    if (m_options.checksValues)
        judgeValues(scan, verdict);
    judgeHashes(scan, verdict);
    append(verdict.findings, scan.findings);
    // Damage makes tied weights differ too.
    if (m_tying && countOf(verdict.findings, Severity::Error) == 0)
        settleTying(partOfJob(job, bytesToScan(m_analysis.checkpoint, m_request), bytesToRead()), verdict);
    if (m_headSize.isWanted() && countOf(scan.findings, Severity::Error) == 0 && !job.cancelled())
        estimateHeadSize(partOfJob(job, bytesToRead() - m_headSize.bytesToRead(), bytesToRead()), verdict);
    sortBySeverity(verdict.findings);
    return verdict;
}

void Verification::judgeValues(const Scan& scan, Verdict& verdict) const
{
    const ValueRules rules(m_analysis, stringOf(configuredValue(m_choices, "model_type")));
    const std::vector<Tensor>& tensors = m_analysis.checkpoint.tensors;
    std::uint64_t bytes = 0;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (!scan.tensors[index])
            continue;
        rules.judge(index, *scan.tensors[index], verdict.findings);
        bytes += tensors[index].bytes();
        ++verdict.tensorsRead;
    }
    verdict.isComplete = !tensors.empty() && verdict.tensorsRead == tensors.size() &&
                         countOf(m_analysis.checkpoint.findings, Severity::Error) == 0;
    foldFindings(verdict.findings);
    verdict.statement.push_back(
        verdict.tensorsRead == 0
            ? say("No values were read.")
            : say("Every value of %1 of the %2 tensors (%3) was checked for NaN, infinity and runs of zeros.",
                  formatExact(verdict.tensorsRead), formatExact(tensors.size()), formatBytes(bytes)));
}

void Verification::judgeHashes(const Scan& scan, Verdict& verdict) const
{
    const std::vector<WeightFile>& files = m_analysis.checkpoint.files;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (!scan.hashes[file].empty())
            verdict.hashes[files[file].name] = scan.hashes[file];
    }
    std::set<std::string> compared;
    std::map<std::string, std::pair<Text, std::vector<std::string>>> matchesBySource;
    const auto noteMatch = [&](const Text& source, const std::string& name) {
        matchesBySource.try_emplace(source.english(), source, std::vector<std::string>())
            .first->second.second.push_back(name);
        compared.insert(name);
    };
    for (const HashRecord& record : m_records) {
        const std::string& name = files[record.file].name;
        if (const std::string& hash = scan.hashes[record.file]; hash == record.sha256) {
            noteMatch(record.source, name);
        } else if (!hash.empty()) {
            compared.insert(name);
            verdict.findings.push_back(
                Finding::error("hash-mismatch",
                               say("The SHA-256 of %1 is %2, but %3 says %4. Engines do not check it.", name, hash,
                                   record.source, record.sha256),
                               hashRemedy())
                    .inFile(name));
        }
    }
    for (const std::string& expected : m_looseHashes) {
        if (const auto found = std::ranges::find(scan.hashes, expected); found != scan.hashes.end()) {
            noteMatch(say("the hash that you gave"), files[found - scan.hashes.begin()].name);
        } else if (verdict.hashes.size() == files.size()) {
            verdict.findings.push_back(Finding::error(
                "hash-mismatch", say("No weight file has the SHA-256 that you gave, %1.", expected), hashRemedy()));
        }
    }
    for (const auto& [key, matches] : matchesBySource)
        verdict.statement.push_back(say("The SHA-256 of %1 equals %2.", someOf(matches.second), matches.first));
    if (files.size() == 1 && !verdict.hashes.empty())
        identify(scan.hashes.front(), verdict);

    std::vector<std::string> unchecked;
    for (const WeightFile& file : files) {
        if (!compared.contains(file.name) && verdict.knownAs.empty())
            unchecked.push_back(file.name);
    }
    if (!unchecked.empty() && (m_options.checksValues || !m_options.expectedHashes.empty())) {
        verdict.statement.push_back(
            say("No SHA-256 vouches for %1, so a flipped bit there would go unnoticed.", someOf(unchecked)));
    }
}

void Verification::identify(const std::string& hash, Verdict& verdict) const
{
    const std::string& file = m_analysis.checkpoint.files.front().name;
    if (const KnownDrafter* known = m_catalogue.findBySha256(hash)) {
        verdict.knownAs = known->name;
        verdict.statement.push_back(say("The SHA-256 of %1 equals the catalogue's for %2.", file, known->name));
        verdict.findings.push_back(
            Finding::note("hash-known", say("This is %1, byte for byte.", known->name)).inFile(file));
    } else if (!m_lookalikes.empty()) {
        verdict.findings.push_back(
            Finding::note("hash-differs",
                          say("%1 has the shapes of %2, but not its SHA-256. It may be a fine-tune, another model of "
                              "that size, or a damaged copy.",
                              file, someOf(m_lookalikes)),
                          say("If it should be that very checkpoint, download it again."))
                .inFile(file));
    }
}

void Verification::estimateHeadSize(const Job& job, Verdict& verdict) const
{
    auto claim = m_headSize.run(job);
    if (!claim) {
        verdict.findings.push_back(claim.error());
    } else if (!claim->isKnown()) {
        verdict.statement.push_back(claim->evidence);
    } else {
        const Json& configured = m_headSize.configured();
        verdict.findings.push_back(
            configured.is_null() || configured == claim->value
                ? Finding::note("head-size", claim->evidence)
                : Finding::note("head-size-differs",
                                sentences({say("By the config %1 is %2, and by the weights it looks like %3.",
                                               m_headSize.key(), dumpJson(configured), dumpJson(claim->value)),
                                           claim->evidence}),
                                say("Check the head counts: with wrong ones the model loads and computes nonsense."))
                      .onField(m_headSize.key()));
        verdict.measured[m_headSize.key()] = std::make_shared<const Claim>(std::move(*claim));
    }
}

void Verification::settleTying(const Job& job, Verdict& verdict) const
{
    auto claim = measureTying(m_analysis, *m_tying, configuredValue(m_choices, kTyingKey), job);
    if (!claim) {
        verdict.findings.push_back(claim.error());
        return;
    }
    verdict.statement.push_back(claim->evidence);
    if (claim->isKnown())
        verdict.measured[kTyingKey] = std::make_shared<const Claim>(std::move(*claim));
}

} // namespace sw
