#include "widgets/values/tensorvalues.h"

#include "core/checkpoint/tensor.h"
#include "core/checkpoint/tensorstore.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

TensorValues::TensorValues(const Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    connect(&document, &Document::tensorSelected, this, &TensorValues::restart);
    connect(&document, &Document::changed, this, &TensorValues::followTaps);
}

std::size_t TensorValues::selectedIndex() const
{
    return m_document.selectedTensor() - m_document.analysis().checkpoint.tensors.data();
}

template <typename Value>
bool TensorValues::accept(const Result<Value>& result)
{
    if (!result) {
        m_state.problem = result.error();
        emit changed();
    }
    return result.has_value();
}

void TensorValues::restart()
{
    m_runner.cancel();
    m_state = {};
    m_taps.clear();
    if (const Tensor* tensor = m_document.selectedTensor()) {
        const auto analysis = m_document.snapshot().analysis;
        m_taps = tapsOf(*analysis, m_document.resolution(), selectedIndex());
        if (const auto reader = TensorReader::of(analysis, selectedIndex()); accept(reader)) {
            m_state.reader = *reader;
            // The histogram needs the range first, so the values are read twice.
            m_state.transfer = transferNotice(analysis->checkpoint, 2 * tensor->bytes());
            if (!m_state.transfer)
                return readAll();
        }
    }
    emit changed();
}

void TensorValues::followTaps()
{
    if (!m_document.selectedTensor())
        return;
    std::vector<Json> taps = tapsOf(m_document.analysis(), m_document.resolution(), selectedIndex());
    if (taps != m_taps) {
        m_taps = std::move(taps);
        emit changed();
    }
}

void TensorValues::readAll()
{
    m_state.transfer.reset();
    m_runner.start([analysis = m_document.snapshot().analysis, index = selectedIndex()](
                       const Job& job) { return readStatistics(analysis->checkpoint, index, job); },
                   [this](const Result<Statistics>& statistics) {
                       if (!accept(statistics))
                           return;
                       m_state.statistics = *statistics;
                       readDetail();
                   });
    emit changed();
}

void TensorValues::readDetail()
{
    m_runner.start([reader = m_state.reader, statistics = *m_state.statistics,
                    blocks = m_taps.size()](const Job& job) { return inspect(*reader, statistics, blocks, job); },
                   [this](Result<Inspection> inspection) {
                       if (!accept(inspection))
                           return;
                       m_state.inspection = std::make_shared<const Inspection>(std::move(*inspection));
                       emit changed();
                   });
    emit changed();
}

QString TensorValues::describe() const
{
    if (m_state.problem)
        return translated(*m_state.problem);
    if (m_state.transfer)
        return translated(*m_state.transfer);
    if (!m_state.statistics)
        return m_document.selectedTensor() ? tr("Reading the values…") : tr("Select a tensor to see its values.");
    const Statistics& values = *m_state.statistics;
    const QString counts =
        tr("NaN %L1 · inf %L2 · zeros %L3").arg(values.nans).arg(values.infinities).arg(values.zeros);
    if (values.finite == 0)
        return tr("No finite values") + u'\n' + counts;
    const auto number = [](double value) { return shown(formatNumber(value)); };
    const QString range =
        m_state.reader->tensor().dtype == DType::C64 ? tr("magnitudes %1 to %2") : tr("min %1 · max %2");
    return range.arg(number(values.min), number(values.max)) + u'\n' +
           tr("mean %1 · std %2").arg(number(static_cast<double>(values.mean)), number(values.deviation())) + u'\n' +
           counts;
}

} // namespace sw
