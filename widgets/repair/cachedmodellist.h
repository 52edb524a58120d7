#pragma once

#include "core/storage/hub/hubcache.h"
#include "widgets/common/taskrunner.h"

#include <QWidget>

class QLabel;
class QTreeWidget;

namespace sw {

/// The models of a Hugging Face cache, listed afresh whenever it is shown. Without any it takes no room.
class CachedModelList : public QWidget {
    Q_OBJECT

public:
    explicit CachedModelList(Location cache, QWidget* parent = nullptr);

signals:
    void openRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void present(const std::vector<CachedModel>& models);

    Location m_cache;
    TaskRunner m_tasks;
    QLabel* m_heading;
    QTreeWidget* m_list;
};

} // namespace sw
