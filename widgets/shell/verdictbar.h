#pragma once

#include "widgets/common/theme.h"
#include "widgets/document/requests.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace sw {

class Document;
class Measurements;

/// The verdict in a sentence, and a button for the next step. Its height never changes.
class VerdictBar : public QWidget {
    Q_OBJECT

public:
    VerdictBar(Document& document, Measurements& measurements);

    /// The next step is never the page that is already in view.
    void setPage(Page page);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Step {
        Alert alert = Alert::None;
        QString headline;
        QString detail;
        QString button;
        std::function<void()> action;
    };

    Step nextStep() const;
    Step stepForErrors() const;
    Step stepForOffer() const;
    Step stepForNeeds() const;
    Step stepWhenReady() const;
    std::function<void()> requesting(Request request) const;
    /// Adds a button that leads to a page, unless that is in view.
    Step leadingTo(Page page, const QString& button, Step step) const;
    void refresh();

    Document& m_document;
    Measurements& m_measurements;
    Page m_page = Page::Config;
    Step m_step;
    QLabel* m_headline;
    QLabel* m_detail;
    QPushButton* m_button;
};

} // namespace sw
