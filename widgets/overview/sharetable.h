#pragma once

#include "core/inference/overview/census.h"

#include <QWidget>

namespace sw {

/// The parameters by role and by dtype, as numbers and bars.
class ShareTable : public QWidget {
    Q_OBJECT

public:
    explicit ShareTable(const Census& census, QWidget* parent = nullptr);
};

} // namespace sw
