#include "app/cli/frame/terminal.h"

#include "core/base/numbers.h"
#include "core/base/strings.h"

#include <algorithm>
#include <array>

namespace sw::cli {

namespace {

constexpr std::size_t kLineWidth = 100;

/// The command line's words for each action.
struct OptionFor {
    const std::string& field;

    std::string operator()(const action::SetField& set) const { return "--set " + field + '=' + set.value; }
    std::string operator()(const action::AskForValue& ask) const
    {
        return (ask.targetHelps ? "--target NAME or its config.json; --set " : "--set ") + field + "=VALUE";
    }
    std::string operator()(const action::ChooseEngine& engine) const { return "--engine " + engine.name; }
    std::string operator()(action::UseNativeFormat) const { return "--format native"; }
    std::string operator()(action::ForgetCheckpointName) const { return "leave out --as"; }
    std::string operator()(action::NameCheckpoint) const { return "--as NAME, or --as none"; }
    std::string operator()(action::ReplaceFile) const { return "--force"; }
    std::string operator()(action::RebuildIndex) const { return "repair --index"; }
    std::string operator()(action::StripPrefix) const { return "repair --strip-prefix -o DIR"; }
    std::string operator()(action::CopyPredictionLayer) const
    {
        return "repair --prediction-layer-from BASE -o DIR; --set " + field + "=0";
    }
    std::string operator()(action::MakeBundle) const { return "export --bundle DIR"; }
    std::string operator()(action::SearchSettings) const { return "--search"; }
    std::string operator()(action::UseMeasuredValues) const { return "export --recording FILE --search"; }
    std::string operator()(action::ChoosePython) const { return "--python PY"; }
    std::string operator()(action::TrustModelCode) const { return "--trust-remote-code"; }
    // Their remedies need no option.
    std::string operator()(const action::RepairOnExport&) const { return {}; }
    std::string operator()(action::OpenOtherWeights) const { return {}; }
    std::string operator()(std::monostate) const { return {}; }
};

} // namespace

std::string remedyWithOption(const Finding& finding)
{
    std::string remedy = finding.remedy.english();
    if (const std::string option = std::visit(OptionFor{finding.field}, finding.action); !option.empty())
        remedy.insert(remedy.size() - remedy.ends_with('.'), " (" + option + ')');
    return remedy;
}

std::size_t displayWidth(std::string_view text)
{
    return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

void appendCell(std::string& line, std::string_view text, std::size_t width)
{
    line.append(text).append(width - std::min(width, displayWidth(text)) + 2, ' ');
}

std::string Terminal::paint(std::string_view text, Colour colour) const
{
    if (!m_hasColour || colour == Colour::Plain)
        return printable(text);
    const std::string code = std::array{"0", "1;31", "32", "1;33", "34", "36", "2", "1"}[static_cast<int>(colour)];
    return "\x1B[" + code + 'm' + printable(text) + "\x1B[0m";
}

void Terminal::line(const Text& text, Colour colour) const
{
    m_stream << paint(text.english(), colour) << '\n';
}

void Terminal::paragraph(const Text& text, std::size_t indent, Colour colour) const
{
    const std::string english = text.english();
    std::string current;
    const auto flush = [&] {
        m_stream << std::string(indent, ' ') << paint(std::exchange(current, {}), colour) << '\n';
    };
    for (const std::string_view word : split(english, " ")) {
        if (!current.empty() && indent + displayWidth(current) + 1 + displayWidth(word) > kLineWidth)
            flush();
        current.append(current.empty() ? "" : " ").append(word);
    }
    if (!current.empty())
        flush();
}

void Terminal::finding(const Finding& finding) const
{
    // One line each, so that a log can be searched; the terminal wraps them.
    const Colour colour = std::array{Colour::Red, Colour::Yellow, Colour::Blue}[static_cast<int>(finding.severity)];
    m_stream << paint(severityName(finding.severity), colour) << " [" << codeName(finding.code) << "] "
             << printable(finding.message.english()) << '\n';
    if (!finding.remedy.empty())
        m_stream << "    → " << printable(remedyWithOption(finding)) << '\n';
}

ProgressBar::ProgressBar(std::ostream& stream, bool isTerminal, std::string label, Unit unit)
    : m_stream(stream), m_isTerminal(isTerminal), m_label(std::move(label)), m_unit(unit)
{
}

ProgressBar::~ProgressBar()
{
    if (m_lastDrawn != m_start)
        m_stream << "\r\x1B[K" << std::flush;
}

Job ProgressBar::job(std::stop_token stop)
{
    return {std::move(stop), [this](std::uint64_t done, std::uint64_t total) { draw(done, total); }};
}

void ProgressBar::draw(std::uint64_t done, std::uint64_t total)
{
    constexpr std::size_t kCells = 24;
    const std::lock_guard lock(m_mutex);
    const auto now = Clock::now();
    const double share =
        std::min(1.0, static_cast<double>(done) / static_cast<double>(std::max<std::uint64_t>(total, 1)));
    if (!m_firstShare) {
        m_firstShare = share;
        m_start = m_lastDrawn = now;
    }
    if (!m_isTerminal || share <= *m_firstShare || now - m_lastDrawn < std::chrono::milliseconds(200))
        return;
    m_lastDrawn = now;
    const auto filled = static_cast<std::size_t>(share * kCells);
    const auto secondsLeft = static_cast<long>(std::chrono::duration<double>(now - m_start).count() * (1 - share) /
                                               (share - *m_firstShare)) +
                             1;
    const std::string amount = m_unit == Unit::Bytes ? formatBytes(done) + " of " + formatBytes(total)
                                                     : std::to_string(static_cast<int>(share * 100)) + '%';
    m_stream << '\r' << m_label << " [" << std::string(filled, '#') << std::string(kCells - filled, '.') << "] "
             << amount << ", "
             << (secondsLeft < 120 ? std::to_string(secondsLeft) + " s" : std::to_string(secondsLeft / 60) + " min")
             << " left\x1B[K" << std::flush;
}

std::string_view severityName(Severity severity)
{
    return std::array{"error", "warning", "note"}[static_cast<std::size_t>(severity)];
}

} // namespace sw::cli
