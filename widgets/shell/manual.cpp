#include "widgets/shell/manual.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextDocument>

namespace sw {

namespace {

class ManualView final : public QTextBrowser {
public:
    QVariant loadResource(int type, const QUrl& name) override
    {
        const QVariant resource = QTextBrowser::loadResource(type, name);
        const QImage image = type == QTextDocument::ImageResource ? QImage::fromData(resource.toByteArray()) : QImage();
        const int room = charactersWide(*this, 105);
        return image.width() > room ? image.scaledToWidth(room, Qt::SmoothTransformation) : resource;
    }

protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) override
    {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
        // Qt gives Markdown's headings no anchors.
        static const QRegularExpression punctuation(u"[^\\w -]"_s);
        for (QTextBlock block = document()->begin(); block.isValid() && name.hasFragment(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(punctuation).replace(u' ', u'-') == name.fragment())
                verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
        }
    }
};

} // namespace

Manual::Manual(QWidget* parent) : QDialog(parent)
{
    setWindowTitle(tr("Shapewright Manual"));
    auto* view = new ManualView;
    view->setObjectName("manualView");
    view->setAccessibleName(windowTitle());
    view->setOpenExternalLinks(true);
    view->document()->setDocumentMargin(pageMargin());
    auto* back = new Button(tr("&Back"));
    auto* contents = new Button(tr("&Contents"));
    back->setEnabled(false);
    connect(view, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
    connect(back, &QPushButton::clicked, view, &QTextBrowser::backward);
    connect(contents, &QPushButton::clicked, view, [view] { view->setSource(QUrl(u"qrc:/manual/docs/README.md"_s)); });
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(rowOf({back, contents, nullptr}));
    layout->addWidget(view);
    resize(charactersWide(*this, 120), parent->height() * 9 / 10);
    view->setSource(QUrl(u"qrc:/manual/docs/using/window.md"_s));
    view->setFocus();
}

} // namespace sw
