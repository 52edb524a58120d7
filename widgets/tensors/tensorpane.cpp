#include "widgets/tensors/tensorpane.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/tensors/rolelegend.h"
#include "widgets/tensors/statisticsview.h"
#include "widgets/tensors/tensorview.h"

#include <QAction>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpression>
#include <QStackedWidget>

namespace sw {

namespace {

/// From this many tensors a model starts folded, and typing waits for a pause.
constexpr std::size_t kLargeModel = 2000;

/// Qt's own button would search the desktop's icon themes, which takes a tenth of the start.
void addClearButton(QLineEdit& edit, const QString& name)
{
    auto* clear = new QAction(name, &edit);
    QObject::connect(clear, &QAction::triggered, &edit, &QLineEdit::clear);
    QObject::connect(&edit, &QLineEdit::textChanged, clear, [&edit, clear](const QString& text) {
        clear->setIcon(glyphIcon(Glyph::Cross, Colours(edit.palette()).muted()));
        clear->setVisible(!text.isEmpty());
    });
    clear->setVisible(false);
    edit.addAction(clear, QLineEdit::TrailingPosition);
}

std::vector<NodeId> nodesOf(const Document& document, const std::vector<std::string>& names)
{
    std::vector<NodeId> nodes;
    for (const std::string& name : names) {
        if (const Tensor* tensor = document.analysis().checkpoint.find(name))
            nodes.push_back(document.tree()->nodeOfTensor(tensor - document.tree()->tensors().data()));
    }
    return nodes;
}

} // namespace

TensorPane::TensorPane(Document& document, QWidget* paneButton)
    : m_document(document), m_filter(new QLineEdit), m_matches(makeHint()), m_fold(new QCheckBox(tr("Fold repeats"))),
      m_legend(new RoleLegend), m_view(new TensorView(paneButton == nullptr)), m_views(new QStackedWidget)
{
    const bool isLarge = document.analysis().roles.size() >= kLargeModel;
    m_filter->setObjectName("filter");
    m_filter->setAccessibleName(tr("Filter tensors"));
    m_filter->setPlaceholderText(paneButton ? tr("Filter: words, layers.3.*, re:, dtype:, shape:, shard:")
                                            : tr("Filter tensors"));
    m_filter->setToolTip(
        plainTooltip(tr("A tensor must pass every word (Ctrl+F):\nq_proj: part of its name\nlayers.3.*.down_proj: a "
                        "glob\nre:experts\\.1[0-9]\\.: a regular expression\ndtype:F32, shape:4096x* or shard:3")));
    addClearButton(*m_filter, tr("Clear the filter"));
    m_filter->installEventFilter(this);
    m_view->installEventFilter(this);
    m_matches->setObjectName("matches");
    m_matches->setWordWrap(false);
    m_fold->setObjectName("fold");
    m_fold->setToolTip(tr("Show layers or experts that are alike as one row"));
    m_fold->setChecked(isLarge);
    m_legend->setRoles(document.analysis().roles);
    m_view->setTree(document.tree(), isLarge);
    m_views->addWidget(m_view);
    addContextActions();

    auto* top = new QVBoxLayout;
    top->setContentsMargins(QMargins(4, 3, 4, 1) * pageMargin() / 6);
    top->setSpacing(4);
    top->addLayout(paneButton ? rowOf({m_filter, m_matches, makeModes(), m_fold, paneButton})
                              : rowOf({m_filter, m_matches, m_fold}));
    top->addWidget(m_legend);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(m_views, 1);
    m_matches->hide();
    m_fold->setVisible(paneButton != nullptr);
    setFocusProxy(m_filter);

    m_debounce.setSingleShot(true);
    m_debounce.setInterval(isLarge ? 80 : 0);
    connect(&m_debounce, &QTimer::timeout, this, &TensorPane::applyFilter);
    connect(m_filter, &QLineEdit::textChanged, &m_debounce, qOverload<>(&QTimer::start));
    connect(m_legend, &RoleLegend::choiceChanged, this, &TensorPane::applyFilter);
    connect(m_fold, &QCheckBox::clicked, this, &TensorPane::applyFilter);
    connect(m_view, &TensorView::currentNodeChanged, &document, &Document::selectNode);
    connect(&document, &Document::fieldSelected, this, &TensorPane::highlightProof);
}

QWidget* TensorPane::makeModes()
{
    auto* modes = new Segments({tr("Tree"), tr("List"), tr("Statistics")}, u"tensorMode"_s);
    m_modes = &modes->group();
    connect(m_modes, &QButtonGroup::idToggled, this, [this](int mode, bool isOn) {
        if (!isOn)
            return;
        if (mode == Figures && !m_statistics)
            m_views->addWidget(m_statistics = new StatisticsView(m_document));
        m_views->setCurrentIndex(mode == Figures);
        m_fold->setEnabled(mode == Tree);
        applyFilter();
    });
    return modes;
}

void TensorPane::addContextActions()
{
    m_view->addAction(tr("&Expand All Below"), this,
                      [this] { m_view->expandRecursively(m_view->currentIndex().siblingAtColumn(0), 2); });
    m_view->addAction(tr("Show It in Every &Layer"), this, [this] {
        const QString path = shown(m_document.tree()->node(m_document.selectedNode()).path);
        m_filter->setText(QString(path).replace(QRegularExpression(uR"((?<=\.|^)\d+(?=\.|$))"_s), u"*"_s));
    });
    const auto inspect = [this] { emit m_document.requested(Request::InspectValues); };
    m_view->addAction(tr("&Inspect Values…"), this, inspect);
    connect(m_view, &QTreeView::activated, this, inspect);
}

void TensorPane::showEvent(QShowEvent* event)
{
    // The other page's tree may have moved the selection.
    if (const QModelIndex index = m_view->tensors().indexOf(m_document.selectedNode()); index.isValid())
        m_view->setCurrentIndex(index);
    QWidget::showEvent(event);
}

void TensorPane::focusFilter()
{
    m_filter->setFocus(Qt::ShortcutFocusReason);
    m_filter->selectAll();
}

bool TensorPane::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape && (!m_filter->text().isEmpty() || m_legend->chosen().any())) {
        clearFilter();
        return true;
    }
    if (watched == m_filter && (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        if (m_debounce.isActive())
            applyFilter();
        if (!m_view->isVisible())
            return focusNextChild();
        m_view->setFocus();
        QModelIndex first = m_view->model()->index(0, 0);
        while (!m_view->tensors().options().filter.isEmpty() && m_view->model()->hasChildren(first) && first.isValid())
            first = m_view->model()->index(0, 0, first);
        m_view->setCurrentIndex(first);
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void TensorPane::applyFilter()
{
    m_debounce.stop();
    TensorModel& model = m_view->tensors();
    TreeOptions options = model.options();
    const auto filter =
        TensorFilter::parse(m_filter->text().toStdString(), m_document.analysis().checkpoint.files, m_legend->chosen());
    m_view->setProblem(filter ? QString() : translated(filter.error()));
    options.filter = filter.value_or(TensorFilter::ofNothing());
    options.isFlat = m_modes && m_modes->checkedId() == List;
    if (m_statistics)
        m_statistics->setFilter(options.filter);
    options.foldsRepeats = m_fold->isChecked();
    model.setOptions(options);
    m_matches->setText(tr("%L1 of %L2").arg(model.shownTensors()).arg(m_document.tree()->tensors().size()));
    m_matches->setVisible(!options.filter.isEmpty());
}

void TensorPane::clearFilter()
{
    m_filter->clear();
    m_legend->clearChoice();
    applyFilter();
}

void TensorPane::highlightProof()
{
    const Field* field = findField(m_document.resolution().fields, m_document.selectedField());
    const std::vector<NodeId> nodes = field ? nodesOf(m_document, field->withoutConfig.tensors) : std::vector<NodeId>();
    m_view->tensors().setHighlighted(nodes);
    if (!nodes.empty() && isVisible())
        m_view->uncover(nodes.front());
    m_view->viewport()->update();
}

void TensorPane::reveal(const std::vector<std::string>& names)
{
    const std::vector<NodeId> nodes = nodesOf(m_document, names);
    if (nodes.empty())
        return;
    if (m_modes && m_modes->checkedId() == Figures)
        m_modes->button(Tree)->setChecked(true);
    const auto isHidden = [&] { return !m_view->tensors().indexOf(nodes.front()).isValid(); };
    if (isHidden())
        clearFilter();
    if (isHidden()) {
        m_fold->setChecked(false);
        applyFilter();
    }
    m_view->reveal(nodes);
    m_view->setFocus();
}

} // namespace sw
