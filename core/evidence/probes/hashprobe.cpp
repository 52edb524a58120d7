#include "core/evidence/probes/probes.h"
#include "core/storage/hub/hubcache.h"

#include <algorithm>

namespace sw {
namespace {

Finding hashMismatch(const Text& message)
{
    return Finding::error(
        Code::HashMismatch, message,
        say("Unless you changed the weights yourself, they are damaged or another revision: download them again."));
}

class HashProbe final : public Probe {
public:
    /// `downloaded` has one record for each file, or none at all.
    HashProbe(const ProbeSubject& subject, const std::vector<HashRecord>& downloaded)
        : m_subject(subject), m_files(subject.analysis.checkpoint.files)
    {
        for (std::uint32_t file = 0; file < downloaded.size(); ++file) {
            if (!downloaded[file].sha256.empty())
                m_records.emplace(file, downloaded[file]);
        }
        const std::vector<std::string>& expected = subject.options.expectedHashes;
        const auto opened = m_files.size() == 1 ? m_files.begin()
                                                : std::ranges::find(m_files, subject.analysis.checkpoint.source.name(),
                                                                    &WeightFile::name);
        if (expected.size() == 1 && opened != m_files.end())
            m_records.emplace(opened - m_files.begin(), HashRecord{expected.front(), say("the hash that you gave")});
        else
            m_looseHashes = expected;
        for (const std::string& name : subject.resolution.sameShapes) {
            if (const KnownDrafter* known = subject.catalogue.findDrafter(name); known && !known->sha256.empty())
                m_lookalikes.push_back(name);
        }
    }

    // Hashing is several times slower than the sums, so a file is hashed only if something can come of it.
    void addTo(ScanRequest& request) const override
    {
        const VerifyOptions& options = m_subject.options;
        const bool mayBeKnown = m_subject.analysis.identity().isDrafter && m_files.size() == 1 &&
                                (options.checksValues || (options.settlesFields && !m_lookalikes.empty()));
        for (std::uint32_t file = 0; file < m_files.size(); ++file) {
            if (mayBeKnown || !m_looseHashes.empty() || m_records.contains(file))
                request.hashedFiles.push_back(file);
        }
    }

    Result<void> run(const Scan& scan, ProbeReport& report, const Job& /*job*/) const override
    {
        for (std::size_t file = 0; file < m_files.size(); ++file) {
            if (!scan.hashes[file].empty())
                report.hashes[m_files[file].name] = scan.hashes[file];
        }
        Observation& seen = report.observations.emplace_back(m_subject.observation("hashes"));
        const std::set<std::string> compared = compare(scan, seen.findings, report);
        // The user may have pasted the wrong hash.
        if (!seen.findings.empty() && !m_subject.options.expectedHashes.empty())
            seen.dependsOn["opening"] = m_subject.circumstances["opening"];
        if (m_files.size() == 1 && !report.hashes.empty())
            identify(scan.hashes.front(), seen, report.statement);

        std::vector<std::string> unchecked;
        for (const WeightFile& file : m_files) {
            if (!compared.contains(file.name) && seen.identifiedAs.empty() && file.details.checksums.empty())
                unchecked.push_back(file.name);
        }
        if (!unchecked.empty() && (m_subject.options.checksValues || !m_subject.options.expectedHashes.empty()))
            report.statement.push_back(
                say("There is no SHA-256 to check %1 against, so a flipped bit there would go unnoticed.",
                    someOf(unchecked)));
        return {};
    }

private:
    /// Returns the names of the files for which there was a hash to compare.
    std::set<std::string> compare(const Scan& scan, Findings& findings, ProbeReport& report) const
    {
        std::set<std::string> compared;
        std::map<std::string, std::pair<Text, std::vector<std::string>>> matchesBySource;
        const auto noteMatch = [&](const Text& source, const std::string& name) {
            matchesBySource.try_emplace(source.english(), source, std::vector<std::string>())
                .first->second.second.push_back(name);
            compared.insert(name);
        };
        for (const auto& [file, record] : m_records) {
            const std::string& name = m_files[file].name;
            if (const std::string& hash = scan.hashes[file]; hash == record.sha256) {
                noteMatch(record.source, name);
            } else if (!hash.empty()) {
                compared.insert(name);
                findings.push_back(hashMismatch(say("The SHA-256 of %1 is %2, but %3 says %4. Engines do not check it.",
                                                    name, hash, record.source, record.sha256))
                                       .inFile(name));
                if (record.isOutdated) {
                    findings.back().severity = Severity::Warning;
                    findings.back().message = sentences(
                        {findings.back().message,
                         say("The file was modified after that hash was recorded, so it may have been overwritten.")});
                }
            }
        }
        for (const std::string& expected : m_looseHashes) {
            if (const auto found = std::ranges::find(scan.hashes, expected); found != scan.hashes.end())
                noteMatch(say("the hash that you gave"), m_files[found - scan.hashes.begin()].name);
            else if (report.hashes.size() == m_files.size())
                findings.push_back(hashMismatch(say("No weight file has the SHA-256 that you gave, %1.", expected)));
        }
        for (const auto& [key, matches] : matchesBySource)
            report.statement.push_back(say("The SHA-256 of %1 equals %2.", someOf(matches.second), matches.first));
        return compared;
    }

    void identify(const std::string& hash, Observation& seen, std::vector<Text>& statement) const
    {
        const std::string& file = m_files.front().name;
        if (const KnownDrafter* known = m_subject.catalogue.findBySha256(hash)) {
            seen.identifiedAs = known->name;
            statement.push_back(say("The SHA-256 of %1 equals the catalogue's for %2.", file, known->name));
            seen.findings.push_back(
                Finding::note(Code::HashKnown, say("This is %1, byte for byte.", known->name)).inFile(file));
        } else if (!m_lookalikes.empty()) {
            seen.findings.push_back(
                Finding::note(
                    Code::HashDiffers,
                    say("%1 has the shapes of %2, but not its SHA-256. It may be a fine-tune, another model of "
                        "that size, or a damaged copy.",
                        file, someOf(m_lookalikes)),
                    say("If it should be that very checkpoint, download it again."))
                    .inFile(file));
        }
    }

    const ProbeSubject& m_subject;
    const std::vector<WeightFile>& m_files;
    /// By the index of their file.
    std::multimap<std::uint32_t, HashRecord> m_records;
    /// Expected hashes that may be any file's.
    std::vector<std::string> m_looseHashes;
    /// Known drafters with these shapes and a known hash.
    std::vector<std::string> m_lookalikes;
};

} // namespace

PlannedProbe planHashProbe(const ProbeSubject& subject, const Job& job)
{
    const Checkpoint& checkpoint = subject.analysis.checkpoint;
    SW_TRY_VALUE(records, subject.options.checksValues ? downloadRecords(checkpoint.folder, checkpoint.fileNames(), job)
                                                       : std::vector<HashRecord>());
    return std::make_unique<HashProbe>(subject, records);
}

} // namespace sw
