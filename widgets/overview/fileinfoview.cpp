#include "widgets/overview/fileinfoview.h"

#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

namespace {

constexpr std::size_t kMostLines = 300;

} // namespace

FileInfoView::FileInfoView(Document& document) : RichView([this](RichView&) { return compose(); }), m_document(document)
{
    setObjectName("fileInfo");
    setAccessibleName(tr("Files and metadata"));
    blendIn();
    refresh();
}

QString FileInfoView::compose()
{
    const Checkpoint& checkpoint = m_document.analysis().checkpoint;
    QString html;
    const auto section = [&](const QString& title, const auto& entries, const auto& lineOf) {
        QStringList lines;
        for (auto entry = entries.begin(); entry != entries.end() && std::cmp_less(lines.size(), kMostLines); ++entry)
            lines.append(lineOf(*entry));
        if (entries.size() > kMostLines)
            lines.append(tr("and %L1 more").arg(entries.size() - kMostLines));
        html +=
            paragraph(u"<b>%1</b><br>%2"_s.arg(escaped(title), lines.isEmpty() ? tr("none") : lines.join(u"<br>"_s)));
    };

    std::set<std::pair<std::string_view, std::string>> metadata;
    for (const WeightFile& file : checkpoint.files) {
        for (const auto& [key, value] : file.details.metadata)
            metadata.emplace(key, formatValue(value));
    }
    section(tr("Metadata"), metadata,
            [](const auto& entry) { return escaped(shown(entry.first) + u": "_s + shown(entry.second)); });
    section(tr("Files in %1").arg(shown(checkpoint.folder.text())), checkpoint.files,
            [](const WeightFile& file) { return escaped(shown(file.name + ", " + formatBytes(file.stamp.size))); });
    if (!checkpoint.others.empty()) {
        section(tr("Other checkpoints in the folder"), checkpoint.others, [&](const std::string& name) {
            return link(shown(name), [this, path = QString::fromStdString((checkpoint.folder / name).text())] {
                emit m_document.openRequested(path);
            });
        });
    }
    return html;
}

} // namespace sw
