#pragma once

#include "core/inference/advice.h"
#include "widgets/common/surface.h"

#include <QString>

class QBoxLayout;
class QLabel;

namespace sw {

class ElidedLabel;

class Document;
class FieldRow;
class GroupHeader;

/// One row for each field, grouped by what it asks of the user. A row stays where it is while values are edited, so
/// that nothing moves under the pointer. The groups are drawn up again after any other change, or a visit elsewhere.
class FieldTable : public ScrollingPage {
    Q_OBJECT

public:
    explicit FieldTable(Document& document);

    /// Shows only the rows where the config differs from what is inferred or exported.
    void setDifferencesOnly(bool isOn);
    void edit(const std::string& key);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Group {
        QWidget* line = nullptr;
        GroupHeader* header = nullptr;
        QBoxLayout* rows = nullptr;
    };

    QWidget* makeTitles();
    QWidget* makeTargetRow();
    void makeGroup(FieldGroup group);
    void regroup();
    void refresh();
    void placeNewRows();
    QString summaryOf(FieldGroup group, const std::vector<std::string>& keys) const;

    Document& m_document;
    int m_keyWidth = 0;
    ElidedLabel* m_fileTitle = nullptr;
    QWidget* m_targetRow = nullptr;
    QWidget* m_questions = nullptr;
    QLabel* m_nothing;
    std::array<Group, 3> m_groups;
    std::map<std::string, FieldRow*> m_rows;
    /// The keys that have a place, in the order of the rows.
    std::vector<std::pair<FieldGroup, std::string>> m_places;
    /// All but the edits, as they were when the groups were drawn up.
    std::pair<Choices, const JsonFile*> m_basis;
    bool m_differencesOnly = false;
};

} // namespace sw
