#pragma once

#include <QDialog>

namespace sw {

/// The manual, which is compiled in.
class Manual : public QDialog {
    Q_OBJECT

public:
    explicit Manual(QWidget* parent);
};

} // namespace sw
