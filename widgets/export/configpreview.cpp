#include "widgets/export/configpreview.h"

#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/document/document.h"

#include <QPlainTextEdit>
#include <QScrollBar>

namespace sw {

ConfigPreview::ConfigPreview(const Document& document, QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("config.json, as it would be exported"));
    auto* view = new QPlainTextEdit;
    view->setObjectName("preview");
    view->setAccessibleName(windowTitle());
    view->setReadOnly(true);
    view->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    view->setTabChangesFocus(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    view->setFont(fixedFont());
    setLayout(rowOf({view}));
    layout()->setContentsMargins({});
    resize(charactersWide(*this, 70), parent->window()->height() * 4 / 5);

    const auto refresh = [view, &document] {
        const QString text = QString::fromStdString(configText(document.snapshot().source()).value_or(""));
        const int position = view->verticalScrollBar()->value();
        if (text != view->toPlainText())
            view->setPlainText(text);
        view->verticalScrollBar()->setValue(position);
    };
    connect(&document, &Document::changed, this, refresh);
    refresh();
}

} // namespace sw
