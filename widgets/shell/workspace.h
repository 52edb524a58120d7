#pragma once

#include "widgets/document/requests.h"
#include "widgets/values/tensorvalues.h"

#include <QWidget>

class QStackedWidget;

namespace sw {

class Document;
class HeaderBar;
class Measurements;
class PageBar;
struct PathPicker;
class TargetBox;
class TensorPane;
class VerdictBar;

/// All that shows an open checkpoint: the header, the verdict and one page at a time. A page is made when it is first
/// shown, and then lasts, with its work, until the checkpoint is read again.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(Document& document, Measurements& measurements, const PathPicker& picker);
    ~Workspace() override;

    /// A drafter or a faulty config opens on Config, and a healthy model on Overview.
    Page firstPage() const;
    Page currentPage() const { return m_current; }
    /// Also gives the page the focus.
    void showPage(Page page);
    void focusNextStep();
    TargetBox* targetBox() const;

    void focusFilter();
    void verify();
    void showConfig();
    void inspectValues(bool atExtreme);

private:
    QWidget* makePage(Page page);
    void turnTo(Page page);
    /// The tree in view, which is the Tensors page's unless the Config page shows its own.
    TensorPane& showTensors();

    template <typename Class>
    Class& pageAs(Page page)
    {
        turnTo(page);
        return static_cast<Class&>(*m_pages[static_cast<std::size_t>(page)]);
    }

    Document& m_document;
    Measurements& m_measurements;
    const PathPicker& m_picker;
    TensorValues m_values;
    HeaderBar* m_header;
    PageBar* m_pageBar;
    VerdictBar* m_verdict;
    QStackedWidget* m_stack;
    QWidget* m_status;
    std::array<QWidget*, kPageCount> m_pages{};
    Page m_current = Page::Config;
};

} // namespace sw
