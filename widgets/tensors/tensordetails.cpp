#include "widgets/tensors/tensordetails.h"

#include "widgets/common/words.h"
#include "widgets/document/document.h"

#include <QLocale>

namespace sw {

TensorDetails::TensorDetails(const Document& document, QWidget* parent)
    : RichView([this](RichView&) { return compose(); }, parent), m_document(document)
{
    setObjectName("tensorDetails");
    setAccessibleName(tr("Selected tensor"));
    connect(&document, &Document::tensorSelected, this, &RichView::refresh);
}

QString TensorDetails::compose() const
{
    const Tensor* tensor = m_document.selectedTensor();
    if (!tensor)
        return coloured(tr("Select a tensor to see what its shape means."), colours().muted());
    const Analysis& analysis = m_document.analysis();
    const std::size_t index = tensor - analysis.checkpoint.tensors.data();
    const Role role = analysis.roles[index];
    const WeightFile& file = analysis.checkpoint.files[tensor->file];
    const QString sizes = tr("%1 %2 · %L3 parameters · %L4 bytes")
                              .arg(shown(dtypeName(tensor->dtype)), translated(shapeText(tensor->shape)))
                              .arg(analysis.weights.parameters()[index])
                              .arg(tensor->bytes());
    const QString place = tr("From byte %1 of %2").arg(QLocale().toString(qulonglong{tensor->begin}), shown(file.name));
    return paragraph(u"<b>%1</b> &nbsp;%2"_s.arg(escaped(shown(tensor->name)),
                                                 coloured(escaped(roleLabel(role)), colours().role(role)))) +
           paragraph(escaped(analysis.explain(*tensor, m_document.resolution()))) +
           paragraph(coloured(escaped(sizes) + u"<br>"_s + escaped(place), colours().muted()));
}

} // namespace sw
