#pragma once

#include "core/storage/hub/hubcache.h"
#include "widgets/common/taskrunner.h"

#include <QComboBox>
#include <QString>

class QKeyEvent;
class QWheelEvent;

namespace sw {

class Document;

/// Chooses the drafter's target: a known model, one in the Hugging Face cache, or a path.
class TargetBox : public QComboBox {
    Q_OBJECT

public:
    explicit TargetBox(Document& document);

    /// The folder of the target's files, if one is known; otherwise empty.
    QString folderOfTarget() const;

signals:
    void pathChosen(const QString& path);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    void refresh();
    void addHeading(const QString& title);
    void addKnownTargets(bool thoseThatFit);
    void choose(int index);

    Document& m_document;
    std::vector<CachedModel> m_cached;
    TaskRunner m_runner;
};

} // namespace sw
