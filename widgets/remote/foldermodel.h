#pragma once

#include "core/storage/storage.h"

#include <QAbstractTableModel>

namespace sw {

/// The entries of one folder, in the order given.
class FolderModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Size, Modified, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    void setEntries(std::vector<FileInfo> entries);
    const FileInfo& entry(const QModelIndex& index) const { return m_entries[index.row()]; }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<FileInfo> m_entries;
};

} // namespace sw
