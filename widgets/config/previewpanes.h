#pragma once

#include "widgets/common/richview.h"

#include <QPlainTextEdit>

namespace sw {

class Document;

/// The bytes that an export would write, kept up to date.
class ConfigPreview : public QPlainTextEdit {
    Q_OBJECT

public:
    explicit ConfigPreview(const Document& document, QWidget* parent = nullptr);

private:
    void refresh();

    const Document& m_document;
};

/// The command that serves the drafter, for the chosen engine or else for vLLM and SGLang.
class LaunchView : public RichView {
    Q_OBJECT

public:
    explicit LaunchView(const Document& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QString compose();

    const Document& m_document;
    QString m_copied;
};

} // namespace sw
