#include "widgets/remote/hubdialog.h"

#include "core/storage/hub/hubaddress.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPushButton>

namespace sw {

HubDialog::HubDialog(const QString& title, QWidget* parent)
    : QDialog(parent), m_address(new QLineEdit), m_meaning(makeHint({})), m_open(new QPushButton(tr("&Open")))
{
    setObjectName("hubDialog");
    setWindowTitle(title);
    auto* label = new QLabel(tr("&Model name, or the address of its page or of one of its files"));
    label->setBuddy(m_address);
    m_address->setObjectName("hubAddress");
    m_address->setPlaceholderText(u"z-lab/Qwen3.6-27B-DFlash"_s);
    m_meaning->setObjectName("hubMeaning");
    m_meaning->setTextFormat(Qt::PlainText);
    m_meaning->setWordWrap(true);
    m_meaning->setAlignment(Qt::AlignTop);
    m_meaning->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(m_open, QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addStrut(charactersWide(*this, 76));
    for (QWidget* part : std::initializer_list<QWidget*>{label, m_address, m_meaning, buttons})
        layout->addWidget(part);
    m_open->setObjectName("openFromHub");
    m_open->setDefault(true);

    connect(m_address, &QLineEdit::textChanged, this, &HubDialog::interpret);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_open, &QPushButton::clicked, this, [this] {
        accept();
        emit chosen(m_path);
    });
    interpret();
}

void HubDialog::interpret()
{
    const std::string typed = m_address->text().trimmed().toStdString();
    const auto address = HubAddress::parse(HubAddress::isMeantBy(typed) ? typed : "hf://" + typed);
    m_path =
        address ? QString::fromStdString("hf://" + address->root() + (address->path.empty() ? "" : '/' + address->path))
                : QString();
    m_open->setEnabled(address.has_value());
    m_meaning->setText(address || typed.empty()
                           ? tr("Only the headers and the JSON files are read, not the weights. A gated or private "
                                "model needs the token of “hf auth login” or HF_TOKEN.")
                           : tr("Write owner/name, with @revision after it if need be."));
}

} // namespace sw
