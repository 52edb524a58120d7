#include "widgets/shell/headerbar.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/shell/targetbox.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>
#include <QToolButton>

namespace sw {

HeaderBar::HeaderBar(Document& document) : Surface(Qt::BottomEdge), m_document(document), m_title(new ElidedLabel)
{
    m_title->setObjectName("title");
    m_title->setFont(scaledFont(1.25, true));
    auto* sizes = new ElidedLabel;
    sizes->setObjectName("summary");
    sizes->setText(translated(document.analysis().sizes()));
    sizes->setTone(&Colours::muted);
    auto* words = new QVBoxLayout;
    words->setSpacing(2);
    words->addWidget(m_title);
    words->addWidget(sizes);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(QMargins(4, 2, 4, 2) * pageMargin() / 4);
    row->setSpacing(pageMargin() / 2);
    row->addLayout(words, 1);
    if (!document.resolution().fields.empty()) {
        if (document.analysis().identity().isDrafter)
            addChoosers(*row);
        auto* button = new PrimaryButton(tr("Export…"));
        button->setObjectName("exportButton");
        connect(button, &QPushButton::clicked, this, [this] { emit m_document.requested(Request::Export); });
        row->addWidget(button);
    }
    connect(&document, &Document::changed, this, &HeaderBar::refresh);
    refresh();
}

void HeaderBar::addChoosers(QBoxLayout& row)
{
    m_target = new TargetBox(m_document);
    auto* open = new GlyphButton(Glyph::OpenElsewhere, tr("Open the target in a tab"));
    open->setObjectName("openTargetButton");
    connect(open, &QToolButton::clicked, this, [this] { emit m_document.requested(Request::OpenTarget); });
    m_openTarget = open;
    m_engine = new QComboBox;
    m_engine->setObjectName("engine");
    m_engine->setToolTip(tr("Whose rules the checks, the export and the launch command follow"));
    m_engine->addItem(tr("All"));
    for (const Engine& engine : engines())
        m_engine->addItem(shown(engine.title));
    ignoreStrayWheel(m_engine);
    connect(m_engine, &QComboBox::activated, this, [this](int index) {
        m_document.change(tr("Choose the engine"),
                          [&](Choices& choices) { choices.engine = index == 0 ? nullptr : &engines()[index - 1]; });
    });
    for (QWidget* part :
         QWidgetList{labelFor(tr("Tar&get"), m_target), m_target, open, labelFor(tr("E&ngine"), m_engine), m_engine})
        row.addWidget(part);
}

void HeaderBar::refresh()
{
    const Resolution& resolution = m_document.resolution();
    const QString kind = translated(m_document.analysis().identity().title);
    m_title->setText(!m_target                                          ? kind
                     : resolution.isIdentified                          ? shown(resolution.candidates.front())
                     : m_document.context().knownAs() == kOwnCheckpoint ? tr("%1, your own").arg(kind)
                                                                        : tr("%1, not a known one").arg(kind));
    if (!m_target)
        return;
    const Engine* engine = m_document.choices().engine;
    m_engine->setCurrentIndex(engine ? static_cast<int>(engine - engines().data()) + 1 : 0);
    m_openTarget->setEnabled(m_document.knownTarget() != nullptr);
}

} // namespace sw
