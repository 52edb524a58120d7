#pragma once

#include <QComboBox>

namespace sw {

class Document;

/// Lets the user say which published drafter this is, or that it is their own.
class IdentityBox : public QComboBox {
    Q_OBJECT

public:
    explicit IdentityBox(Document& document);

private:
    void refresh();
    void choose(int index);

    Document& m_document;
};

} // namespace sw
