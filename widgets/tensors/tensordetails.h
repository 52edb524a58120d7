#pragma once

#include "widgets/common/richview.h"

namespace sw {

class Document;

/// The selected tensor or group: its role, its shape in config terms, and where its bytes are.
class TensorDetails : public RichView {
    Q_OBJECT

public:
    explicit TensorDetails(const Document& document, QWidget* parent = nullptr);

private:
    QString compose() const;

    const Document& m_document;
};

} // namespace sw
