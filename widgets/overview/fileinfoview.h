#pragma once

#include "widgets/common/richview.h"

namespace sw {

class Document;

/// The checkpoint's files and their metadata, and a way to the other checkpoints in its folder.
class FileInfoView : public RichView {
    Q_OBJECT

public:
    explicit FileInfoView(Document& document);

private:
    QString compose();

    Document& m_document;
};

} // namespace sw
