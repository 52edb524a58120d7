#include "core/evidence/statistics/scan.h"

#include "core/base/sha256.h"
#include "core/checkpoint/tensorstore.h"
#include "core/evidence/statistics/scanplan.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <set>

namespace sw {

namespace {

/// Small enough to stay in a core's own cache between the read and the sums.
constexpr std::uint64_t kCachedBytes = std::uint64_t{256} << 10;

/// A place in `buffer` that lies in its page as `bytes` do in the file. AMD's Zen copies several times slower when the
/// two are a few bytes apart, which is just where malloc puts a large block.
char* roomFor(ByteRange bytes, std::vector<char>& buffer)
{
    constexpr std::uint64_t kPageBytes = 4096;
    buffer.resize(std::max<std::size_t>(buffer.size(), bytes.size() + kPageBytes));
    return &buffer[(bytes.begin - reinterpret_cast<std::uintptr_t>(buffer.data())) % kPageBytes];
}

void appendScan(TensorScan& scan, const TensorScan& next)
{
    scan.statistics.append(next.statistics);
    scan.zeroRuns.append(next.zeroRuns);
}

class Scanner {
public:
    Scanner(const Checkpoint& checkpoint, const ScanRequest& request, const Job& job)
        : m_checkpoint(checkpoint), m_job(job), m_store(checkpoint), m_threads(m_store.parallelReads()),
          m_plan(planScan(checkpoint, request, m_threads)), m_files(checkpoint.files.size()),
          m_results(m_plan.stretches.size()), m_sums(m_plan.stretches.size())
    {
        for (const ScanStretch& stretch : m_plan.stretches)
            m_total += stretch.bytes.size();
    }

    Scan run()
    {
        std::vector<std::vector<char>> buffers(m_threads);
        // A file that fails stops no other, and `collect` reports a cancellation.
        (void)tryInParallel(m_plan.stretches.size(), m_threads, m_job, [&](std::size_t index, unsigned worker) {
            take(index, buffers[worker]);
            return Result<void>();
        });
        for (const std::uint32_t file : m_store.filesRead()) {
            if (!hasFailed(file) && !m_job.cancelled())
                checkUnchanged(m_checkpoint, file, m_job).or_else([&](const Finding& cause) { abandon(file, cause); });
        }
        return collect();
    }

private:
    struct FileState {
        Sha256 hash;
        std::uint64_t hashedUntil = 0;
        std::optional<Finding> failure;
    };

    bool hasFailed(std::uint32_t file)
    {
        const std::lock_guard lock(m_mutex);
        return m_files[file].failure.has_value();
    }

    void abandon(std::uint32_t file, const Finding& cause)
    {
        const std::lock_guard lock(m_mutex);
        m_files[file].failure = m_files[file].failure.value_or(cause);
        m_turnChanged.notify_all();
    }

    void take(std::size_t index, std::vector<char>& buffer)
    {
        const ScanStretch& stretch = m_plan.stretches[index];
        try {
            if (!hasFailed(stretch.file))
                scanStretch(index, buffer).or_else([&](const Finding& cause) { abandon(stretch.file, cause); });
        } catch (...) {
            // Others may be waiting for this stretch to be hashed.
            abandon(stretch.file, cancellation());
            throw;
        }
        m_job.report(m_done += stretch.bytes.size(), m_total);
    }

    Result<void> scanStretch(std::size_t index, std::vector<char>& buffer)
    {
        const ScanStretch& stretch = m_plan.stretches[index];
        ByteRange held;
        char* bytesHeld = nullptr;
        const auto hold = [&](std::uint64_t begin, std::uint64_t size) {
            held = {begin, std::min(begin + size, stretch.bytes.end)};
            bytesHeld = roomFor(held, buffer);
            const std::span room(bytesHeld, held.size());
            return stretch.view ? m_store.readBytes(*stretch.view, begin, room, m_job)
                                : m_store.readFile(stretch.file, begin, room, m_job);
        };
        const bool isHashed = m_plan.isHashed[stretch.file] && !stretch.view;
        const bool isChecksummed = m_plan.isChecksummed[stretch.file] && !stretch.view;
        if (isHashed || isChecksummed || m_checkpoint.folder.traits().usesNetwork)
            SW_TRY(hold(stretch.bytes.begin, kStretchBytes));
        std::vector<TensorScan> results(stretch.pieces.size());
        for (std::size_t piece = 0; piece < results.size(); ++piece) {
            const auto& [slot, dtype, bytes] = stretch.pieces[piece];
            const std::uint64_t step = wholeBlocksIn(kCachedBytes, dtype);
            for (std::uint64_t begin = bytes.begin; begin < bytes.end; begin += step) {
                const std::uint64_t size = std::min(step, bytes.end - begin);
                if (begin + size > held.end)
                    SW_TRY(hold(begin, kCachedBytes));
                const std::span<const char> part(bytesHeld + (begin - held.begin), size);
                appendScan(results[piece], {statisticsOf(dtype, part), ZeroRuns(part)});
            }
        }
        m_results[index] = std::move(results);
        if (isChecksummed)
            sumChecksums(index, bytesHeld);
        if (isHashed)
            hashInTurn(m_files[stretch.file], held, bytesHeld);
        return {};
    }

    void sumChecksums(std::size_t index, const char* bytes)
    {
        const ByteRange held = m_plan.stretches[index].bytes;
        const std::vector<Checksum>& stated = m_checkpoint.files[m_plan.stretches[index].file].details.checksums;
        for (auto sum = std::ranges::upper_bound(stated, held.begin, {}, &Checksum::end);
             sum != stated.end() && sum->begin < held.end; ++sum) {
            const ByteRange part{std::max(sum->begin, held.begin), std::min(sum->end, held.end)};
            m_sums[index].emplace_back(sum - stated.begin(),
                                       Crc32::of({bytes + (part.begin - held.begin), part.size()}));
        }
    }

    std::vector<std::vector<Crc32>> collectChecksums() const
    {
        std::vector<std::vector<Crc32>> sums(m_files.size());
        for (std::size_t index = 0; index < m_sums.size() && !m_job.cancelled(); ++index) {
            const std::uint32_t file = m_plan.stretches[index].file;
            for (std::size_t at = 0; at < m_sums[index].size() && !m_files[file].failure; ++at) {
                sums[file].resize(m_checkpoint.files[file].details.checksums.size());
                sums[file][m_sums[index][at].first].append(m_sums[index][at].second);
            }
        }
        return sums;
    }

    /// While one thread hashes, the others read and sum the stretches that follow.
    void hashInTurn(FileState& file, ByteRange range, const char* bytes)
    {
        std::unique_lock lock(m_mutex);
        m_turnChanged.wait(lock, m_job.stop, [&] { return file.hashedUntil == range.begin || file.failure; });
        if (file.hashedUntil != range.begin)
            return;
        lock.unlock();
        file.hash.add({bytes, range.size()});
        lock.lock();
        file.hashedUntil = range.end;
        m_turnChanged.notify_all();
    }

    Scan collect()
    {
        Scan scan{.hashes = std::vector<std::string>(m_files.size()),
                  .checksums = collectChecksums(),
                  .findings = m_plan.findings};
        for (const bool isReadable : m_plan.isReadable)
            scan.tensors.push_back(isReadable ? std::optional(TensorScan()) : std::nullopt);
        // In the order of the plan, so that the figures do not depend on which thread was first.
        for (std::size_t index = 0; index < m_results.size(); ++index) {
            const ScanStretch& stretch = m_plan.stretches[index];
            for (std::size_t piece = 0; piece < stretch.pieces.size(); ++piece) {
                auto& tensor = scan.tensors[stretch.pieces[piece].slot];
                if (m_results[index].empty() || m_files[stretch.file].failure)
                    tensor.reset();
                else if (tensor)
                    appendScan(*tensor, m_results[index][piece]);
            }
        }
        std::set<std::string> said;
        for (std::size_t index = 0; index < m_files.size(); ++index) {
            FileState& file = m_files[index];
            if (file.failure && said.insert(file.failure->message.english()).second)
                scan.findings.push_back(*file.failure);
            if (!file.failure && m_plan.isHashed[index] && file.hashedUntil == m_checkpoint.files[index].stamp.size)
                scan.hashes[index] = file.hash.finish();
        }
        // A read that was waiting for the network has said so already.
        if (m_job.cancelled() && !said.contains(cancellation().message.english()))
            scan.findings.push_back(cancellation());
        foldFindings(scan.findings);
        return scan;
    }

    const Checkpoint& m_checkpoint;

    const Job& m_job;
    const TensorStore m_store;
    const unsigned m_threads;
    const ScanPlan m_plan;

    std::vector<FileState> m_files;
    /// For each stretch that has been read, one for each piece.
    std::vector<std::vector<TensorScan>> m_results;
    /// For each stretch, its part of each checksum that it touches, by the checksum's index.
    std::vector<std::vector<std::pair<std::size_t, Crc32>>> m_sums;
    std::uint64_t m_total = 0;
    std::atomic<std::uint64_t> m_done = 0;
    std::mutex m_mutex;
    std::condition_variable_any m_turnChanged;
};

} // namespace

Scan scanValues(const Checkpoint& checkpoint, const ScanRequest& request, const Job& job)
{
    return Scanner(checkpoint, request, job).run();
}

std::uint64_t bytesToScan(const Checkpoint& checkpoint, const ScanRequest& request)
{
    std::vector<std::uint64_t> byFile(checkpoint.files.size());
    for (const std::size_t index : request.tensors) {
        const Tensor& tensor = checkpoint.tensors[index];
        byFile[tensor.file] = saturatingSum(byFile[tensor.file], tensor.bytes());
    }
    for (const std::uint32_t file : request.hashedFiles)
        byFile[file] = checkpoint.files[file].stamp.size;
    std::uint64_t bytes = 0;
    for (std::size_t file = 0; file < byFile.size(); ++file)
        bytes = saturatingSum(bytes, std::min(byFile[file], checkpoint.files[file].stamp.size));
    return bytes;
}

void foldFindings(Findings& findings)
{
    constexpr std::size_t kErrorsShown = 30;
    constexpr std::size_t kOthersShown = 3;
    std::map<Code, std::size_t> counts;
    std::map<Code, std::pair<Finding, std::vector<std::string>>> hidden;
    std::erase_if(findings, [&](const Finding& finding) {
        // Missing values have one cause, which another finding names.
        const bool isListed = finding.severity == Severity::Error && finding.code != Code::ValuesMissing;
        if (++counts[finding.code] <= (isListed ? kErrorsShown : kOthersShown))
            return false;
        auto& subjects = hidden.try_emplace(finding.code, finding, std::vector<std::string>()).first->second.second;
        subjects.push_back(finding.tensor.empty() ? finding.file : finding.tensor);
        return true;
    });
    for (auto& [code, rest] : hidden) {
        auto& [finding, subjects] = rest;
        if (subjects.size() > 1)
            finding.message = say("The same holds for %1.", someOf(subjects));
        findings.push_back(std::move(finding));
    }
}

} // namespace sw
