#pragma once

#include "core/inference/fields/field.h"

#include <QWidget>

class QAbstractButton;
class QBoxLayout;
class QLayout;
class QMouseEvent;
class QPushButton;

namespace sw {

class Document;
class FieldEditor;
class ToneLabel;
class ValueCell;

/// The cells of one line of the field table. `key` has a fixed width, and the middle three share what is left.
QBoxLayout* fieldColumns(QWidget* key, QWidget* inferred, QWidget* inFile, QWidget* exported, QWidget* last);

/// One field: its key, the inferred value, the config's, and what an export writes. A fault is spelled out below.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    FieldRow(Document& document, const Field& field, int keyWidth);
    ~FieldRow() override;

    void display(const Field& field);
    /// Its controls, in the order that Tab should visit them.
    QWidgetList controls();
    void startEditing();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    QWidget* makeActions();
    QLayout* makeFaultLine();
    void displayFault(const Field& field);
    const Field& field() const;

    Document& m_document;
    std::string m_key;
    ValueCell* m_inferred;
    ValueCell* m_inFile;
    /// Null for a value that the tensors prove.
    FieldEditor* m_editor;
    /// In the editor's place while there is nothing to edit.
    ValueCell* m_settled;
    ValueCell* m_origin;
    QPushButton* m_confirm;
    QAbstractButton* m_reset;
    ToneLabel* m_fault;
    QPushButton* m_fix;
};

} // namespace sw
