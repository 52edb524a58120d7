#pragma once

#include "widgets/common/richview.h"

#include <QString>

namespace sw {

class Document;

/// The sizes of a drafter beside those of its target.
class PairTable : public RichView {
    Q_OBJECT

public:
    explicit PairTable(Document& document);

private:
    QString compose();

    Document& m_document;
};

} // namespace sw
