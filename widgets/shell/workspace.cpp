#include "widgets/shell/workspace.h"

#include "widgets/checks/checkspage.h"
#include "widgets/common/singledialog.h"
#include "widgets/compare/comparepage.h"
#include "widgets/config/configpage.h"
#include "widgets/document/document.h"
#include "widgets/document/measurements.h"
#include "widgets/export/configpreview.h"
#include "widgets/launch/launchpage.h"
#include "widgets/measure/measurepage.h"
#include "widgets/overview/overviewpage.h"
#include "widgets/remote/pathpicker.h"
#include "widgets/shell/headerbar.h"
#include "widgets/shell/pagebar.h"
#include "widgets/shell/statusline.h"
#include "widgets/shell/targetbox.h"
#include "widgets/shell/verdictbar.h"
#include "widgets/tensors/tensorpane.h"
#include "widgets/tensors/tensorspage.h"
#include "widgets/values/valuesdialog.h"

#include <QGridLayout>
#include <QPushButton>
#include <QStackedWidget>

namespace sw {

Workspace::Workspace(Document& document, Measurements& measurements, const PathPicker& picker)
    : m_document(document), m_measurements(measurements), m_picker(picker), m_values(document),
      m_header(new HeaderBar(document)), m_pageBar(new PageBar(document)),
      m_verdict(new VerdictBar(document, measurements)), m_stack(new QStackedWidget),
      m_status(new StatusLine(document, measurements))
{
    // No page may push the window wider than the screen.
    m_stack->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_stack->setBackgroundRole(QPalette::Base);
    m_stack->setAutoFillBackground(true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_header, 0, 0, 1, 2);
    grid->addWidget(m_pageBar, 1, 0, 3, 1);
    grid->addWidget(m_verdict, 1, 1);
    grid->addWidget(m_stack, 2, 1);
    grid->addWidget(m_status, 3, 1);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(2, 1);

    connect(m_pageBar, &PageBar::chosen, this, &Workspace::turnTo);
    connect(&document, &Document::pageRequested, this, &Workspace::showPage);
    connect(&document, &Document::editorRequested, this,
            [this](const std::string& key) { pageAs<ConfigPage>(Page::Config).edit(key); });
    connect(&document, &Document::revealRequested, this,
            [this](const std::vector<std::string>& names) { showTensors().reveal(names); });
}

Workspace::~Workspace()
{
    // The views refer to members, which would otherwise go first.
    qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
    delete m_stack;
}

Page Workspace::firstPage() const
{
    const Verdict verdict = m_document.resolution().verdict;
    if (verdict == Verdict::Broken && countOf(m_document.analysis().findings(), Severity::Error) > 0)
        return Page::Checks;
    if (!PageBar::applies(Page::Config, m_document))
        return Page::Overview;
    return m_document.analysis().identity().isDrafter || verdict != Verdict::Ready ? Page::Config : Page::Overview;
}

QWidget* Workspace::makePage(Page page)
{
    switch (page) {
    case Page::Config: return new ConfigPage(m_document, m_values);
    case Page::Tensors: return new TensorsPage(m_document, m_values);
    case Page::Overview: return new OverviewPage(m_document);
    case Page::Measure: return new MeasurePage(m_document, m_measurements, m_picker);
    case Page::Checks: return new ChecksPage(m_document);
    case Page::Compare: return new ComparePage(m_document, m_picker);
    case Page::Launch: break;
    }
    return new LaunchPage(m_document, m_picker);
}

void Workspace::turnTo(Page page)
{
    QWidget*& widget = m_pages[static_cast<std::size_t>(page)];
    if (!widget) {
        m_stack->addWidget(widget = makePage(page));
        // A new page comes last in the order of Tab, and belongs before the status line.
        QWidget* previous = nullptr;
        for (QWidget* part = nextInFocusChain(); part != this; part = part->nextInFocusChain())
            previous = widget->isAncestorOf(part) && part->focusPolicy() != Qt::NoFocus && !part->focusProxy()
                           ? part
                           : previous;
        for (QWidget* link : previous ? m_status->findChildren<QPushButton*>() : QList<QPushButton*>())
            setTabOrder(std::exchange(previous, link), link);
    }
    m_current = page;
    m_stack->setCurrentWidget(widget);
    m_pageBar->setCurrent(page);
    m_verdict->setPage(page);
}

void Workspace::showPage(Page page)
{
    turnTo(PageBar::applies(page, m_document) ? page : firstPage());
    QWidget* first = m_stack->currentWidget();
    // These pages cannot use a focus proxy, since Tab would skip every control that comes before it.
    if (m_current == Page::Checks)
        first = pageAs<ChecksPage>(Page::Checks).firstFocus();
    else if (m_current == Page::Launch)
        first = pageAs<LaunchPage>(Page::Launch).firstFocus();
    (first && (first->focusProxy() || first->focusPolicy() != Qt::NoFocus) ? first : m_verdict)->setFocus();
}

void Workspace::focusNextStep()
{
    m_verdict->setFocus();
}

TargetBox* Workspace::targetBox() const
{
    return m_header->targetBox();
}

TensorPane& Workspace::showTensors()
{
    TensorPane* beside = m_current == Page::Config ? pageAs<ConfigPage>(Page::Config).tensors() : nullptr;
    return beside ? *beside : pageAs<TensorsPage>(Page::Tensors).tensors();
}

void Workspace::focusFilter()
{
    showTensors().focusFilter();
}

void Workspace::verify()
{
    pageAs<ChecksPage>(Page::Checks).verify();
}

void Workspace::showConfig()
{
    showSingleDialog<ConfigPreview>(this, m_document);
}

void Workspace::inspectValues(bool atExtreme)
{
    auto* dialog = showSingleDialog<ValuesDialog>(this, m_values);
    if (atExtreme)
        dialog->goToExtreme();
}

} // namespace sw
