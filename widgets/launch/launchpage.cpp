#include "widgets/launch/launchpage.h"

#include "core/output/exportcommand.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/messagebar.h"
#include "widgets/common/prompts.h"
#include "widgets/common/richview.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/remote/pathpicker.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QFile>
#include <QFormLayout>
#include <QLabel>
#include <QLayout>
#include <QLineEdit>

namespace sw {

LaunchPage::LaunchPage(Document& document, const PathPicker& picker)
    : m_document(document), m_picker(picker), m_gpus(new QComboBox), m_drafterPath(new QLineEdit),
      m_targetPath(new QLineEdit), m_warnings(new RichView([this](RichView& view) { return composeWarnings(view); })),
      m_command(new RichView([this](RichView&) {
          return m_plan ? u"<p style=\"white-space:pre-wrap\">%1</p>"_s.arg(
                              escaped(QString::fromStdString(shellCommand(*m_plan, LineBreaks::BeforeOptions))))
                        : QString();
      })),
      m_notes(new RichView([this](RichView& view) { return composeNotes(view); })),
      m_copy(new PrimaryButton(tr("Copy the Command"))), m_save(new Button(tr("Save as a Script…"))),
      m_messages(new MessageBar)
{
    for (const auto& [view, name, title] : {std::tuple(m_warnings, "launchWarnings", tr("Before you launch")),
                                            {m_command, "launch", tr("Launch command")},
                                            {m_notes, "launchNotes", tr("Notes")}}) {
        view->setObjectName(name);
        view->setAccessibleName(title);
        view->blendIn();
    }
    m_command->setFont(fixedFont());
    auto* box = new Surface(Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge, QPalette::AlternateBase);
    box->setLayout(rowOf({m_command}));
    box->layout()->setContentsMargins(QMargins(1, 1, 1, 1) * pageMargin());
    m_messages->setObjectName("launchMessages");

    auto* column = new QWidget;
    column->setMaximumWidth(charactersWide(*this, 150));
    auto* layout = new QVBoxLayout(column);
    layout->setContentsMargins({});
    layout->setSpacing(pageMargin() * 3 / 4);
    layout->addLayout(makeOptions());
    layout->addWidget(m_warnings);
    layout->addWidget(box);
    layout->addLayout(makeButtons());
    layout->addWidget(m_messages);
    layout->addWidget(m_notes);
    content()->addWidget(column);
    content()->addStretch(1);
    connect(&document, &Document::changed, this, &LaunchPage::refresh);
}

QWidget* LaunchPage::firstFocus() const
{
    return m_copy;
}

QLayout* LaunchPage::makeOptions()
{
    QStringList titles;
    for (const Engine& one : engines())
        titles.append(shown(one.title));
    m_engines = new Segments(titles, u"launchEngine"_s);
    if (m_document.analysis().checkpoint.conversion) {
        const auto reader = std::ranges::find_if(engines(), &Engine::readsGguf);
        m_engines->group().button(static_cast<int>(reader - engines().begin()))->setChecked(true);
    }
    connect(&m_engines->group(), &QButtonGroup::idToggled, this, [this](int, bool isOn) {
        if (isOn)
            chooseEngine();
    });
    m_gpus->setObjectName("tensorParallel");
    m_drafterPath->setObjectName("serverDrafter");
    m_targetPath->setObjectName("serverTarget");
    m_drafterPath->setText(QString::fromStdString(m_document.launchOptions().serverPaths.drafter));
    m_targetPath->setText(QString::fromStdString(m_document.launchOptions().serverPaths.target));
    m_drafterPath->setPlaceholderText(tr("The same folder as here"));
    m_targetPath->setPlaceholderText(tr("The same name or folder as here"));
    ignoreStrayWheel(m_gpus);
    connect(m_gpus, &QComboBox::activated, this, &LaunchPage::changeOptions);
    connect(m_drafterPath, &QLineEdit::textEdited, this, &LaunchPage::changeOptions);
    connect(m_targetPath, &QLineEdit::textEdited, this, &LaunchPage::changeOptions);

    auto* form = new QFormLayout;
    form->setSpacing(pageMargin() / 2);
    form->addRow(new QLabel(tr("Serve with")),
                 rowOf({m_engines, nullptr, labelFor(tr("Tensor-&parallel size"), m_gpus), m_gpus}));
    form->addRow(labelFor(tr("&Drafter on the server"), m_drafterPath), m_drafterPath);
    form->addRow(labelFor(tr("Target on the &server"), m_targetPath), m_targetPath);
    return form;
}

QLayout* LaunchPage::makeButtons()
{
    m_copy->setObjectName("copyCommand");
    copyOnClick(m_copy, [this] { return QString::fromStdString(shellCommand(*m_plan, LineBreaks::BeforeOptions)); });
    m_save->setObjectName("saveScript");
    connect(m_save, &QPushButton::clicked, this, [this] {
        const Location& folder =
            m_document.bundle().isValid() ? m_document.bundle() : m_document.analysis().checkpoint.folder;
        m_picker.pickNear(QString::fromStdString((folder / ("serve-" + engine().name + ".sh")).text()), this,
                          Prompts::PathKind::NewFile, tr("Save the launch script"),
                          [this](const QString& path) { saveScript(path, Replace::No); });
    });
    auto* edits = new Button(tr("Copy the Export as a CLI Command"));
    edits->setObjectName("copyCliButton");
    edits->setToolTip(tr("The shapewright-cli command that exports with the same target and edits"));
    copyOnClick(edits, [this] {
        return QString::fromStdString(exportCommandLine(m_document.snapshot().source(), m_document.bundle()));
    });

    return rowOf({m_copy, m_save, nullptr, edits});
}

const Engine& LaunchPage::engine() const
{
    return engines()[m_engines->group().checkedId()];
}

void LaunchPage::chooseEngine()
{
    // A config for all engines suits each of them, so looking at another's command changes nothing.
    m_document.change(tr("Choose the engine"),
                      [this](Choices& choices) { choices.engine = choices.engine ? &engine() : nullptr; });
    refresh();
}

void LaunchPage::changeOptions()
{
    m_document.setLaunchOptions(
        {m_document.bundle(),
         {m_drafterPath->text().trimmed().toStdString(), m_targetPath->text().trimmed().toStdString()},
         m_gpus->isEnabled() ? m_gpus->currentText().toULongLong() : m_document.launchOptions().tensorParallelSize});
}

void LaunchPage::showEvent(QShowEvent* event)
{
    ScrollingPage::showEvent(event);
    refresh();
}

void LaunchPage::refresh()
{
    if (!isVisible())
        return;
    if (const Engine* chosen = m_document.choices().engine)
        m_engines->group().button(static_cast<int>(chosen - engines().data()))->setChecked(true);
    listGpuCounts();
    LaunchOptions options = m_document.launchOptions();
    options.tensorParallelSize = m_gpus->currentText().toULongLong();
    m_plan = planLaunch(m_document.snapshot().source(), engine(), options);
    for (RichView* view : {m_warnings, m_command, m_notes})
        view->refresh();
    m_warnings->setVisible(!m_warnings->document()->isEmpty());
    m_command->parentWidget()->setVisible(m_plan.has_value());
    m_copy->setEnabled(m_plan.has_value());
    m_save->setEnabled(m_plan.has_value());
}

void LaunchPage::listGpuCounts()
{
    const auto plain = planLaunch(m_document.snapshot().source(), engine());
    m_gpus->clear();
    for (const std::uint64_t size :
         plain && !plain->tensorParallelSizes.empty() ? plain->tensorParallelSizes : std::vector<std::uint64_t>{1}) {
        if (size == 1 || planLaunch(m_document.snapshot().source(), engine(), {.tensorParallelSize = size}))
            m_gpus->addItem(QString::number(size));
    }
    m_gpus->setCurrentText(QString::number(m_document.launchOptions().tensorParallelSize));
    m_gpus->setEnabled(m_gpus->count() > 1);
}

QString LaunchPage::composeWarnings(RichView& view)
{
    QString html;
    const auto add = [&](const QString& text, Alert alert, const QString& remedy = {}, Request request = {}) {
        html += RichView::paragraph(
            RichView::coloured(u"<b>%1</b> "_s.arg(escaped(text)), view.colours().ink(alert)) +
            (remedy.isEmpty() ? remedy : view.link(remedy, [this, request] { emit m_document.requested(request); })));
    };
    if (!m_plan) {
        add(translated(m_plan.error()), Alert::Broken);
        return html;
    }
    for (const Finding& warning : m_plan->warnings)
        add(translated(warning.message), Alert::NeedsYou,
            engine().needsTargetFolder ? tr("Choose the target's folder") : tr("Choose the target"),
            engine().needsTargetFolder ? Request::TargetFromFolder : Request::ChooseTarget);
    if (m_document.resolution().verdict == Verdict::Broken)
        add(tr("There are errors: settle them and export before you launch."), Alert::Broken);
    else if (m_plan->needsBundle)
        add(tr("%1 needs the weights and config.json in a folder of their own.").arg(shown(engine().title)),
            Alert::NeedsYou,
            m_document.analysis().checkpoint.folder.traits().hasOnlyHeaders ? QString() : tr("Export a folder…"),
            Request::ExportBundle);
    else if (m_document.needsExport())
        add(tr("Export before you launch."), Alert::NeedsYou, tr("Export…"), Request::Export);
    return html;
}

QString LaunchPage::composeNotes(RichView& view) const
{
    QString html;
    for (const Text& note : m_plan ? m_plan->notes : std::vector<Text>())
        html += RichView::paragraph(RichView::coloured(escaped(note), view.colours().muted()));
    return html;
}

void LaunchPage::saveScript(const QString& path, Replace replace)
{
    if (!m_plan)
        return;
    m_runner.start(
        [plan = *m_plan, name = path.toStdString(), replace,
         locator = m_document.services()->locator](const Job& job) -> Result<Location> {
            SW_TRY_VALUE(file, locator.locate(name, job));
            SW_TRY(writeScript(plan, file, replace, job));
            return file;
        },
        [this, path](const Result<Location>& file) {
            if (file && file->traits().isLocal) {
                const QString local = QString::fromStdString(file->path());
                QFile::setPermissions(local, QFile::permissions(local) | QFile::ExeOwner);
            }
            if (file)
                m_messages->showSuccess(translated(say("Wrote %1.", file->text())));
            else if (file.error().code == Code::FileExists)
                m_messages->showOffer(translated(file.error().message), tr("Replace"),
                                      [this, path] { saveScript(path, Replace::Yes); });
            else
                m_messages->showFinding(file.error());
        });
}

} // namespace sw
