#include "core/inference/advice.h"
#include "core/output/exportcommand.h"
#include "core/output/repairs.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/words.h"
#include "widgets/export/exportdialog.h"
#include "widgets/remote/pathpicker.h"
#include "widgets/shell/documenttab.h"
#include "widgets/shell/pagebar.h"
#include "widgets/shell/preferences.h"
#include "widgets/shell/targetbox.h"
#include "widgets/shell/workspace.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QGuiApplication>
#include <QUrl>

namespace sw {

bool DocumentTab::isOnlyConverted() const
{
    return UnwrappedCopy::standsInForBundle(m_document.analysis(), m_document.resolution());
}

bool DocumentTab::canMeet(Request request) const
{
    if (!m_document.isOpen())
        return false;
    const Analysis& analysis = m_document.analysis();
    const bool hasFields = !m_document.resolution().fields.empty();
    const bool hasWeights = !analysis.checkpoint.folder.traits().hasOnlyHeaders;
    switch (request) {
    case Request::Reload:
    case Request::Filter: return true;
    case Request::Export:
    case Request::CopyConfig:
    case Request::ShowConfig:
    case Request::CopyCliCommand:
    case Request::AuditConfig:
    case Request::AuditRemoteConfig: return hasFields;
    case Request::ExportBundle:
        return (hasFields && hasWeights && !analysis.checkpoint.conversion) || isOnlyConverted();
    case Request::ResetAll: return !m_document.choices().edits.empty();
    case Request::FixAll: return m_document.hasFixes();
    case Request::CopyQuestions: return !m_document.resolution().needs.empty();
    case Request::InspectValues:
    case Request::InspectExtreme: return hasWeights && m_document.selectedTensor();
    case Request::Verify: return hasWeights;
    case Request::IgnoreConfig: return m_document.context().config() || m_document.context().configProblem();
    case Request::OpenTarget: return m_document.knownTarget() && canMeet(Request::ChooseTarget);
    case Request::RebuildIndex: return RepairDialog::applies(RepairDialog::Repair::Index, analysis);
    case Request::StripPrefix: return RepairDialog::applies(RepairDialog::Repair::Prefix, analysis);
    case Request::Search: return m_measurements.canSearch();
    case Request::UseMeasuredValues: return m_measurements.hasOffer();
    case Request::UseTemplate:
    case Request::ChooseTarget:
    case Request::TargetFromConfig:
    case Request::TargetFromFolder:
    case Request::TargetFromHost:
    case Request::TargetFromHub: break;
    }
    return hasFields && analysis.identity().isDrafter;
}

void DocumentTab::meet(Request request)
{
    using enum Prompts::PathKind;
    if (!canMeet(request))
        return;
    const ExportSource source = m_document.snapshot().source();
    switch (request) {
    case Request::Reload:
        // The pages are made anew, and their work ends with them. Measuring goes on.
        if (m_document.jobStatus().isEmpty() || m_measurements.work().isRunning() ||
            m_picker.prompts.askToStopJob(this, title()))
            m_loader.reload();
        return;
    case Request::Export:
    case Request::ExportBundle:
        if (isOnlyConverted())
            return showRepair(RepairDialog::Repair::Prefix);
        showExport(request == Request::ExportBundle);
        return;
    case Request::ResetAll:
        return m_document.change(tr("Reset all fields"), [](Choices& choices) { choices.edits.clear(); });
    case Request::FixAll: return m_document.applyAllFixes();
    case Request::CopyConfig:
        if (const Findings refusals = exportRefusals(source); !refusals.empty())
            return m_messages->showFinding(refusals.front());
        return copy(QString::fromStdString(configText(source).value_or("")), tr("Copied config.json."));
    case Request::ShowConfig: return m_workspace->showConfig();
    case Request::CopyCliCommand:
        return copy(QString::fromStdString(exportCommandLine(source, m_document.bundle())),
                    tr("Copied the shapewright-cli command that exports with these choices."));
    case Request::CopyQuestions: {
        QStringList lines;
        for (const Text& line : questionsForTrainer(source.analysis, source.context, source.resolution))
            lines.append(translated(line));
        return copy(lines.join(u'\n') + u'\n', tr("Copied the questions. Send them to whoever trained the model."));
    }
    case Request::Filter: return m_workspace->focusFilter();
    case Request::InspectValues:
    case Request::InspectExtreme: return m_workspace->inspectValues(request == Request::InspectExtreme);
    case Request::Verify: return m_workspace->verify();
    case Request::AuditConfig:
    case Request::AuditRemoteConfig:
        return pick(Config, tr("Choose the config to audit"), &Loader::loadConfig,
                    request == Request::AuditRemoteConfig);
    case Request::IgnoreConfig:
        return m_document.change(tr("Ignore the config"),
                                 [](Choices& choices) { choices.useConfig(ConfigSource::None); });
    case Request::UseTemplate: return pick(Config, tr("Choose another drafter's config"), &Loader::loadTemplate);
    case Request::ChooseTarget: m_workspace->targetBox()->setFocus(); return m_workspace->targetBox()->showPopup();
    case Request::TargetFromConfig:
    case Request::TargetFromFolder:
    case Request::TargetFromHost:
        return pick(request == Request::TargetFromConfig ? Config : Folder, tr("Choose the target model"),
                    &Loader::loadTarget, request == Request::TargetFromHost);
    case Request::TargetFromHub:
        return m_picker.pickFromHub(this, tr("Choose the target model"),
                                    [this](const QString& path) { m_loader.loadTarget(path); });
    case Request::OpenTarget: return openTarget();
    case Request::RebuildIndex: return showRepair(RepairDialog::Repair::Index);
    case Request::StripPrefix: return showRepair(RepairDialog::Repair::Prefix);
    case Request::Search: return m_measurements.search();
    case Request::UseMeasuredValues: return m_measurements.takeUpOffer();
    }
}

void DocumentTab::pick(Prompts::PathKind kind, const QString& title, void (Loader::*load)(const QString&),
                       bool isRemote)
{
    const auto use = [this, load](const QString& path) { std::invoke(load, m_loader, path); };
    if (isRemote || m_document.analysis().checkpoint.folder.traits().isOnAnotherHost)
        m_picker.pickRemote(this, kind, title, use);
    else
        m_picker.pickLocal(this, kind, title, use);
}

void DocumentTab::copy(const QString& text, const QString& confirmation)
{
    QGuiApplication::clipboard()->setText(text);
    m_messages->showSuccess(confirmation);
}

void DocumentTab::openTarget()
{
    const auto use = [this](const QString& path) { emit m_document.openRequested(path); };
    if (const QString folder = m_workspace->targetBox()->folderOfTarget(); !folder.isEmpty())
        use(folder);
    else
        m_picker.pickLocal(this, Prompts::PathKind::Folder,
                           tr("Where are the weights of %1?").arg(shown(m_document.knownTarget()->name)), use);
}

ExportDialog* DocumentTab::showExport(bool asBundle)
{
    auto* dialog = new ExportDialog(m_document, m_picker, asBundle, this);
    // Our own write is no change to warn of, so the warnings wait until the dialog closes.
    m_watcher.pause();
    connect(dialog, &ExportDialog::exported, this, [this](const QString& message, const Location& folder) {
        const QUrl address = QUrl::fromLocalFile(QString::fromStdString(folder.path()));
        if (folder.traits().isLocal)
            m_messages->showOffer(
                message, tr("Open the Folder"), [address] { QDesktopServices::openUrl(address); }, std::nullopt);
        else
            m_messages->showSuccess(message);
        if (m_document.bundle().isValid())
            m_preferences.addRecentPath(QString::fromStdString(m_document.bundle().text()));
        if (PageBar::applies(Page::Launch, m_document) && !m_document.needsExport())
            m_workspace->showPage(Page::Launch);
    });
    connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
        m_watcher.resume(result == QDialog::Accepted);
        dialog->deleteLater();
    });
    dialog->open();
    return dialog;
}

void DocumentTab::showRepair(RepairDialog::Repair repair)
{
    auto* dialog = new RepairDialog(repair, m_document, m_picker.prompts, this);
    connect(dialog, &QDialog::finished, dialog, &QObject::deleteLater);
    connect(dialog, &RepairDialog::repaired, this, [this](const QString& message, const QString& folder) {
        if (!folder.isEmpty())
            return m_messages->showOffer(
                message, tr("Open the Copy"), [this, folder] { emit m_document.openRequested(folder); }, std::nullopt);
        m_watcher.rewatch();
        connect(
            &m_document, &Document::opened, m_messages, [this, message] { m_messages->showSuccess(message); },
            Qt::SingleShotConnection);
        m_loader.reload();
    });
    dialog->open();
}

} // namespace sw
