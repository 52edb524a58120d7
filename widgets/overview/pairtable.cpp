#include "widgets/overview/pairtable.h"

#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

PairTable::PairTable(Document& document) : RichView([this](RichView&) { return compose(); }), m_document(document)
{
    setObjectName("pair");
    setAccessibleName(tr("Drafter and target"));
    blendIn();
    connect(&document, &Document::changed, this, &RichView::refresh);
    refresh();
}

QString PairTable::compose()
{
    const auto request = [this](Request what) { return [this, what] { emit m_document.requested(what); }; };
    const Target* target = m_document.knownTarget();
    if (!target)
        return coloured(tr("No target is named yet."), colours().muted()) + u' ' +
               link(tr("Choose the target"), request(Request::ChooseTarget));
    const auto row = [](const QString& name, const QString& own, const QString& other, const QString& remark) {
        return u"<tr><td style=\"white-space:pre\">%1    </td><td align=\"right\" style=\"white-space:pre\">%2    </td>"
               "<td align=\"right\" style=\"white-space:pre\">%3    </td><td>%4</td></tr>"_s.arg(name, own, other,
                                                                                                 remark);
    };
    QString rows = row({}, coloured(tr("Drafter"), colours().muted()), coloured(tr("Target"), colours().muted()), {});
    for (const char* key : {"hidden_size", "vocab_size", "num_hidden_layers", "num_attention_heads",
                            "num_key_value_heads", "head_dim", "rope_theta", "max_position_embeddings"}) {
        const Field* field = findField(m_document.resolution().fields, key);
        const auto cell = [&](const Json& value) { return value.is_null() ? u"–"_s : escaped(shownValue(key, value)); };
        const bool isGuess = field && field->effective.origin == Origin::Guess;
        if (field)
            rows += row(u"<code>%1</code>"_s.arg(shown(key)), cell(field->effective.value),
                        cell(valueAt(target->values, key)),
                        isGuess ? coloured(tr("the drafter's is a guess"),
                                           colours().ink(field->matters() ? Alert::NeedsYou : Alert::None))
                                : QString());
    }
    return paragraph(escaped(shown(target->title())) + u" &nbsp;"_s +
                     link(tr("Open it in a tab"), request(Request::OpenTarget))) +
           u"<table cellspacing=\"0\" cellpadding=\"1\">%1</table>"_s.arg(rows);
}

} // namespace sw
