#pragma once

#include "widgets/common/richview.h"

namespace sw {

class Document;

/// The evidence for the selected field, its alternatives, and what a wrong value does.
class WhyView : public RichView {
    Q_OBJECT

public:
    explicit WhyView(Document& document, QWidget* parent = nullptr);

private:
    QString compose();
    QString composeIntroduction() const;
    QString composeClaim(const Claim& claim) const;
    QString composeActions(const Field& field);

    Document& m_document;
};

} // namespace sw
