#include "widgets/config/inferredview.h"

#include "widgets/common/labels.h"
#include "widgets/document/document.h"

#include <QEvent>
#include <QHeaderView>

namespace sw {

InferredView::InferredView(Document& document, QWidget* parent)
    : CopyableTreeView(parent), m_document(document), m_model(document)
{
    setObjectName("inferred");
    setAccessibleName(tr("Inferred config"));
    setRootIsDecorated(false);
    setAlternatingRowColors(true);
    setModel(&m_model);
    header()->setStretchLastSection(false);

    connect(&m_model, &InferredModel::modelReset, this, [this] {
        m_keyWidth = sizeHintForColumn(InferredModel::KeyColumn) + 4;
        m_originWidth = std::max(sizeHintForColumn(InferredModel::OriginColumn), charactersWide(*this, 9));
        sizeColumns();
    });
    connect(&m_model, &InferredModel::modelReset, this, &InferredView::followSelection);
    connect(&document, &Document::changed, this, [this] {
        if (isColumnHidden(InferredModel::ConfigColumn) == (m_document.context().config() != nullptr))
            sizeColumns();
    });
    connect(&document, &Document::fieldSelected, this, &InferredView::followSelection);
    connect(this, &QTreeView::activated, this,
            [this](const QModelIndex& index) { emit m_document.editorRequested(m_model.keyAt(index.row())); });
}

void InferredView::sizeColumns()
{
    const bool hasConfig = m_document.context().config() != nullptr;
    setColumnHidden(InferredModel::ConfigColumn, !hasConfig);
    const int room = viewport()->width() - m_originWidth;
    const int key = std::min(m_keyWidth, room * (hasConfig ? 48 : 60) / 100);
    const int value = (room - key) / (hasConfig ? 2 : 1);
    setColumnWidth(InferredModel::KeyColumn, key);
    setColumnWidth(InferredModel::ValueColumn, value);
    setColumnWidth(InferredModel::OriginColumn, m_originWidth);
    setColumnWidth(InferredModel::ConfigColumn, value);
}

void InferredView::followSelection()
{
    const QModelIndex index = m_model.indexOf(m_document.selectedField());
    if (index.row() != currentIndex().row())
        setCurrentIndex(index);
}

void InferredView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    CopyableTreeView::currentChanged(current, previous);
    if (current.isValid())
        m_document.selectField(m_model.keyAt(current.row()));
}

void InferredView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_model.setPalette(palette());
    CopyableTreeView::changeEvent(event);
}

void InferredView::resizeEvent(QResizeEvent* event)
{
    CopyableTreeView::resizeEvent(event);
    sizeColumns();
}

} // namespace sw
