#include "widgets/remote/foldermodel.h"

#include "core/base/numbers.h"
#include "widgets/common/words.h"

#include <QApplication>
#include <QDateTime>
#include <QStyle>

namespace sw {

void FolderModel::setEntries(std::vector<FileInfo> entries)
{
    beginResetModel();
    m_entries = std::move(entries);
    endResetModel();
}

int FolderModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int FolderModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant FolderModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const FileInfo& info = entry(index);
    const bool isFolder = info.kind == FileKind::Folder;
    if (role == Qt::DecorationRole && index.column() == Name)
        return QApplication::style()->standardIcon(isFolder ? QStyle::SP_DirIcon : QStyle::SP_FileIcon);
    if (role == Qt::ToolTipRole && !info.linkTarget.empty())
        return plainTooltip(tr("A link to %1").arg(shown(info.linkTarget)));
    if (role == Qt::TextAlignmentRole)
        return headerData(index.column(), Qt::Horizontal, role);
    if (role != Qt::DisplayRole)
        return {};
    if (index.column() == Name)
        return shown(info.name);
    if (info.kind == FileKind::DanglingLink)
        return index.column() == Size ? tr("Broken link") : QString();
    if (index.column() == Size)
        return isFolder ? tr("Folder") : QString::fromStdString(formatBytes(info.stamp.size));
    return QLocale().toString(QDateTime::fromSecsSinceEpoch(info.stamp.modified / 1'000'000'000), QLocale::ShortFormat);
}

QVariant FolderModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return QStringList{tr("Name"), tr("Size"), tr("Modified")}.value(section);
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (section == Name ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    return {};
}

} // namespace sw
