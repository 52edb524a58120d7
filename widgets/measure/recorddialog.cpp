#include "widgets/measure/recorddialog.h"

#include "core/base/system/system.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/prompts.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/remote/pathpicker.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLayout>
#include <QLineEdit>
#include <QPushButton>

namespace sw {

RecordDialog::RecordDialog(const Document& document, const PathPicker& picker, const RecordOrder& last, QWidget* parent)
    : QDialog(parent), m_target(new QLineEdit), m_destination(new QLineEdit), m_python(new QLineEdit),
      m_prompts(new QLineEdit),
      m_long(new QCheckBox(tr("Add &long texts, which can show a sliding window (much slower)"))),
      m_trust(new QCheckBox(tr("Let transformers run the &code in the target's folder")))
{
    setObjectName("recordDialog");
    setWindowTitle(tr("Record the target"));
    const Checkpoint& checkpoint = document.analysis().checkpoint;
    const Target* target = document.choices().target.get();
    // In the home folder, and under a name that engines do not take for weights.
    const std::string title = target ? target->title() : "target";
    const std::string suggested = checkpoint.folder
                                      .withPath((checkpoint.folder.traits().isLocal ? homeFolder() + '/' : "") +
                                                title.substr(title.rfind('/') + 1) + ".recording")
                                      .text();
    auto* form = new QFormLayout;
    const auto addPath = [&](QLineEdit* edit, const char* name, const QString& label, const std::string& text,
                             const QString& hint, Prompts::PathKind kind) {
        edit->setObjectName(name);
        edit->setText(QString::fromStdString(text));
        edit->setPlaceholderText(hint);
        auto* browse = new QPushButton(tr("Browse…"));
        browse->setAutoDefault(false);
        connect(browse, &QPushButton::clicked, this, [this, &picker, edit, kind, label] {
            picker.pickNear(edit->text(), this, kind, withoutMnemonic(label),
                            [edit](const QString& path) { edit->setText(path); });
        });
        form->addRow(labelFor(label, edit), rowOf({edit, browse}));
    };
    addPath(m_target, "recordTarget", tr("Target's &folder"),
            last.target.empty() && target ? target->folder.text() : last.target,
            tr("The folder with its weights, or host:/path"), Prompts::PathKind::Folder);
    addPath(m_destination, "recordDestination", tr("&Save as"), last.destination.empty() ? suggested : last.destination,
            {}, Prompts::PathKind::NewFile);
    addPath(m_prompts, "recordPrompts", tr("&Prompts"), last.prompts,
            tr("Built in: chat, code, mathematics and Chinese"), Prompts::PathKind::Config);
    m_python->setObjectName("recordPython");
    m_python->setText(QString::fromStdString(last.python));
    m_python->setPlaceholderText(tr("python3, if it has torch and transformers"));
    form->addRow(labelFor(tr("P&ython"), m_python), m_python);
    m_long->setChecked(last.addsLongTexts);
    m_trust->setChecked(last.trustsCode);
    form->addRow(QString(), m_long);
    form->addRow(QString(), m_trust);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    auto* start = new PrimaryButton(tr("Record"));
    start->setObjectName("startRecording");
    buttons->addButton(start, QDialogButtonBox::AcceptRole);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto allowStart = [this, start] {
        start->setEnabled(!order().target.empty() && !order().destination.empty());
    };
    connect(m_target, &QLineEdit::textChanged, this, allowStart);
    connect(m_destination, &QLineEdit::textChanged, this, allowStart);
    allowStart();

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(charactersWide(*this, 90));
    layout->setSpacing(pageMargin());
    layout->addWidget(makeParagraph(tr(
        "The target answers some prompts once, in your own Python, on a GPU if one is free. The recording keeps the "
        "answers and every layer's output, so it can take many gigabytes; its size is shown before it is written.")));
    layout->addLayout(form);
    layout->addWidget(buttons);
    start->setDefault(true);
}

RecordOrder RecordDialog::order() const
{
    const auto textOf = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
    return {textOf(m_target),  textOf(m_destination), textOf(m_python),
            textOf(m_prompts), m_long->isChecked(),   m_trust->isChecked()};
}

} // namespace sw
