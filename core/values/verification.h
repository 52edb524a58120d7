#pragma once

#include "core/analysis/analysis.h"
#include "core/values/hashrecords.h"
#include "core/values/headsize.h"
#include "core/values/scan.h"
#include "core/values/valuediff.h"

namespace sw {

/// What reading the weights has shown.
struct Verdict {
    Findings findings;
    /// What was checked and what was not, a sentence each.
    std::vector<Text> statement;
    /// The SHA-256 of each file that was hashed, by its name.
    std::map<std::string, std::string> hashes;
    /// The catalogue entry that has this SHA-256.
    std::string knownAs;
    std::map<std::string, std::shared_ptr<const Claim>> measured;
    std::size_t tensorsRead = 0;
    /// Whether the files opened without error and every value was read. If not, finding nothing proves little.
    bool isComplete = false;

    /// Lets the fields use what was learnt.
    void applyTo(Choices& choices) const;
};

/// Whether a verification found this, and it means that the bytes are wrong.
bool isValueDamage(const Finding& finding);

struct VerifyOptions {
    /// Looks at every value, and compares the files with the records of their download.
    bool checksValues = true;
    /// Learns what settles fields: whether the head is tied, and which known drafter this is.
    bool settlesFields = true;
    /// From `parseSha256`. Each must be the hash of a file; a single one, of the shard that was opened.
    std::vector<std::string> expectedHashes;
};

/// A check of the bytes. Making one reads only small records, so that its cost can be told before it runs.
class Verification {
public:
    /// Both `analysis` and `catalogue` must outlive it.
    Verification(const Analysis& analysis, const Choices& choices, const Catalogue& catalogue, VerifyOptions options);

    std::uint64_t bytesToRead() const;
    /// When cancelled, the verdict covers what was read until then.
    Verdict run(const Job& job = {}) const;

private:
    void judgeValues(const Scan& scan, Verdict& verdict) const;
    void judgeHashes(const Scan& scan, Verdict& verdict) const;
    void identify(const std::string& hash, Verdict& verdict) const;
    void settleTying(const Job& job, Verdict& verdict) const;
    void estimateHeadSize(const Job& job, Verdict& verdict) const;

    const Analysis& m_analysis;
    const Catalogue& m_catalogue;
    Choices m_choices;
    VerifyOptions m_options;
    std::vector<HashRecord> m_records;
    /// Expected hashes that may be any file's.
    std::vector<std::string> m_looseHashes;
    /// Known drafters with these shapes and a known hash.
    std::vector<std::string> m_lookalikes;
    ScanRequest m_request;
    std::optional<TensorPair> m_tying;
    HeadSizeProbe m_headSize;
};

} // namespace sw
