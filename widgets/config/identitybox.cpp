#include "widgets/config/identitybox.h"

#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"

namespace sw {

namespace {

enum IdentityEntry { Automatic, Named, CurrentTemplate, NewTemplate };
constexpr int kEntryRole = Qt::UserRole;
constexpr int kNameRole = Qt::UserRole + 1;

} // namespace

IdentityBox::IdentityBox(Document& document) : m_document(document)
{
    setObjectName("candidates");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setToolTip(
        tr("A published drafter's values are used only if this is that drafter. The same shapes do not prove it."));
    ignoreStrayWheel(this);
    connect(this, &QComboBox::activated, this, &IdentityBox::choose);
    connect(&document, &Document::changed, this, &IdentityBox::refresh);
    refresh();
}

void IdentityBox::refresh()
{
    const Resolution& resolution = m_document.resolution();
    const Choices& choices = m_document.choices();
    clear();
    const auto add = [this](const QString& text, IdentityEntry entry, bool isCurrent, const std::string& name = {}) {
        addItem(text, entry);
        setItemData(count() - 1, QString::fromStdString(name), kNameRole);
        if (isCurrent)
            setCurrentIndex(count() - 1);
    };
    // A checkpoint that has been identified by its SHA-256 cannot be said to be another.
    setEnabled(resolution.evidence.identifiedAs().empty());
    const std::string knownAs = m_document.context().knownAs();
    const bool isAutomatic = knownAs.empty() && !choices.templateConfig;
    const std::string byName = isAutomatic && resolution.isIdentified ? resolution.candidates.front() : "";
    add(!isAutomatic                    ? tr("whatever its name suggests")
        : !byName.empty()               ? tr("%1, by its name").arg(shown(byName))
        : resolution.candidates.empty() ? tr("not a known drafter")
                                        : tr("not identified: published, or your own?"),
        Automatic, isAutomatic);
    add(tr("my own training run"), Named, knownAs == kOwnCheckpoint && !choices.templateConfig, kOwnCheckpoint);
    const KnownDrafter* named = m_document.services()->catalogue.findDrafter(knownAs);
    for (const std::string& name : resolution.sameShapes) {
        if (name != byName)
            add(shown(name), Named, named && named->name == name, name);
    }
    if (choices.templateConfig)
        add(tr("like %1").arg(shown(choices.templateConfig->location.text())), CurrentTemplate, true);
    insertSeparator(count());
    add(tr("like another drafter, whose config I have…"), NewTemplate, false);
}

void IdentityBox::choose(int index)
{
    const int entry = itemData(index, kEntryRole).toInt();
    const std::string name = itemData(index, kNameRole).toString().toStdString();
    if (entry == Automatic || entry == Named) {
        m_document.change(tr("Choose the checkpoint"), [&](Choices& choices) {
            choices.knownAs = name;
            choices.templateConfig.reset();
        });
    }
    refresh();
    if (entry == NewTemplate)
        emit m_document.requested(Request::UseTemplate);
}

} // namespace sw
