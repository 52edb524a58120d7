#pragma once

#include "widgets/common/surface.h"

namespace sw {

class Document;
class Measurements;

/// The foot of a document: its faults, its path, the work in progress, and tokens a step once they are known.
class StatusLine : public Surface {
    Q_OBJECT

public:
    StatusLine(Document& document, Measurements& measurements);
};

} // namespace sw
