#include "widgets/tensors/tensorpane.h"

#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/tensors/rolelegend.h"
#include "widgets/tensors/tensorview.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLineEdit>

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
        clear->setIcon(crossIcon(Colours(edit.palette()).muted()));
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

TensorPane::TensorPane(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_filter(new QLineEdit), m_matches(makeHint()),
      m_fold(new QCheckBox(tr("Fold repeats"))), m_legend(new RoleLegend), m_view(new TensorView)
{
    m_filter->setObjectName("filter");
    m_filter->setAccessibleName(tr("Filter tensors"));
    m_filter->setPlaceholderText(
        tr("Filter by name (%1)").arg(QKeySequence(QKeySequence::Find).toString(QKeySequence::NativeText)));
    addClearButton(*m_filter, tr("Clear the filter"));
    m_filter->installEventFilter(this);
    m_view->installEventFilter(this);
    m_matches->setObjectName("matches");
    m_matches->setWordWrap(false);
    m_fold->setObjectName("fold");
    m_fold->setToolTip(tr("Show layers or experts that are alike as one row"));

    auto* top = new QHBoxLayout;
    top->setSpacing(6);
    top->addWidget(m_filter, 1);
    top->addWidget(m_matches);
    top->addWidget(m_fold);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(2);
    layout->addLayout(top);
    layout->addWidget(m_legend);
    layout->addWidget(m_view, 1);

    m_debounce.setSingleShot(true);
    connect(&m_debounce, &QTimer::timeout, this, &TensorPane::applyFilter);
    connect(m_filter, &QLineEdit::textChanged, &m_debounce, qOverload<>(&QTimer::start));
    connect(m_legend, &RoleLegend::choiceChanged, this, &TensorPane::applyFilter);
    connect(m_fold, &QCheckBox::clicked, this, &TensorPane::applyFilter);
    connect(m_view, &TensorView::currentNodeChanged, &document, &Document::selectNode);
    connect(&document, &Document::opened, this, &TensorPane::showDocument);
    connect(&document, &Document::fieldSelected, this, &TensorPane::highlightProof);
    connect(&document, &Document::revealRequested, this, &TensorPane::reveal);
}

void TensorPane::focusFilter()
{
    m_filter->setFocus(Qt::ShortcutFocusReason);
    m_filter->selectAll();
}

bool TensorPane::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Escape) {
        clearFilter();
        return true;
    }
    if (watched == m_filter && (key == Qt::Key_Down || key == Qt::Key_Return || key == Qt::Key_Enter)) {
        if (m_debounce.isActive())
            applyFilter();
        m_view->setFocus();
        QModelIndex first = m_view->model()->index(0, 0);
        while (!m_view->tensors().options().filter.isEmpty() && m_view->model()->hasChildren(first) && first.isValid())
            first = m_view->model()->index(0, 0, first);
        m_view->setCurrentIndex(first);
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

void TensorPane::showDocument()
{
    const auto roles = m_document.isOpen() ? std::span(m_document.analysis().roles) : std::span<const Role>();
    const bool isLarge = roles.size() >= kLargeModel;
    m_filter->clear();
    m_debounce.stop();
    m_debounce.setInterval(isLarge ? 80 : 0);
    m_matches->hide();
    m_legend->setRoles(roles);
    QWidget* previous = m_fold;
    for (QWidget* button : m_legend->findChildren<QWidget*>(Qt::FindDirectChildrenOnly))
        setTabOrder(std::exchange(previous, button), button);
    m_fold->setChecked(isLarge);
    m_view->setTree(m_document.tree(), isLarge);
}

void TensorPane::applyFilter()
{
    m_debounce.stop();
    if (!m_document.isOpen())
        return;
    TensorModel& model = m_view->tensors();
    TreeOptions options = model.options();
    options.filter = TensorFilter(m_filter->text().toStdString(), m_legend->chosen());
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
    m_view->tensors().setHighlighted(field ? nodesOf(m_document, field->withoutConfig.tensors) : std::vector<NodeId>());
    m_view->viewport()->update();
}

void TensorPane::reveal(const std::vector<std::string>& names)
{
    const std::vector<NodeId> nodes = nodesOf(m_document, names);
    if (nodes.empty())
        return;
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
