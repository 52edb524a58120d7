#pragma once

#include "app/cli/frame/interrupt.h"
#include "app/cli/frame/invocation.h"
#include "core/evidence/probe.h"

namespace sw::cli {

/// Runs `work(job)` under a progress bar. Ctrl+C cancels the job.
template <typename Work>
auto withProgress(const Invocation& run, std::string label, Work work)
{
    const InterruptGuard interrupt;
    ProgressBar progress(run.streams.err, run.streams.errIsTerminal, std::move(label));
    return work(progress.job(interrupt.token()));
}

/// The same for `work(job, onNotice)`, whose progress is not in bytes. Notices go to standard error.
template <typename Work>
auto withLongWork(const Invocation& run, std::string label, Work work)
{
    const InterruptGuard interrupt;
    ProgressBar progress(run.streams.err, run.streams.errIsTerminal, std::move(label), ProgressBar::Unit::Percent);
    return work(progress.job(interrupt.token()), [&](const Text& notice) { run.err.line(notice); });
}

/// Says so on standard error if reading `bytes` of the open checkpoint moves much over a network.
void announceTransfer(const Invocation& run, std::uint64_t bytes);

/// Reads the open checkpoint's weights, reports the findings, and resolves the fields with what was learnt.
Result<ProbeReport> verify(Invocation& run, VerifyOptions options);

/// `--deep` of the commands that show or write fields.
Option settleOption();
/// Opens PATH and, with that option, reads as much of the weights as can settle a field.
Result<void> openAndSettle(Invocation& run);

} // namespace sw::cli
