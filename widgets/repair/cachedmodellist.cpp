#include "widgets/repair/cachedmodellist.h"

#include "core/base/numbers.h"
#include "core/formats/format.h"
#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QTreeWidget>
#include <QTreeWidgetItem>

namespace sw {

CachedModelList::CachedModelList(Location cache, QWidget* parent)
    : QWidget(parent), m_cache(std::move(cache)), m_heading(makeHeading(tr("In your Hugging Face cache"))),
      m_list(new QTreeWidget)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_heading);
    layout->addWidget(m_list);
    m_list->setObjectName("cachedModels");
    m_list->setAccessibleName(m_heading->text());
    m_list->setColumnCount(2);
    m_list->setHeaderHidden(true);
    m_list->setRootIsDecorated(false);
    m_list->setUniformRowHeights(true);
    m_list->setAllColumnsShowFocus(true);
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_list->setColumnWidth(1, charactersWide(*this, 12));
    styleAsLinks(*m_list);
    for (const auto signal : {&QTreeWidget::itemActivated, &QTreeWidget::itemClicked})
        connect(m_list, signal, this,
                [this](const QTreeWidgetItem* item) { emit openRequested(item->data(0, Qt::UserRole).toString()); });
    present({});
}

void CachedModelList::showEvent(QShowEvent* event)
{
    // The cache may be on a slow network disk.
    m_tasks.start(
        [cache = m_cache](const Job& job) -> Result<std::vector<CachedModel>> {
            return cachedModels(cache, isWeightFileName, job);
        },
        [this](const Result<std::vector<CachedModel>>& models) {
            present(models.value_or(std::vector<CachedModel>()));
        });
    QWidget::showEvent(event);
}

void CachedModelList::present(const std::vector<CachedModel>& models)
{
    constexpr int kVisibleRows = 4;
    const int rowHeight = fontMetrics().height() + 8;
    m_list->clear();
    for (const CachedModel& model : models) {
        const QString path = QString::fromStdString(model.folder.text());
        auto* item = new QTreeWidgetItem(m_list, {shown(model.name), shown(formatBytes(model.bytes))});
        item->setData(0, Qt::UserRole, path);
        item->setToolTip(0, plainTooltip(path));
        item->setSizeHint(0, {0, rowHeight});
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    const int rows = std::min(m_list->topLevelItemCount(), kVisibleRows);
    m_list->setFixedHeight(rows * rowHeight + 2 * m_list->frameWidth());
    m_list->setVisible(rows > 0);
    m_heading->setVisible(rows > 0);
}

} // namespace sw
