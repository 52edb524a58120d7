#pragma once

#include "widgets/common/copyabletreeview.h"
#include "widgets/config/inferredmodel.h"

namespace sw {

class InferredView : public CopyableTreeView {
    Q_OBJECT

public:
    explicit InferredView(Document& document, QWidget* parent = nullptr);

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void sizeColumns();
    void followSelection();

    Document& m_document;
    InferredModel m_model;
    /// Measured once for each set of fields, not at every resize.
    int m_keyWidth = 0;
    int m_originWidth = 0;
};

} // namespace sw
