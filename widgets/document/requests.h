#pragma once

#include "core/inference/overview/overview.h"

namespace sw {

enum class Page { Config, Tensors, Overview, Measure, Checks, Compare, Launch };
constexpr int kPageCount = 7;

/// What a menu, or one of a document's views, can ask of its tab.
enum class Request {
    Reload,
    Export,
    ExportBundle,
    ResetAll,
    FixAll,
    CopyConfig,
    ShowConfig,
    CopyCliCommand,
    CopyQuestions,
    Filter,
    InspectValues,
    InspectExtreme,
    Verify,
    AuditConfig,
    AuditRemoteConfig,
    IgnoreConfig,
    UseTemplate,
    ChooseTarget,
    TargetFromConfig,
    TargetFromFolder,
    TargetFromHost,
    TargetFromHub,
    OpenTarget,
    RebuildIndex,
    StripPrefix,
    Search,
    UseMeasuredValues,
};

} // namespace sw
