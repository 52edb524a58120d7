#pragma once

#include "core/checkpoint/tree/tensorfilter.h"
#include "core/inference/model.h"
#include "widgets/common/taskrunner.h"

#include <QStackedWidget>

namespace sw {

class Document;
class EmptyState;

/// The statistics of every tensor that passes the filter, in a table that sorts by any of them.
class StatisticsView : public QStackedWidget {
    Q_OBJECT

public:
    explicit StatisticsView(Document& document);

    void setFilter(const TensorFilter& filter);

private:
    class Model;

    void read();

    Document& m_document;
    Model* m_model;
    EmptyState* m_start = nullptr;
    TaskRunner m_runner;
};

} // namespace sw
