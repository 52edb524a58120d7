#pragma once

#include "core/base/finding.h"

#include <QString>

namespace sw {

class Document;

/// Something that the window can do about a finding.
struct Remedy {
    QString label;
    std::function<void()> apply;
    /// Otherwise it only shows or opens something.
    bool changesChoices = false;
};

/// Those that put it right come first, and then those that lead to its subject.
std::vector<Remedy> remediesFor(const Finding& finding, Document& document);

} // namespace sw
