#pragma once

#include "core/base/finding.h"
#include "core/base/job.h"

#include <chrono>
#include <mutex>
#include <optional>
#include <ostream>

namespace sw::cli {

enum class Colour { Plain, Red, Green, Yellow, Blue, Cyan, Dim, Bold };

/// Text for people on one stream. Whatever comes from a file passes through `printable`.
class Terminal {
public:
    Terminal(std::ostream& stream, bool hasColour) : m_stream(stream), m_hasColour(hasColour) {}

    std::string paint(std::string_view text, Colour colour) const;
    void line(const Text& text, Colour colour = Colour::Plain) const;
    /// Wrapped at word boundaries, each line indented.
    void paragraph(const Text& text, std::size_t indent, Colour colour = Colour::Plain) const;
    void finding(const Finding& finding) const;
    /// For text that is already safe.
    std::ostream& stream() const { return m_stream; }

private:
    std::ostream& m_stream;
    bool m_hasColour;
};

/// The remedy, with the option that carries out the finding's action.
std::string remedyWithOption(const Finding& finding);

/// The number of characters, which is near enough the number of columns.
std::size_t displayWidth(std::string_view text);
/// Appends `text` and then spaces, up to `width` and a gap.
void appendCell(std::string& line, std::string_view text, std::size_t width);

/// The work done and the time left, redrawn in place. It draws nothing unless the stream is a terminal.
class ProgressBar {
public:
    enum class Unit { Bytes, Percent };

    ProgressBar(std::ostream& stream, bool isTerminal, std::string label, Unit unit = Unit::Bytes);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    Job job(std::stop_token stop);

private:
    using Clock = std::chrono::steady_clock;

    void draw(std::uint64_t done, std::uint64_t total);

    std::ostream& m_stream;
    bool m_isTerminal;
    std::string m_label;
    Unit m_unit;
    std::mutex m_mutex;
    /// The rate counts from the first report, since what comes before it, such as loading a model, happens once.
    std::optional<double> m_firstShare;
    Clock::time_point m_start;
    Clock::time_point m_lastDrawn;
};

/// The stable name, as in JSON.
std::string_view severityName(Severity severity);

} // namespace sw::cli
