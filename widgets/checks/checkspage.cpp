#include "widgets/checks/checkspage.h"

#include "widgets/checks/findingsmodel.h"
#include "widgets/checks/remedies.h"
#include "widgets/checks/verifypanel.h"
#include "widgets/common/buttons.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/richview.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QApplication>
#include <QBoxLayout>
#include <QGuiApplication>
#include <QHeaderView>
#include <QItemSelectionModel>
#include <QStackedWidget>
#include <QTreeView>

namespace sw {

ChecksPage::ChecksPage(Document& document)
    : m_document(document), m_model(new FindingsModel(document, this)), m_counts(makeHeading()),
      m_fixAll(new Button(tr("Fix All"))), m_list(new QStackedWidget), m_table(new CopyableTreeView),
      m_details(new RichView([this](RichView& view) { return composeDetails(view); })),
      m_verify(new VerifyPanel(document))
{
    m_table->setObjectName("findings");
    m_table->setAccessibleName(tr("Findings"));
    m_table->setFrameShape(QFrame::NoFrame);
    m_table->setRootIsDecorated(false);
    m_table->setModel(m_model);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(FindingsModel::ProblemColumn, QHeaderView::Stretch);
    m_details->setObjectName("findingDetails");
    m_details->setAccessibleName(tr("Selected finding"));
    m_details->document()->setDocumentMargin(pageMargin() - 2);
    auto* details = new Surface(Qt::TopEdge);
    details->setLayout(rowOf({m_details}));
    details->layout()->setContentsMargins({});
    details->setFixedHeight(8 * pageMargin());
    auto* listing = new QWidget;
    auto* both = new QVBoxLayout(listing);
    both->setContentsMargins({});
    both->setSpacing(0);
    both->addWidget(m_table, 1);
    both->addWidget(details);
    m_list->addWidget(listing);
    m_list->addWidget(
        new EmptyState(Glyph::Tick, tr("Nothing to report"), tr("The checks that were run found no fault.")));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeToolbar());
    layout->addWidget(m_list, 1);
    layout->addWidget(m_verify);
    m_verify->setVisible(!document.analysis().checkpoint.folder.traits().hasOnlyHeaders);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, m_details, &RichView::refresh);

    connect(m_table, &QTreeView::clicked, this, [this](const QModelIndex& index) {
        // A fix moves the rows, so the second click of a double one would fix the next.
        if (index.column() != FindingsModel::FixColumn ||
            (m_sinceFix.isValid() && !m_sinceFix.hasExpired(QApplication::doubleClickInterval())))
            return;
        m_sinceFix.start();
        applyFirstRemedy(index, true);
    });
    connect(m_table, &QTreeView::activated, this, [this](const QModelIndex& index) {
        if (index.column() != FindingsModel::FixColumn || !QGuiApplication::mouseButtons())
            applyFirstRemedy(index, false);
    });
    connect(&document, &Document::changed, this, &ChecksPage::refresh);
}

QWidget* ChecksPage::makeToolbar()
{
    m_counts->setObjectName("findingsHeading");
    m_fixAll->setObjectName("fixAllButton");
    connect(m_fixAll, &QPushButton::clicked, &m_document, &Document::applyAllFixes);
    auto* copy = new Button(tr("Copy the Report"));
    copy->setObjectName("copyReport");
    copyOnClick(copy, [this] { return report(); });
    auto* toolbar = new Surface(Qt::BottomEdge);
    toolbar->setLayout(rowOf({m_counts, nullptr, copy, m_fixAll}));
    toolbar->layout()->setContentsMargins(QMargins(2, 1, 2, 1) * pageMargin() / 2);
    return toolbar;
}

QWidget* ChecksPage::firstFocus() const
{
    return m_table->isVisibleTo(this) ? m_table : nullptr;
}

void ChecksPage::verify()
{
    m_verify->start();
}

QString ChecksPage::countsOf(const Findings& findings)
{
    const std::size_t errors = countOf(findings, Severity::Error);
    const std::size_t warnings = countOf(findings, Severity::Warning);
    const auto blockers = static_cast<std::size_t>(std::ranges::count_if(
        findings, [](const Finding& one) { return one.severity == Severity::Note && one.stopsExport; }));
    QStringList parts;
    if (errors > 0)
        parts.append(errors == 1 ? tr("1 error") : tr("%L1 errors").arg(errors));
    if (warnings > 0)
        parts.append(warnings == 1 ? tr("1 warning") : tr("%L1 warnings").arg(warnings));
    if (blockers > 0)
        parts.append(blockers == 1 ? tr("1 missing value") : tr("%L1 missing values").arg(blockers));
    return parts.isEmpty() ? tr("No errors or warnings") : parts.join(u" · "_s);
}

void ChecksPage::showEvent(QShowEvent* event)
{
    Surface::showEvent(event);
    refresh();
}

void ChecksPage::resizeEvent(QResizeEvent* event)
{
    Surface::resizeEvent(event);
    sizeColumns();
}

void ChecksPage::refresh()
{
    if (!isVisible())
        return;
    const int row = std::max(m_table->currentIndex().row(), 0);
    m_model->refresh();
    m_table->setCurrentIndex(m_model->index(std::min(row, m_model->rowCount() - 1), 0));
    m_list->setCurrentIndex(m_model->rowCount() == 0);
    m_counts->setText(countsOf(m_model->findings()));
    m_fixAll->setEnabled(m_document.hasFixes());
    m_details->refresh();
    sizeColumns();
}

void ChecksPage::sizeColumns()
{
    // The problem gets what is left, since the details below have it in full.
    for (const auto& [column, percent] : {std::pair(FindingsModel::SeverityColumn, 15),
                                          {FindingsModel::SubjectColumn, 24},
                                          {FindingsModel::IsColumn, 18},
                                          {FindingsModel::ShouldBeColumn, 18},
                                          {FindingsModel::FixColumn, 24}}) {
        const QFontMetrics metrics(
            m_model->rowCount() > 0 && m_model->index(0, column).data(Qt::FontRole).isValid() ? fixedFont() : font());
        int widest = 0;
        for (int row = 0; row < m_model->rowCount(); ++row)
            widest = std::max(widest, metrics.horizontalAdvance(m_model->index(row, column).data().toString()));
        m_table->setColumnHidden(column, widest == 0);
        const int wanted = std::max(widest, m_table->header()->sectionSizeHint(column)) +
                           pageMargin() * (column == FindingsModel::SeverityColumn ? 5 : 2) / 2;
        m_table->setColumnWidth(column, std::min(wanted, width() * percent / 100));
    }
}

void ChecksPage::applyFirstRemedy(const QModelIndex& index, bool mayChangeChoices)
{
    std::vector<Remedy> remedies = remediesFor(m_model->findings()[index.row()], m_document);
    std::erase_if(remedies, [&](const Remedy& one) { return one.changesChoices && !mayChangeChoices; });
    // Queued, since a remedy resets the table that is handling the event.
    if (!remedies.empty())
        QMetaObject::invokeMethod(this, remedies.front().apply, Qt::QueuedConnection);
}

QString ChecksPage::composeDetails(RichView& view)
{
    if (!m_table->currentIndex().isValid())
        return {};
    const Finding& finding = m_model->findings()[m_table->currentIndex().row()];
    QStringList links;
    for (const Remedy& remedy : remediesFor(finding, m_document))
        links.append(view.link(remedy.label, remedy.apply));
    if (finding.offers<action::CopyPredictionLayer>())
        links.append(u"<code>shapewright-cli repair PATH --prediction-layer-from BASE -o DIR</code>"_s);
    links.append(RichView::coloured(shown(codeName(finding.code)), view.colours().muted()));
    return RichView::paragraph(escaped(finding.message) + u' ' +
                               RichView::coloured(escaped(finding.remedy), view.colours().muted())) +
           RichView::paragraph(links.join(u" &nbsp;·&nbsp; "_s));
}

QString ChecksPage::report() const
{
    const Resolution& resolution = m_document.resolution();
    QStringList lines = {
        shown(m_document.analysis().checkpoint.source.text()),
        translated(m_document.analysis().summary()),
        translated(say("%1: %2", verdictLabel(resolution.verdict), explainVerdict(resolution.verdict, resolution))),
        {}};
    for (const Finding& finding : m_model->findings())
        lines.append(u"- %1 [%2] %3"_s.arg(FindingsModel::severityLabel(finding), shown(codeName(finding.code)),
                                           translated(finding)));
    return (lines << QString() << m_verify->reportLines()).join(u'\n') + u'\n';
}

} // namespace sw
