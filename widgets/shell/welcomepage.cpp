#include "widgets/shell/welcomepage.h"

#include "widgets/common/buttons.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/shell/preferences.h"

#include <QAction>
#include <QBoxLayout>
#include <QListWidget>
#include <QListWidgetItem>

namespace sw {

WelcomePage::WelcomePage(Preferences& preferences, const QList<QAction*>& openActions)
    : m_preferences(preferences), m_recentHeading(makeHeading(tr("Recent"))), m_recent(new QListWidget)
{
    auto* content = new QWidget;
    content->setFixedWidth(charactersWide(*this, 88));
    m_column = new QVBoxLayout(content);
    auto* layout = new QVBoxLayout(this);
    layout->addStretch(2);
    layout->addWidget(content, 0, Qt::AlignHCenter);
    layout->addStretch(3);

    auto* logo = new QLabel;
    logo->setPixmap(applicationIcon().pixmap(fontMetrics().height() * 4));
    QLabel* title = makeHeading(u"Shapewright"_s);
    QFont large = title->font();
    large.setPointSizeF(large.pointSizeF() * 2);
    title->setFont(large);
    auto* purpose =
        new QLabel(tr("See what is in a checkpoint, and write the config.json that it should have come with."));
    purpose->setWordWrap(true);
    for (QLabel* label : {logo, title, purpose}) {
        label->setAlignment(Qt::AlignCenter);
        m_column->addWidget(label);
    }

    auto* buttons = new QHBoxLayout;
    m_column->addSpacing(fontMetrics().height());
    m_column->addLayout(buttons);
    for (QAction* action : openActions) {
        const QString text = withoutMnemonic(action->text());
        QPushButton* button = focusProxy() ? new Button(text) : new PrimaryButton(text);
        button->setObjectName(action->objectName() + u"Button"_s);
        button->setToolTip(action->toolTip());
        button->setAutoDefault(true);

        connect(button, &QPushButton::clicked, action, &QAction::trigger);
        buttons->addWidget(button);
        if (!focusProxy())
            setFocusProxy(button);
    }
    ToneLabel* hint =
        makeHint(tr("Or drop a safetensors, PyTorch or GGUF file, or its folder, here. Weights are never changed."));
    hint->setAlignment(Qt::AlignCenter);
    m_column->addWidget(hint);
    m_column->addSpacing(fontMetrics().height());
    m_column->addWidget(m_recentHeading);
    m_column->addWidget(m_recent);

    m_recent->setObjectName("recent");
    m_recent->setAccessibleName(tr("Recent files"));
    m_recent->setTextElideMode(Qt::ElideMiddle);
    m_recent->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_recent->setContextMenuPolicy(Qt::ActionsContextMenu);
    styleAsLinks(*m_recent);
    const auto forget = [this] {
        if (const QListWidgetItem* item = m_recent->currentItem()) {
            m_preferences.removeRecentPath(item->data(Qt::UserRole).toString());
            listRecentPaths();
        }
    };
    m_recent->addAction(tr("&Remove from the List"), QKeySequence::Delete, this, forget)
        ->setShortcutContext(Qt::WidgetShortcut);
    for (const auto signal : {&QListWidget::itemActivated, &QListWidget::itemClicked})
        connect(m_recent, signal, this,
                [this](const QListWidgetItem* item) { emit openRequested(item->data(Qt::UserRole).toString()); });
}

void WelcomePage::addSection(QWidget* section)
{
    m_column->addWidget(section);
}

void WelcomePage::showEvent(QShowEvent* event)
{
    listRecentPaths();
    Surface::showEvent(event);
}

void WelcomePage::listRecentPaths()
{
    constexpr int kVisibleRows = 5;
    m_recent->clear();
    for (const QString& path : m_preferences.recentPaths()) {
        auto* item = new QListWidgetItem(shown(path.toStdString()), m_recent);
        item->setData(Qt::UserRole, path);
        item->setToolTip(plainTooltip(path));
    }
    const int rows = std::min(m_recent->count(), kVisibleRows);
    m_recent->setFixedHeight(rows * (m_recent->sizeHintForRow(0) + 2 * m_recent->spacing()) +
                             2 * m_recent->frameWidth());
    m_recent->setVisible(rows > 0);
    m_recentHeading->setVisible(rows > 0);
}

} // namespace sw
