#include "widgets/shell/statusline.h"

#include "widgets/checks/checkspage.h"
#include "widgets/common/buttons.h"
#include "widgets/common/labels.h"
#include "widgets/common/words.h"
#include "widgets/document/document.h"
#include "widgets/document/measurements.h"
#include "widgets/document/requests.h"

#include <QBoxLayout>
#include <QPushButton>

namespace sw {

StatusLine::StatusLine(Document& document, Measurements& measurements) : Surface(Qt::TopEdge)
{
    const auto linkTo = [&](Page page, const char* name) {
        auto* link = new LinkButton;
        link->setObjectName(name);
        connect(link, &QPushButton::clicked, &document, [&document, page] { emit document.pageRequested(page); });
        return link;
    };
    LinkButton* faults = linkTo(Page::Checks, "faults");
    LinkButton* tokens = linkTo(Page::Measure, "liveTokens");
    auto* path = new ElidedLabel(Qt::ElideMiddle);
    path->setText(shown(document.analysis().checkpoint.absolutePath()));
    path->setTone(&Colours::muted);
    auto* job = new ToneLabel;
    job->setObjectName("job");
    auto* config = new LinkButton(tr("Show config.json"));
    config->setObjectName("showConfigButton");
    connect(config, &QPushButton::clicked, &document, [&document] { emit document.requested(Request::ShowConfig); });
    QBoxLayout* row = rowOf({faults, path, job, tokens, config});
    row->setSpacing(pageMargin());
    row->setStretch(1, 1);
    row->setContentsMargins(pageMargin() - 3, 2, pageMargin() - 3, 2);
    setLayout(row);
    config->setVisible(!document.resolution().fields.empty());

    const auto refresh = [=, &document, &measurements] {
        const Acceptance* acceptance = measurements.current();
        faults->setText(ChecksPage::countsOf(document.resolution().findings));
        job->setText(document.jobStatus());
        tokens->setText(acceptance ? tr("%1 tokens a step").arg(shown(formatTokensPerStep(acceptance->tokensPerStep)))
                                   : tr("Measuring…"));
        tokens->setVisible(acceptance || (measurements.recording() && measurements.isMeasuring()));
    };
    connect(&measurements, &Measurements::changed, this, refresh);
    connect(&document, &Document::jobStatusChanged, this, refresh);
    refresh();
}

} // namespace sw
