#pragma once

#include <QScrollArea>

#include <map>

class QComboBox;
class QLabel;
class QVBoxLayout;

namespace sw {

class Document;
class FieldRow;

/// The form of every field that the tensors and the target leave open.
class ParameterPane : public QScrollArea {
    Q_OBJECT

public:
    explicit ParameterPane(Document& document, QWidget* parent = nullptr);

signals:
    void templateRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void rebuild();
    void refresh();
    void refreshCandidates();
    void chooseCandidate(int index);
    void focusEditor(const std::string& key);

    Document& m_document;
    QWidget* m_candidateRow;
    QComboBox* m_candidates;

    QLabel* m_otherHeading;
    QVBoxLayout* m_mainRows;
    QVBoxLayout* m_otherRows;
    std::map<std::string, FieldRow*> m_rows;
};

} // namespace sw
