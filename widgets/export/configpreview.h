#pragma once

#include <QDialog>

namespace sw {

class Document;

/// The bytes that an export would write, kept up to date.
class ConfigPreview : public QDialog {
    Q_OBJECT

public:
    ConfigPreview(const Document& document, QWidget* parent);
};

} // namespace sw
