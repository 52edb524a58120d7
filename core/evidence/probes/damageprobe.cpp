#include "core/base/strings.h"
#include "core/evidence/probes/damagedstretches.h"
#include "core/evidence/probes/probes.h"

#include <algorithm>
#include <numeric>

namespace sw {

namespace {

Text fetchAgain()
{
    return say("Download or save the weights again, and compare their SHA-256 with the publisher's.");
}

Finding nonFiniteFinding(const Tensor& tensor, const Statistics& values, std::uint64_t first)
{
    return Finding::error(Code::NonFinite,
                          say("%1 has values that are not finite (NaN: %2, infinite: %3), the first at %4. Engines "
                              "load it without a word, and one is enough to turn the output into nonsense.",
                              tensor.name, formatExact(values.nans), formatExact(values.infinities),
                              formatPosition(tensor.shape, first)),
                          say("If the SHA-256 is the publisher's, the training or the quantisation overflowed and "
                              "must be redone. If not, download the weights again."));
}

/// How many rows a run covers, if it starts and ends with a row. Damage follows the file's blocks, not the rows.
std::optional<std::uint64_t> wholeRowsOf(const Tensor& tensor, ByteRange run)
{
    // The values on either side may start or end with zero bytes themselves.
    constexpr std::uint64_t kSlack = 8;
    const std::uint64_t rowBytes = tensor.bytes() / matrixSizeOf(tensor.shape).rows;
    if (rowBytes == 0)
        return std::nullopt;
    const std::uint64_t first = (run.begin + rowBytes - 1) / rowBytes;
    const std::uint64_t last = run.end / rowBytes;
    if (last <= first || first * rowBytes - run.begin > kSlack || run.end - last * rowBytes > kSlack)
        return std::nullopt;
    return last - first;
}

std::optional<Finding> zeroRunFinding(const Tensor& tensor, Role role, const ZeroRuns& zeroRuns)
{
    constexpr std::uint64_t kPage = 4096;
    constexpr std::uint64_t kFewRows = 8;
    const bool hasTokenRows = role == Role::Embedding || role == Role::Head;
    ByteRange worst;
    std::uint64_t damaged = 0;
    std::uint64_t deadRows = 0;
    for (const ByteRange& run : zeroRuns.runs()) {
        if (run.size() < std::min(kPage, tensor.bytes() / 4))
            continue;
        const auto rows = wholeRowsOf(tensor, run);
        if (rows && hasTokenRows && run.size() <= tensor.bytes() / 3)
            continue;
        if (rows && run.size() <= tensor.bytes() / 16 && (*rows <= kFewRows || run.end == tensor.bytes())) {
            deadRows += *rows;
            continue;
        }
        damaged += run.size();
        worst = run.size() > worst.size() ? run : worst;
    }
    if (damaged > 0) {
        return Finding::error(Code::ZeroRun,
                              say("%1 has %2 of zeros in a row, from %3 on; such runs make up %4 of its %5. That is "
                                  "how an interrupted copy looks. Engines load it without a word and answer worse.",
                                  tensor.name, formatBytes(worst.size()),
                                  formatPosition(tensor.shape, elementsIn(tensor.dtype, worst.begin)),
                                  formatBytes(damaged), formatBytes(tensor.bytes())),
                              fetchAgain());
    }
    if (deadRows == 0)
        return std::nullopt;
    return Finding::note(
        Code::ZeroRows,
        say("Whole rows of %1 are zero (%2 or more), as padding and pruning leave them.", tensor.name, deadRows));
}

class DamageProbe final : public Probe {
public:
    explicit DamageProbe(const ProbeSubject& subject);

    void addTo(ScanRequest& request) const override
    {
        request.tensors.resize(m_analysis.checkpoint.tensors.size());
        std::iota(request.tensors.begin(), request.tensors.end(), 0);
    }
    Result<void> run(const Scan& scan, ProbeReport& report, const Job& job) const override;

private:
    enum class Allowance { Usual, Nothing, Untrained, Mask, Zeros };
    struct Exemption {
        Allowance allows;
        std::vector<std::string> names;

        bool covers(const Tensor& tensor) const { return patternHoldsAny('.' + lowerCase(tensor.name) + '.', names); }
    };

    Allowance allowanceOf(const Tensor& tensor) const;
    Findings judge(std::size_t index, const TensorScan& scan) const;

    const ProbeSubject& m_subject;
    const Analysis& m_analysis;
    std::vector<Exemption> m_exemptions;
    /// The tensors that another `model_type` would judge differently.
    Exemption m_byModelType{Allowance::Usual};
};

DamageProbe::DamageProbe(const ProbeSubject& subject) : m_subject(subject), m_analysis(subject.analysis)
{
    const std::string modelType = stringOf(subject.configured("model_type"));

    const Json file = parseResource("value-rules.json");
    for (const Json& rule : file.at("rules")) {
        const auto allows = enumNamed<Allowance>(stringOf(rule.at("allows")), "usual nothing untrained mask zeros");
        const auto anyOf = [&](const char* key, const auto& holds) {
            return std::ranges::any_of(stringsOf(valueAt(rule, key)), holds);
        };
        if ((!rule.contains("beside") && !rule.contains("model_types")) ||
            anyOf("beside", [&](const std::string& part) { return m_analysis.weights.patterns().anyHolds(part); }) ||
            anyOf("model_types", [&](const std::string& start) { return modelType.starts_with(start); }))
            m_exemptions.push_back({allows, stringsOf(rule.at("names"))});
        if (rule.contains("model_types"))
            std::ranges::copy(stringsOf(rule.at("names")), std::back_inserter(m_byModelType.names));
    }
}

DamageProbe::Allowance DamageProbe::allowanceOf(const Tensor& tensor) const
{
    constexpr std::uint64_t kFewValues = 16;
    for (const Exemption& exemption : m_exemptions) {
        if (exemption.covers(tensor))
            return exemption.allows;
    }
    // Flags, counters, lists of indices and single gates may well be zero.
    const bool isList = isKind(tensor.dtype, DTypeKind::Integer) && tensor.shape.size() < 2;
    return tensor.dtype == DType::Bool || isList || tensor.elements() < kFewValues ? Allowance::Zeros
                                                                                   : Allowance::Usual;
}

Findings DamageProbe::judge(std::size_t index, const TensorScan& scan) const
{
    // Far above any trained weight, and far below what a flipped exponent bit makes of one.
    constexpr double kExtreme = 1e15;
    const Tensor& tensor = m_analysis.checkpoint.tensors[index];
    const Statistics& values = scan.statistics;
    const double largest = values.finite == 0 ? 0 : std::max(-values.min, values.max);
    const bool isAllZero = scan.zeroRuns.coversEverything() || (values.zeros > 0 && values.zeros == values.count());
    if (values.finite == values.count() && largest < kExtreme && !isAllZero && scan.zeroRuns.runs().empty())
        return {};

    Findings findings;

    const auto add = [&](Finding finding) {
        findings.push_back(
            std::move(finding).onTensor(tensor.name).inFile(m_analysis.checkpoint.files[tensor.file].name));
    };
    const Allowance allows = allowanceOf(tensor);
    const std::uint64_t none = values.count();
    const std::uint64_t firstInfinity = allows == Allowance::Mask ? none : values.firstInfinity.value_or(none);
    if (const std::uint64_t first = std::min(values.firstNan.value_or(none), firstInfinity); first < none)
        add(nonFiniteFinding(tensor, values, first));
    if (allows == Allowance::Usual && largest >= kExtreme && isKind(tensor.dtype, DTypeKind::Float)) {
        add(Finding::note(
            Code::ExtremeValue,
            say("%1 has a value of magnitude %2, which may be a flipped bit.", tensor.name, formatNumber(largest)),
            fetchAgain()));
    }
    if (allows == Allowance::Untrained && isAllZero) {
        add(Finding::note(Code::UntrainedAdapter,
                          say("%1 is all zeros, as it is before training, so it changes nothing.", tensor.name)));
    }
    if (allows != Allowance::Usual && allows != Allowance::Nothing)
        return findings;
    if (isAllZero) {
        add(Finding::error(Code::ZeroTensor,
                           say("%1 is all zeros (%2). Engines load it without a word and answer worse, or nonsense.",
                               tensor.name, formatBytes(tensor.bytes())),
                           fetchAgain()));
    } else if (auto finding = zeroRunFinding(tensor, m_analysis.roles[index], scan.zeroRuns)) {
        add(std::move(*finding));
    }
    return findings;
}

Result<void> DamageProbe::run(const Scan& scan, ProbeReport& report, const Job& /*job*/) const
{
    Observation plain = m_subject.observation("damage");
    Observation byModelType = m_subject.observation("damage", ProbeSubject::pathsOf("model_type"));
    const std::vector<Tensor>& tensors = m_analysis.checkpoint.tensors;
    std::uint64_t bytes = 0;
    for (std::size_t index = 0; index < tensors.size(); ++index) {
        if (!scan.tensors[index])
            continue;
        for (Finding& finding : judge(index, *scan.tensors[index])) {
            const bool mayBeExempt = finding.code != Code::NonFinite && m_byModelType.covers(tensors[index]);
            (mayBeExempt ? byModelType : plain).findings.push_back(std::move(finding));
        }
        bytes += tensors[index].bytes();
        ++report.tensorsRead;
    }
    for (Observation* observation : {&plain, &byModelType}) {
        joinDamagedStretches(observation->findings, m_analysis.checkpoint, scan);
        foldFindings(report.observations.emplace_back(std::move(*observation)).findings);
    }
    report.isComplete = !tensors.empty() && report.tensorsRead == tensors.size() &&
                        countOf(m_analysis.checkpoint.findings, Severity::Error) == 0;
    report.statement.push_back(
        report.tensorsRead == 0
            ? say("No values were read.")
            : say("Every value of %1 of the %2 tensors (%3) was checked for NaN, infinity and runs of zeros.",
                  formatExact(report.tensorsRead), formatExact(tensors.size()), formatBytes(bytes)));
    return {};
}

} // namespace

PlannedProbe planDamageProbe(const ProbeSubject& subject, const Job& /*job*/)
{
    return subject.options.checksValues ? std::make_unique<DamageProbe>(subject) : nullptr;
}

} // namespace sw
