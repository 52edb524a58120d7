#include "widgets/checks/remedies.h"

#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

std::vector<Remedy> remediesFor(const Finding& finding, Document& document)
{
    std::vector<Remedy> remedies;
    const auto offerRequest = [&](bool applies, const QString& label, Request request) {
        if (applies)
            remedies.push_back({label, [&document, request] { emit document.requested(request); },
                                request == Request::UseMeasuredValues});
    };
    const auto* asked = finding.offers<action::AskForValue>();
    if (finding.hasFix())
        remedies.push_back({Document::tr("Fix"), [&document, finding] { document.applyFix(finding); }, true});
    offerRequest(finding.code == Code::NoConfig || finding.code == Code::RepairPending, Document::tr("Export…"),
                 Request::Export);
    offerRequest(finding.offers<action::MakeBundle>(), Document::tr("Export a folder…"), Request::ExportBundle);
    offerRequest(asked && asked->targetHelps && !document.choices().target, Document::tr("Name the target"),
                 Request::ChooseTarget);
    offerRequest(finding.offers<action::RebuildIndex>(), Document::tr("Rebuild the index…"), Request::RebuildIndex);
    offerRequest(finding.offers<action::StripPrefix>(), Document::tr("Copy without the wrappers…"),
                 Request::StripPrefix);
    offerRequest(finding.offers<action::UseMeasuredValues>(), Document::tr("Use the measured values"),
                 Request::UseMeasuredValues);
    if (finding.offers<action::NameCheckpoint>())
        remedies.push_back(
            {Document::tr("Say which it is"), [&document] { emit document.pageRequested(Page::Config); }});
    if (const auto* choose = finding.offers<action::ChooseEngine>()) {
        const Engine* engine = findEngine(choose->name);
        remedies.push_back({Document::tr("Use %1").arg(shown(engine->title)),
                            [&document, engine] {
                                document.change(Document::tr("Choose the engine"),
                                                [&](Choices& choices) { choices.engine = engine; });
                            },
                            true});
    }
    if (finding.offers<action::OpenOtherWeights>()) {
        constexpr std::size_t kMostOffered = 5;
        const Checkpoint& checkpoint = document.analysis().checkpoint;
        for (const std::string& name :
             std::span(checkpoint.others).first(std::min(checkpoint.others.size(), kMostOffered))) {
            const QString path = QString::fromStdString((checkpoint.folder / name).text());
            remedies.push_back(
                {Document::tr("Open %1").arg(shown(name)), [&document, path] { emit document.openRequested(path); }});
        }
    }
    if (findField(document.resolution().fields, finding.field))
        remedies.push_back(
            {Document::tr("Show field"), [&document, key = finding.field] { emit document.editorRequested(key); }});
    if (document.analysis().checkpoint.find(finding.tensor))
        remedies.push_back({Document::tr("Show tensor"),
                            [&document, name = finding.tensor] { emit document.revealRequested({name}); }});
    return remedies;
}

} // namespace sw
