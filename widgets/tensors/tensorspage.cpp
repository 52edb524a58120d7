#include "widgets/tensors/tensorspage.h"

#include "widgets/document/document.h"
#include "widgets/tensors/tensorinspector.h"
#include "widgets/tensors/tensorpane.h"
#include "widgets/values/tensorvalues.h"

#include <QAbstractButton>

namespace sw {

TensorsPage::TensorsPage(Document& document, TensorValues& values)
    : m_tensors(new TensorPane(document, inspectorButton()))
{
    setPanes(nullptr, m_tensors, new TensorInspector(document, values));
    setLeastCentreWidth(100);
    setFocusProxy(m_tensors);
}

} // namespace sw
