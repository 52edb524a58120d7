#include "widgets/config/whyview.h"

#include "core/inference/fields/fieldvalue.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

WhyView::WhyView(Document& document, QWidget* parent)
    : RichView([this](RichView&) { return compose(); }, parent), m_document(document)
{
    setObjectName("why");
    setAccessibleName(tr("Why"));
    connect(&document, &Document::changed, this, &RichView::refresh);
    connect(&document, &Document::fieldSelected, this, &RichView::refresh);
}

QString WhyView::compose()
{
    const Field* field = findField(m_document.resolution().fields, m_document.selectedField());
    if (!field)
        return composeIntroduction();
    QString html = paragraph(u"<b>%1</b>"_s.arg(escaped(shown(field->key())))) + composeClaim(field->effective);
    if (field->effective.origin == Origin::Edited && field->beforeEdit.origin != field->withoutConfig.origin)
        html += composeClaim(field->beforeEdit);
    if (field->effective.origin != field->withoutConfig.origin && field->withoutConfig.isKnown())
        html += composeClaim(field->withoutConfig);
    html += paragraph(composeActions(*field));
    if (!field->spec->risk.empty())
        html += paragraph(coloured(escaped(field->spec->risk), colours().muted()));
    return html;
}

QString WhyView::composeIntroduction() const
{
    if (!m_document.isOpen())
        return {};

    QString html = paragraph(coloured(tr("Select a field to see how its value is known."), colours().muted()));
    for (const OriginInfo& row : std::vector(origins().rbegin(), origins().rend()))
        html += paragraph(
            u"<b>%1</b> %2"_s.arg(coloured(escaped(row.label), colours().origin(row.origin)), escaped(row.meaning)));
    return html;
}

QString WhyView::composeClaim(const Claim& claim) const
{
    const QString value = claim.isKnown() ? escaped(shown(summariseValue(claim.value))) + u" · "_s : QString();
    return paragraph(u"%1<b>%2</b> %3"_s.arg(
        value, coloured(escaped(originInfo(claim.origin).label), colours().origin(claim.origin)),
        escaped(claim.evidence)));
}

QString WhyView::composeActions(const Field& field)
{
    QStringList links;
    if (const auto& tensors = field.withoutConfig.tensors; !tensors.empty())
        links.append(link(tr("Show tensors (%L1)").arg(tensors.size()),
                          [this, tensors] { emit m_document.revealRequested(tensors); }));
    const auto offer = [&](const QString& label, const Json& value) {
        links.append(link(label, [this, key = field.key(), text = formatValue(value)] {
            m_document.endEditing();
            m_document.setField(key, text);
            m_document.endEditing();
        }));
    };
    if (field.effective.origin == Origin::Guess)
        offer(tr("Confirm"), field.effective.value);
    for (const Json& alternative : field.beforeEdit.alternatives) {
        if (alternative != field.effective.value)
            offer(tr("Use %1").arg(shown(summariseValue(alternative))), alternative);
    }
    return links.join(u" &nbsp;·&nbsp; "_s);
}

} // namespace sw
