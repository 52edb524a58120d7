#pragma once

#include "widgets/common/panes.h"

namespace sw {

class Document;
class TensorPane;
class TensorValues;

/// The tensors at full width, and the selected one explained.
class TensorsPage : public Panes {
public:
    TensorsPage(Document& document, TensorValues& values);

    TensorPane& tensors() const { return *m_tensors; }

private:
    TensorPane* m_tensors;
};

} // namespace sw
