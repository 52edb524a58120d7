#include "widgets/config/fieldinspector.h"

#include "core/base/strings.h"
#include "core/evidence/acceptance/measuring.h"
#include "core/inference/advice.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/requests.h"

namespace sw {

FieldInspector::FieldInspector(Document& document)
    : RichView([this](RichView&) { return compose(); }), m_document(document)
{
    setObjectName("why");
    setAccessibleName(tr("Inspector"));
    this->document()->setDocumentMargin(pageMargin());
    connect(&document, &Document::changed, this, &RichView::refresh);
    connect(&document, &Document::fieldSelected, this, &RichView::refresh);
    refresh();
}

QString FieldInspector::compose()
{
    const Field* field = findField(m_document.resolution().fields, m_document.selectedField());
    if (!field)
        return composeIntroduction();
    const Text meaning = meaningOf(*field).empty() && field->spec->label.english() != field->key() ? field->spec->label
                                                                                                   : meaningOf(*field);
    const Finding* fault = faultOf(*field, m_document.resolution());
    return paragraph(u"<b><code>%1</code></b>"_s.arg(escaped(shown(field->key())))) + paragraph(escaped(meaning)) +
           section(tr("What is wrong"), fault ? escaped(translated(*fault)) : QString()) +
           section(tr("Why this value"), composeReasons(*field)) +
           section(tr("Other values"), composeAlternatives(*field)) +
           section(tr("If it is wrong"), escaped(field->spec->risk)) +
           section(tr("How to be sure"), composeAdvice(*field)) + section(tr("Good to know"), escaped(field->remark));
}

QString FieldInspector::composeIntroduction() const
{
    QString html =
        paragraph(coloured(tr("Select a field to see how its value is known, or a tensor to see what its shape means."),
                           colours().muted()));
    for (const OriginInfo& row : std::vector(origins().rbegin(), origins().rend()))
        html += section(translated(row.label), escaped(row.meaning));
    return html;
}

QString FieldInspector::composeReasons(const Field& field)
{
    QStringList reasons;
    std::optional<Origin> last;
    for (const Claim* claim : {&field.effective, &field.beforeEdit, &field.withoutConfig}) {
        if (std::exchange(last, claim->origin) == claim->origin || (!claim->isKnown() && claim != &field.effective))
            continue;
        const QString value =
            claim->isKnown() ? u"<code>%1</code>, "_s.arg(escaped(shownValue(field.key(), claim->value))) : QString();
        reasons.append(u"%1<b>%2</b>. %3"_s.arg(
            value, coloured(escaped(originInfo(claim->origin).label), colours().origin(claim->origin)),
            escaped(claim->evidence)));
    }
    if (const auto& tensors = field.withoutConfig.tensors; !tensors.empty())
        reasons.append(link(tr("Show tensors (%L1)").arg(tensors.size()),
                            [this, tensors] { emit m_document.revealRequested(tensors); }));
    return reasons.join(u"<br>"_s);
}

QString FieldInspector::composeAlternatives(const Field& field)
{
    constexpr qsizetype kMostOffered = 8;
    QStringList links;
    for (const Json& other : field.beforeEdit.alternatives) {
        if (other != field.effective.value)
            links.append(link(tr("Use %1").arg(shownValue(field.key(), other)),
                              [this, key = field.key(), other] { m_document.chooseValue(key, other); }));
    }
    return links.mid(0, kMostOffered).join(u"<br>"_s) +
           (links.size() > kMostOffered ? u"<br>"_s + tr("and %L1 more").arg(links.size() - kMostOffered) : QString());
}

QString FieldInspector::composeAdvice(const Field& field)
{
    if (field.effective.origin > Origin::Guess || !field.matters() || !field.isRelevant())
        return {};
    QStringList ways;
    if (wantsTarget(m_document.analysis(), m_document.context(), m_document.resolution()))
        ways.append(link(tr("Name the target."), [this] { emit m_document.requested(Request::ChooseTarget); }));
    if (Measuring::covers(m_document.analysis().identity()) && isAmong(field.key(), setting::kSearchable) &&
        !m_document.usesMeasuredValues())
        ways.append(link(tr("Measure it."), [this] { emit m_document.pageRequested(Page::Measure); }));
    ways.append(link(tr("Ask whoever trained it."), [this] { emit m_document.requested(Request::CopyQuestions); }) +
                u' ' + escaped(whereTrainersKeep(field)));
    return ways.join(u"<br>"_s);
}

} // namespace sw
