#include "core/evidence/probes/damagedstretches.h"

#include <set>

namespace sw {

namespace {

/// Whether one kind of damage touches each end of a tensor.
struct DamagedEnds {
    bool first = false;
    bool last = false;
    bool isWhole = false;
    /// Whether it is known to have damage that touches neither end, or both without being whole.
    bool hasMore = false;
};

DamagedEnds zeroEnds(const Tensor& tensor, const TensorScan& scan)
{
    if (scan.zeroRuns.coversEverything())
        return {true, true, true};
    const std::vector<ByteRange> runs = scan.zeroRuns.runs();
    return {!runs.empty() && runs.front().begin == 0, !runs.empty() && runs.back().end == tensor.bytes(), false,
            runs.size() > 1};
}

DamagedEnds nonFiniteEnds(const Tensor& /*tensor*/, const TensorScan& scan)
{
    const Statistics& values = scan.statistics;
    const std::uint64_t first =
        std::min(values.firstNan.value_or(values.count()), values.firstInfinity.value_or(values.count()));
    const bool hasAny = values.finite < values.count();
    return {hasAny && first == 0, hasAny && first == values.finite, hasAny && values.finite == 0};
}

/// The names of the tensors of each stretch, in the order of the file.
std::vector<std::vector<std::string>> stretchesOf(const Checkpoint& checkpoint, const Scan& scan,
                                                  DamagedEnds (*endsOf)(const Tensor&, const TensorScan&))
{
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::pair<const Tensor*, DamagedEnds>> byPlace;
    for (std::size_t index = 0; index < scan.tensors.size(); ++index) {
        const Tensor& tensor = checkpoint.tensors[index];
        if (const DamagedEnds ends = scan.tensors[index] ? endsOf(tensor, *scan.tensors[index]) : DamagedEnds();
            ends.first || ends.last)
            byPlace[{tensor.file, tensor.begin}] = {&tensor, ends};
    }
    std::vector<std::vector<std::string>> stretches;
    const Tensor* open = nullptr;
    for (const auto& [place, entry] : byPlace) {
        const auto& [tensor, ends] = entry;
        const bool continues = open && ends.first && !ends.hasMore && place == std::pair(open->file, open->end);
        if (!continues)
            stretches.emplace_back();
        stretches.back().push_back(tensor->name);
        open = (continues ? ends.isWhole : ends.last) ? tensor : nullptr;
    }
    return stretches;
}

void joinStretches(Findings& findings, const std::vector<std::vector<std::string>>& stretches,
                   const std::set<Code>& codes,
                   const std::function<Text(const std::string& file, std::size_t count, const Text& names)>& describe)
{
    std::map<std::string, std::size_t> findingOf;
    for (std::size_t index = 0; index < findings.size(); ++index) {
        if (codes.contains(findings[index].code))
            findingOf[findings[index].tensor] = index;
    }
    std::set<std::string> joined;
    for (std::vector<std::string> names : stretches) {
        std::erase_if(names, [&](const std::string& name) { return !findingOf.contains(name); });
        if (names.size() < 2)
            continue;
        Finding& first = findings[findingOf[names.front()]];
        first.message = sentences({describe(first.file, names.size(), someOf(names, 4)), first.message});
        if (findings[findingOf[names.back()]].code == Code::ZeroRun)
            first.code = Code::ZeroRun;
        joined.insert(names.begin() + 1, names.end());
    }
    std::erase_if(findings,
                  [&](const Finding& one) { return codes.contains(one.code) && joined.contains(one.tensor); });
}

} // namespace

void joinDamagedStretches(Findings& findings, const Checkpoint& checkpoint, const Scan& scan)
{
    if (findings.size() < 2)
        return;
    joinStretches(findings, stretchesOf(checkpoint, scan, zeroEnds), {Code::ZeroRun, Code::ZeroTensor},
                  [](const std::string& file, std::size_t count, const Text& names) {
                      return say("One stretch of zeros in %1 runs through %2 tensors: %3.", file, count, names);
                  });
    joinStretches(findings, stretchesOf(checkpoint, scan, nonFiniteEnds), {Code::NonFinite},
                  [](const std::string& file, std::size_t count, const Text& names) {
                      return say("One stretch of NaN or infinite values in %1 runs through %2 tensors: %3.", file,
                                 count, names);
                  });
}

} // namespace sw
