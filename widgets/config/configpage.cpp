#include "widgets/config/configpage.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"
#include "widgets/common/words.h"
#include "widgets/config/fieldinspector.h"
#include "widgets/config/fieldtable.h"
#include "widgets/config/identitybox.h"
#include "widgets/document/document.h"
#include "widgets/tensors/tensorinspector.h"
#include "widgets/tensors/tensorpane.h"
#include "widgets/values/tensorvalues.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QPushButton>
#include <QStackedWidget>

namespace sw {

ConfigPage::ConfigPage(Document& document, TensorValues& values)
    : m_document(document), m_tensors(new TensorPane(document))
{
    m_table = new FieldTable(document);
    auto* centre = new QWidget;
    auto* layout = new QVBoxLayout(centre);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeToolbar());
    layout->addWidget(m_table, 1);
    setPanes(m_tensors, centre, makeInspector(values));
    connect(&document, &Document::changed, this, &ConfigPage::refresh);
    refresh();
    if (const auto& needs = document.resolution().needs; !needs.empty() && document.selectedField().empty())
        document.selectField(needs.front());
}

QWidget* ConfigPage::makeToolbar()
{
    m_differences = new QCheckBox(tr("Differences only"));
    m_differences->setObjectName("differencesOnly");
    connect(m_differences, &QCheckBox::toggled, m_table, &FieldTable::setDifferencesOnly);
    auto* fixAll = new LinkButton(tr("Fix all"));
    fixAll->setObjectName("fixAllButton");
    connect(fixAll, &QPushButton::clicked, &m_document, &Document::applyAllFixes);
    m_fixAll = fixAll;
    QBoxLayout* row = rowOf({nullptr, m_differences, fixAll, treeButton(), inspectorButton()});
    if (m_document.analysis().identity().isDrafter) {
        auto* identity = new IdentityBox(m_document);
        identity->setMaximumWidth(charactersWide(*this, 60));
        row->insertWidget(0, labelFor(tr("This &is"), identity));
        row->insertWidget(1, identity, 100);
    }
    row->setContentsMargins(pageMargin(), pageMargin() / 2, pageMargin() / 2, pageMargin() / 2);
    auto* toolbar = new Surface(Qt::BottomEdge);
    toolbar->setLayout(row);
    return toolbar;
}

QWidget* ConfigPage::makeInspector(TensorValues& values)
{
    auto* stack = new QStackedWidget;
    stack->addWidget(new FieldInspector(m_document));
    connect(&m_document, &Document::fieldSelected, stack, [stack] { stack->setCurrentIndex(0); });
    connect(&m_document, &Document::tensorSelected, stack, [this, stack, &values] {
        if (stack->count() == 1)
            stack->addWidget(new TensorInspector(m_document, values));
        stack->setCurrentIndex(m_document.selectedTensor() != nullptr);
    });
    return stack;
}

void ConfigPage::refresh()
{
    const JsonFile* config = m_document.context().config();
    m_differences->setVisible(config != nullptr);
    m_fixAll->setVisible(config != nullptr);
    m_fixAll->setEnabled(m_document.hasFixes());
    setLeastCentreWidth(config ? 106 : 87);
}

TensorPane* ConfigPage::tensors() const
{
    return treeButton()->isChecked() ? m_tensors : nullptr;
}

void ConfigPage::edit(const std::string& key)
{
    m_differences->setChecked(false);
    m_table->edit(key);
}

} // namespace sw
