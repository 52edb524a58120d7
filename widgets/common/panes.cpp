#include "widgets/common/panes.h"

#include "widgets/common/buttons.h"
#include "widgets/common/icons.h"
#include "widgets/common/labels.h"
#include "widgets/common/surface.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QKeyEvent>

namespace sw {

Panes::Panes()
    : m_tree{new GlyphButton(Glyph::LeftPane, tr("Show the tensors"))}, m_inspector{new GlyphButton(
                                                                            Glyph::RightPane, tr("Show the inspector"))}
{
    m_tree.button->setObjectName("showTree");
    m_inspector.button->setObjectName("showInspector");
    for (QAbstractButton* button : {m_tree.button, m_inspector.button}) {
        button->setParent(this);
        button->setCheckable(true);
        button->setChecked(true);
        connect(button, &QAbstractButton::toggled, this, &Panes::arrange);
    }
}

void Panes::setPanes(QWidget* tree, QWidget* centre, QWidget* inspector)
{
    const auto framed = [this](QWidget* content, Qt::Edges lines) {
        auto* panel = new Surface(lines);
        panel->setParent(this);
        auto* layout = new QVBoxLayout(panel);
        layout->setContentsMargins({});
        layout->addWidget(content);
        return panel;
    };
    m_tree.pane = tree ? framed(tree, Qt::RightEdge) : nullptr;
    m_tree.button->setVisible(tree != nullptr);
    m_centre = framed(centre, {});
    m_inspector.pane = framed(inspector, {});
}

void Panes::setLeastCentreWidth(int characters)
{
    m_leastCentre = charactersWide(*this, characters);
    if (isVisible())
        arrange();
}

void Panes::arrange()
{
    const int least = charactersWide(*this, 32);
    const int spare = width() - m_leastCentre;
    const bool hasRoomForTree = m_tree.pane && spare >= least;
    const int taken = hasRoomForTree && (m_tree.button->isChecked() || !m_tree.fits) ? least : 0;
    for (const auto& [side, fits] :
         {std::pair(&m_tree, hasRoomForTree), std::pair(&m_inspector, spare - taken >= least)}) {
        const QSignalBlocker quiet(side->button);
        if (std::exchange(side->fits, fits) != fits)
            side->button->setChecked(fits);
    }
    const bool docksTree = m_tree.fits && m_tree.button->isChecked();
    const bool showsInspector = m_inspector.button->isChecked();
    const int docked = docksTree + (showsInspector && m_inspector.fits);
    const int side = std::clamp(std::min(spare / std::max(docked, 1), width() * 2 / 9), least, 2 * least);
    QRect centre = rect().adjusted(docksTree ? side : 0, 0, 0, 0);
    if (m_tree.pane) {
        m_tree.pane->setGeometry(0, 0, m_tree.fits ? side : least * 4 / 3, height());
        m_tree.pane->setVisible(m_tree.button->isChecked());
        m_tree.pane->raise();
    }
    // As a drawer the inspector lies below, where it hides no editor.
    const QRect inspector =
        m_inspector.fits ? centre.adjusted(centre.width() - side, 0, 0, 0) : centre.adjusted(0, height() * 3 / 5, 0, 0);
    if (showsInspector)
        centre = (QRegion(centre) - inspector).boundingRect();
    m_inspector.pane->setContentsMargins(m_inspector.fits, !m_inspector.fits, 0, 0);
    m_inspector.pane->setGeometry(inspector);
    m_inspector.pane->setVisible(showsInspector);
    m_centre->setGeometry(centre);
}

void Panes::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void Panes::keyPressEvent(QKeyEvent* event)
{
    for (const Side* side : {&m_tree, &m_inspector}) {
        if (event->key() == Qt::Key_Escape && !side->fits && side->button->isChecked())
            return side->button->setChecked(false);
    }
    QWidget::keyPressEvent(event);
}

} // namespace sw
