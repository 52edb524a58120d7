#pragma once

#include "core/inference/fields/field.h"
#include "widgets/common/richview.h"

#include <QString>

namespace sw {

class Document;

/// Explains the selected field: what it means, why it has its value, what a wrong one does, and how to be sure.
class FieldInspector : public RichView {
    Q_OBJECT

public:
    explicit FieldInspector(Document& document);

private:
    QString compose();
    QString composeIntroduction() const;
    QString composeReasons(const Field& field);
    QString composeAlternatives(const Field& field);
    QString composeAdvice(const Field& field);

    Document& m_document;
};

} // namespace sw
