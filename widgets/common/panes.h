#pragma once

#include <QWidget>

class QAbstractButton;
class QKeyEvent;

namespace sw {

/// A page's centre, with a tree to its left and an inspector to its right. Where the centre would become too narrow,
/// the inspector and then the tree turn into drawers, which their buttons open.
class Panes : public QWidget {
    Q_OBJECT

protected:
    Panes();

    /// `tree` may be null.
    void setPanes(QWidget* tree, QWidget* centre, QWidget* inspector);
    /// In characters.
    void setLeastCentreWidth(int characters);
    /// For the centre's toolbar.
    QAbstractButton* treeButton() const { return m_tree.button; }
    QAbstractButton* inspectorButton() const { return m_inspector.button; }

    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Side {
        QAbstractButton* button;
        QWidget* pane = nullptr;
        bool fits = true;
    };

    void arrange();

    Side m_tree;
    Side m_inspector;
    QWidget* m_centre = nullptr;
    int m_leastCentre = 0;
};

} // namespace sw
