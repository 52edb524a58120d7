#include "widgets/values/valuetable.h"

#include "widgets/common/copyabletreeview.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/values/tensorvalues.h"

#include <QBoxLayout>
#include <QDoubleSpinBox>
#include <QHeaderView>

namespace sw {

/// The first column holds the number of the row.
class ValueTable::Model final : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setWindow(const Region& region, std::vector<std::string> texts)
    {
        beginResetModel();
        m_region = region;
        m_texts = std::move(texts);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_region.rows);
    }

    int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() || m_texts.empty() ? 0 : static_cast<int>(m_region.columns) + 1;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return QVariant::fromValue(Qt::AlignRight | Qt::AlignVCenter);
        if (role == Qt::ForegroundRole && index.column() == 0)
            return Colours(QPalette()).muted();
        if (role != Qt::DisplayRole)
            return {};
        return index.column() == 0 ? QString::number(m_region.row + index.row())
                                   : shown(m_texts[index.row() * m_region.columns + index.column() - 1]);
    }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override
    {
        if (role != Qt::DisplayRole)
            return {};
        return section == 0 ? ValueTable::tr("Row") : QString::number(m_region.column + section - 1);
    }

private:
    Region m_region;
    std::vector<std::string> m_texts;
};

ValueTable::ValueTable(const TensorValues& values, QWidget* parent)
    : QWidget(parent), m_values(values), m_row(new QDoubleSpinBox), m_column(new QDoubleSpinBox),
      m_remark(new ElidedLabel), m_view(new CopyableTreeView), m_model(new Model(this))
{
    auto* top = new QHBoxLayout;
    const auto addBox = [&](QDoubleSpinBox* box, const char* name, const QString& text) {
        auto* label = new QLabel(text);
        label->setBuddy(box);
        box->setObjectName(name);
        box->setDecimals(0);
        box->setKeyboardTracking(false);
        box->setMinimumWidth(charactersWide(*this, 12));
        connect(box, &QDoubleSpinBox::valueChanged, this, &ValueTable::read);
        top->addWidget(label);
        top->addWidget(box);
    };
    addBox(m_row, "firstRow", tr("Values from &row"));
    addBox(m_column, "firstColumn", tr("c&olumn"));
    top->addWidget(m_remark, 1);
    m_view->setObjectName("valueTable");
    m_view->setAccessibleName(tr("Values"));
    m_view->setModel(m_model);
    m_view->setRootIsDecorated(false);
    m_view->header()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setMinimumSectionSize(charactersWide(*this, 8));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addWidget(m_view);
    connect(&values, &TensorValues::changed, this, &ValueTable::follow);
    setEnabled(false);
    follow();
}

void ValueTable::follow()
{
    if (std::exchange(m_reader, m_values.state().reader) == m_values.state().reader)
        return;
    const MatrixSize size = m_reader ? m_reader->size() : MatrixSize();
    for (const auto& [box, count] : {std::pair(m_row, size.rows), std::pair(m_column, size.columns)}) {
        const QSignalBlocker quiet(box);
        box->setMaximum(std::max(static_cast<double>(count) - 1, 0.0));
    }
    setEnabled(size.rows > 0);
    m_model->setWindow({}, {});
    goTo(0, 0);
}

void ValueTable::goTo(quint64 row, quint64 column)
{
    for (const auto& [box, first] : {std::pair(m_row, row), std::pair(m_column, column)}) {
        const QSignalBlocker quiet(box);
        box->setValue(static_cast<double>(first));
    }
    read();
}

void ValueTable::read()
{
    constexpr std::uint64_t kSide = 32;
    m_runner.cancel();
    m_remark->clear();
    if (!m_reader || m_reader->size().rows == 0)
        return;
    const Tensor& tensor = m_reader->tensor();
    const MatrixSize size = m_reader->size();
    const auto row = static_cast<std::uint64_t>(m_row->value());
    const auto column = static_cast<std::uint64_t>(m_column->value());
    const Region region{row, column, std::min(kSide, size.rows - row), std::min(kSide, size.columns - column)};
    const QString place = shown(formatPosition(tensor.shape, row * size.columns + column));
    m_remark->setText(tensor.dtype == DType::F4
                          ? tr("That is element %1, if the low nibble comes first, as in PyTorch.").arg(place)
                          : tr("That is element %1. A click on the map also moves here.").arg(place));
    m_runner.start([reader = m_reader, region](const Job& job) { return readWindow(*reader, region, job); },
                   [this, region](Result<std::vector<std::string>> texts) {
                       if (!texts)
                           m_remark->setText(translated(texts.error()));
                       m_model->setWindow(texts ? region : Region(),
                                          std::move(texts).value_or(std::vector<std::string>()));
                       m_view->header()->resizeSections(QHeaderView::ResizeToContents);
                   });
}

} // namespace sw
