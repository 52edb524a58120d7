#pragma once

#include "widgets/common/panes.h"

class QCheckBox;

namespace sw {

class Document;
class FieldTable;
class TensorPane;
class TensorValues;

/// The tensor tree, the inferred config beside the editable parameters, and the inspector.
class ConfigPage : public Panes {
    Q_OBJECT

public:
    ConfigPage(Document& document, TensorValues& values);

    /// Null while the tree is closed.
    TensorPane* tensors() const;
    void edit(const std::string& key);

private:
    QWidget* makeToolbar();
    QWidget* makeInspector(TensorValues& values);
    void refresh();

    Document& m_document;
    TensorPane* m_tensors;
    FieldTable* m_table = nullptr;

    QCheckBox* m_differences = nullptr;
    QWidget* m_fixAll = nullptr;
};

} // namespace sw
