#pragma once

#include "widgets/common/surface.h"
#include "widgets/document/requests.h"

#include <QButtonGroup>
#include <QString>

namespace sw {

class Document;

/// The list of a document's pages.
class PageBar : public Surface {
    Q_OBJECT

public:
    explicit PageBar(const Document& document);

    static QString titleOf(Page page);
    static bool applies(Page page, const Document& document);
    void setCurrent(Page page);

signals:
    void chosen(sw::Page page);

private:
    QButtonGroup m_buttons;
};

} // namespace sw
