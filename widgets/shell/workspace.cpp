#include "widgets/shell/workspace.h"

#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/config/findingsview.h"
#include "widgets/config/inferredview.h"
#include "widgets/config/parameterpane.h"
#include "widgets/config/previewpanes.h"
#include "widgets/config/summarybar.h"
#include "widgets/config/whyview.h"
#include "widgets/document/document.h"
#include "widgets/overview/overviewpane.h"
#include "widgets/shell/preferences.h"
#include "widgets/tensors/fileinfoview.h"
#include "widgets/tensors/tensordetails.h"
#include "widgets/tensors/tensorpane.h"
#include "widgets/values/valuesummary.h"

#include <QAction>
#include <QBoxLayout>
#include <QPushButton>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>

namespace sw {

namespace {

/// Every pane has a tab for its title, so that all titles line up.
QTabWidget* titled(const char* name, std::initializer_list<std::pair<QString, QWidget*>> pages)
{
    auto* tabs = new QTabWidget;
    tabs->setObjectName(name);
    for (const auto& [title, page] : pages) {
        if (auto* frame = qobject_cast<QFrame*>(page))
            frame->setFrameShape(QFrame::NoFrame);
        tabs->addTab(page, title);
    }
    if (pages.size() == 1)
        tabs->tabBar()->setFocusPolicy(Qt::NoFocus);
    return tabs;
}

void setShares(QSplitter* splitter, QList<int> shares)
{
    // A splitter keeps the proportions of sizes that are too large, but not of those below a pane's minimum.
    for (int& share : shares)
        share *= 100;
    splitter->setSizes(shares);
}

} // namespace

Workspace::Workspace(Document& document, QAction* exportAction, QWidget* parent) : QWidget(parent), m_document(document)
{
    auto* summary = new SummaryBar(document);
    connect(summary, &SummaryBar::targetFileRequested, this, &Workspace::targetFileRequested);
    connect(summary, &SummaryBar::targetFolderRequested, this, &Workspace::targetFolderRequested);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(summary);

    m_columns = split("columns", Qt::Horizontal, {makeTensorColumn(), makeInferredColumn(), makeParameterColumn()},
                      {43, 28, 29});
    m_rows = split("rows", Qt::Vertical, {m_columns, makeFindings(exportAction)}, {85, 15});
    layout->addWidget(m_rows, 1);
    resetLayout();
    connect(&document, &Document::opened, this, &Workspace::fitDocument);
}

QWidget* Workspace::makeTensorColumn()
{
    m_tensors = new TensorPane(m_document);
    m_browser = titled("browserTabs", {{tr("Tensors"), m_tensors}, {tr("Overview"), new OverviewPane(m_document)}});
    connect(&m_document, &Document::revealRequested, this, [this] { m_browser->setCurrentWidget(m_tensors); });

    auto* files = new FileInfoView(m_document);
    connect(files, &FileInfoView::openRequested, this, &Workspace::openRequested);
    auto* selected = new ValueSummary(m_document, new TensorDetails(m_document));
    m_inspect = selected->inspectAction();
    QTabWidget* details = titled("detailTabs", {{tr("Selected tensor"), selected}, {tr("Files and metadata"), files}});
    return split("tensorColumn", Qt::Vertical, {m_browser, details}, {67, 33});
}

QWidget* Workspace::makeInferredColumn()
{
    return split("inferredColumn", Qt::Vertical,
                 {titled("inferredTabs", {{tr("Inferred config"), new InferredView(m_document)}}),
                  titled("whyTabs", {{tr("Why"), new WhyView(m_document)}})},
                 {70, 30});
}

QWidget* Workspace::makeParameterColumn()
{
    auto* parameters = new ParameterPane(m_document);
    connect(parameters, &ParameterPane::templateRequested, this, &Workspace::templateRequested);
    QTabWidget* form = titled("parameterTabs", {{QString(), parameters}});
    QTabWidget* output = titled(
        "outputTabs", {{u"config.json"_s, new ConfigPreview(m_document)}, {tr("Launch"), new LaunchView(m_document)}});
    connect(&m_document, &Document::opened, this, [this, form, output] {
        const Identity identity = m_document.isOpen() ? m_document.analysis().identity() : Identity();
        form->setTabText(0, identity.parametersTitle.empty() ? tr("Parameters") : translated(identity.parametersTitle));
        output->setTabVisible(1, identity.isDrafter);
    });
    return split("parameterColumn", Qt::Vertical, {form, output}, {75, 25});
}

QWidget* Workspace::makeFindings(QAction* exportAction)
{
    auto* findings = new FindingsView(m_document);
    connect(findings, &FindingsView::openRequested, this, &Workspace::openRequested);
    connect(findings, &FindingsView::repairRequested, this, &Workspace::repairRequested);
    findings->setMinimumHeight(fontMetrics().height() * 3);
    QLabel* heading = makeHeading();
    heading->setObjectName("findingsHeading");
    auto* button = new QPushButton(tr("Export config.json…"));
    button->setObjectName("exportButton");
    button->setFont(heading->font());
    connect(button, &QPushButton::clicked, exportAction, &QAction::trigger);
    button->setVisible(exportAction->isEnabled());
    connect(exportAction, &QAction::enabledChanged, button, &QWidget::setVisible);
    connect(&m_document, &Document::changed, this, [heading, findings] { heading->setText(findings->heading()); });

    auto* pane = new QWidget;
    auto* top = new QHBoxLayout;
    top->addSpacing(2);
    top->addWidget(heading, 1);
    top->addWidget(button);
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    layout->addLayout(top);
    layout->addWidget(findings);
    return pane;
}

QSplitter* Workspace::split(const char* name, Qt::Orientation orientation, const QWidgetList& panes,
                            const QList<int>& shares)
{
    auto* splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setChildrenCollapsible(false);
    for (QWidget* pane : panes)
        splitter->addWidget(pane);
    m_splitters.append({splitter, shares});
    connect(splitter, &QSplitter::splitterMoved, this, [this] { m_isArrangedByUser = true; });
    return splitter;
}

void Workspace::focusFilter()
{
    m_browser->setCurrentWidget(m_tensors);
    m_tensors->focusFilter();
}

void Workspace::focusPane(const QString& name)
{
    auto* pane = findChild<QWidget*>(name);
    for (QTabWidget* tabs : findChildren<QTabWidget*>()) {
        for (int index = 0; index < tabs->count(); ++index) {
            if (tabs->isTabVisible(index) && tabs->widget(index)->isAncestorOf(pane))
                tabs->setCurrentIndex(index);
        }
    }
    pane->setFocus(Qt::ShortcutFocusReason);
    if (pane->focusPolicy() == Qt::NoFocus)
        focusNextChild();
}

void Workspace::fitDocument()
{
    const Resolution& resolution = m_document.resolution();
    m_columns->widget(1)->setVisible(!resolution.fields.empty());
    m_columns->widget(2)->setVisible(!resolution.fields.empty());
    if (m_isArrangedByUser)
        return;
    for (const auto& [splitter, shares] : std::as_const(m_splitters))
        setShares(splitter, shares);
    if (m_document.context().config() && m_document.analysis().identity().isDrafter)
        setShares(m_columns, {36, 36, 28});
    if (resolution.findings.size() > 3)
        setShares(m_rows, {74, 26});
}

void Workspace::resetLayout()
{
    m_isArrangedByUser = false;
    fitDocument();
}

void Workspace::restoreLayout(const Preferences& preferences)
{
    for (const auto& [splitter, shares] : std::as_const(m_splitters))
        m_isArrangedByUser |= splitter->restoreState(preferences.layout(splitter->objectName()));
}

void Workspace::saveLayout(Preferences& preferences) const
{
    for (const auto& [splitter, shares] : m_splitters)
        preferences.setLayout(splitter->objectName(), m_isArrangedByUser ? splitter->saveState() : QByteArray());
}

} // namespace sw
