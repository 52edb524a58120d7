#pragma once

#include "core/inference/fields/field.h"

#include <QWidget>

class QLabel;
class QToolButton;

namespace sw {

class Document;
class FieldEditor;
class ToneLabel;

/// One line of the form: label, editor, origin and reset, and under it the field's problem or its risk.
class FieldRow : public QWidget {
    Q_OBJECT

public:
    FieldRow(Document& document, const FieldSpec& spec, int labelWidth, QWidget* parent = nullptr);

    void display(const Field& field);
    /// Its controls, in the order that Tab should visit them.
    QWidgetList controls() const;

private:
    Document& m_document;
    QLabel* m_label;
    FieldEditor* m_editor;
    ToneLabel* m_origin;
    QToolButton* m_reset;
    ToneLabel* m_hint;
};

} // namespace sw
