#pragma once

#include "core/inference/fields/field.h"

#include <QWidget>

namespace sw {

class Document;

/// Edits one field. Every change goes straight to the document, so there is never text waiting to be committed.
class FieldEditor : public QWidget {
    Q_OBJECT

public:
    /// The editor that suits the field's type. Its controls are named after the field's key.
    static FieldEditor* create(Document& document, const FieldSpec& spec);

    virtual void display(const Field& field) = 0;
    /// What takes the focus. As a focus proxy it would draw Tab back into the form from the end of the window.
    QWidget* mainControl() const { return m_mainControl; }
    /// A second control that needs the whole width of the form, if there is one.
    virtual QWidget* wideControl() const { return nullptr; }

protected:
    FieldEditor(Document& document, const FieldSpec& spec);

    /// Names a control for tests and screen readers, and makes its focus select the field.
    void adopt(QWidget* control, const QString& suffix = {});
    /// Makes `control` the editor's own.
    void fillWith(QWidget* control);
    const Field& field() const;
    /// One undoable step.
    void commit(const std::string& text);
    bool eventFilter(QObject* watched, QEvent* event) override;

    Document& m_document;
    const FieldSpec& m_spec;
    QWidget* m_mainControl = nullptr;
};

} // namespace sw
