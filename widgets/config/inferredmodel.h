#pragma once

#include <QAbstractTableModel>
#include <QPalette>

namespace sw {

class Document;
struct Field;

/// Each field as inferred without the user's edits, beside what the existing config says.
class InferredModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { KeyColumn, ValueColumn, OriginColumn, ConfigColumn, ColumnCount };

    explicit InferredModel(const Document& document, QObject* parent = nullptr);

    void setPalette(const QPalette& palette) { m_palette = palette; }
    const std::string& keyAt(int row) const { return m_keys[row]; }
    /// Invalid if the field is not listed.
    QModelIndex indexOf(const std::string& key) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    void refresh();
    QString cellText(const Field& field, int column) const;
    QVariant cellColour(const Field& field, int column) const;

    const Document& m_document;
    std::vector<std::string> m_keys;
    QPalette m_palette;
};

} // namespace sw
