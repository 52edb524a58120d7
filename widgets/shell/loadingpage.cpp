#include "widgets/shell/loadingpage.h"

#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/taskprogress.h"
#include "widgets/common/taskrunner.h"

#include <QBoxLayout>
#include <QPushButton>

namespace sw {

LoadingPage::LoadingPage(TaskRunner& runner, QWidget* parent) : QWidget(parent), m_label(new ToneLabel)
{
    m_label->setAlignment(Qt::AlignCenter);
    m_label->setWordWrap(true);
    auto* progress = new TaskProgress(runner);
    progress->setFixedWidth(charactersWide(*this, 60));
    auto* cancel = new Button(tr("Cancel"));
    cancel->setObjectName("cancelLoading");
    cancel->setShortcut(Qt::Key_Escape);
    connect(cancel, &QPushButton::clicked, &runner, &TaskRunner::cancel);
    setFocusProxy(cancel);

    auto* layout = new QVBoxLayout(this);
    layout->addStretch();
    layout->addWidget(m_label);
    layout->addWidget(progress, 0, Qt::AlignHCenter);
    layout->addWidget(cancel, 0, Qt::AlignHCenter);
    layout->addStretch();
}

void LoadingPage::setPath(const QString& path)
{
    m_label->setText(tr("Reading %1").arg(path));
}

} // namespace sw
