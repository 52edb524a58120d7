#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace sw {

/// What a finding is about. Code that treats a group of findings alike asks for this, and lists no codes.
enum class Topic : std::uint8_t {
    /// The weight files themselves.
    Files,
    /// The index of a sharded checkpoint. A copy of the weights gets an index of its own.
    Index,
    /// The names and shapes of the tensors.
    Tensors,
    /// The numbers in the tensors.
    Values,
    Config,
    /// The target and the catalogue.
    Pairing,
    /// The request is wrong.
    Usage,
    /// The storage did not answer, so nothing is known about the file, not even whether it exists.
    Outage,
    /// Any other reason why a task was not done.
    Task,
};

// Scripts rely on the names, and docs/using/findings.md must list each.
#define SHAPEWRIGHT_FINDING_CODES(ROW)                                                                                 \
    ROW(LfsPointer, "lfs-pointer", Files)                                                                              \
    ROW(NotSafetensors, "not-safetensors", Files)                                                                      \
    ROW(WrongFormat, "wrong-format", Files)                                                                            \
    ROW(UnsupportedFormat, "unsupported-format", Files)                                                                \
    ROW(ZeroedHeader, "zeroed-header", Files)                                                                          \
    ROW(BadHeader, "bad-header", Files)                                                                                \
    ROW(HeaderTooLarge, "header-too-large", Files)                                                                     \
    ROW(BadOffsets, "bad-offsets", Files)                                                                              \
    ROW(UnknownDtype, "unknown-dtype", Files)                                                                          \
    ROW(DuplicateTensor, "duplicate-tensor", Files)                                                                    \
    ROW(Truncated, "truncated", Files)                                                                                 \
    ROW(TrailingBytes, "trailing-bytes", Files)                                                                        \
    ROW(NoTensors, "no-tensors", Files)                                                                                \
    ROW(MissingShard, "missing-shard", Files)                                                                          \
    ROW(DanglingLink, "dangling-link", Files)                                                                          \
    ROW(Unreadable, "unreadable", Files)                                                                               \
    ROW(TooLarge, "too-large", Files)                                                                                  \
    ROW(TooManyShards, "too-many-shards", Files)                                                                       \
    ROW(FileChanged, "file-changed", Files)                                                                            \
    ROW(ValuesMissing, "values-missing", Files)                                                                        \
    ROW(SeveralCheckpoints, "several-checkpoints", Files)                                                              \
    ROW(SharedFolder, "shared-folder", Files)                                                                          \
    ROW(OtherSnapshot, "other-snapshot", Files)                                                                        \
    ROW(TrainingFolder, "training-folder", Files)                                                                      \
    ROW(NestedWeights, "nested-weights", Files)                                                                        \
    ROW(PickleCode, "pickle-code", Files)                                                                              \
    ROW(BadIndex, "bad-index", Index)                                                                                  \
    ROW(StaleIndex, "stale-index", Index)                                                                              \
    ROW(IndexSize, "index-size", Index)                                                                                \
    ROW(MissingTensor, "missing-tensor", Tensors)                                                                      \
    ROW(ShapeMismatch, "shape-mismatch", Tensors)                                                                      \
    ROW(UnexpectedTensor, "unexpected-tensor", Tensors)                                                                \
    ROW(UnknownVariant, "unknown-variant", Tensors)                                                                    \
    ROW(UnsupportedLayer, "unsupported-layer", Tensors)                                                                \
    ROW(WrapperPrefix, "wrapper-prefix", Tensors)                                                                      \
    ROW(WrapperInfix, "wrapper-infix", Tensors)                                                                        \
    ROW(UnmergedAdapter, "unmerged-adapter", Tensors)                                                                  \
    ROW(MissingPredictionLayer, "missing-prediction-layer", Tensors)                                                   \
    ROW(TiedEmbeddings, "tied-embeddings", Tensors)                                                                    \
    ROW(UnknownPacking, "unknown-packing", Tensors)                                                                    \
    ROW(QuantizedFusion, "quantized-fusion", Tensors)                                                                  \
    ROW(FusedPrecision, "fused-precision", Tensors)                                                                    \
    ROW(FewerLayers, "fewer-layers", Tensors)                                                                          \
    ROW(NonFinite, "non-finite", Values)                                                                               \
    ROW(ZeroTensor, "zero-tensor", Values)                                                                             \
    ROW(ZeroRun, "zero-run", Values)                                                                                   \
    ROW(HashMismatch, "hash-mismatch", Values)                                                                         \
    ROW(ChecksumMismatch, "checksum-mismatch", Values)                                                                 \
    ROW(BadVocabularyMap, "bad-vocabulary-map", Values)                                                                \
    ROW(ZeroRows, "zero-rows", Values)                                                                                 \
    ROW(ExtremeValue, "extreme-value", Values)                                                                         \
    ROW(UntrainedAdapter, "untrained-adapter", Values)                                                                 \
    ROW(NotDecoded, "not-decoded", Values)                                                                             \
    ROW(NotCompared, "not-compared", Values)                                                                           \
    ROW(HashKnown, "hash-known", Values)                                                                               \
    ROW(HashDiffers, "hash-differs", Values)                                                                           \
    ROW(HeadSize, "head-size", Values)                                                                                 \
    ROW(HeadSizeDiffers, "head-size-differs", Values)                                                                  \
    ROW(BadConfig, "bad-config", Config)                                                                               \
    ROW(ConfigMismatch, "config-mismatch", Config)                                                                     \
    ROW(ConfigMissingKey, "config-missing-key", Config)                                                                \
    ROW(ConfigConflict, "config-conflict", Config)                                                                     \
    ROW(ConfigPortability, "config-portability", Config)                                                               \
    ROW(BadValue, "bad-value", Config)                                                                                 \
    ROW(BadLayerIds, "bad-layer-ids", Config)                                                                          \
    ROW(BadMaskToken, "bad-mask-token", Config)                                                                        \
    ROW(BadBlockSize, "bad-block-size", Config)                                                                        \
    ROW(SlidingWindowDropped, "sliding-window-dropped", Config)                                                        \
    ROW(QuantizationMismatch, "quantization-mismatch", Config)                                                         \
    ROW(EditConflict, "edit-conflict", Config)                                                                         \
    ROW(UnusedEdit, "unused-edit", Config)                                                                             \
    ROW(Guess, "guess", Config)                                                                                        \
    ROW(UnknownValue, "unknown-value", Config)                                                                         \
    ROW(RepairPending, "repair-pending", Config)                                                                       \
    ROW(NoConfig, "no-config", Config)                                                                                 \
    ROW(ForeignConfig, "foreign-config", Config)                                                                       \
    ROW(DtypeDiffers, "dtype-differs", Config)                                                                         \
    ROW(ArchitectureDiffers, "architecture-differs", Config)                                                           \
    ROW(DiffersFromPublished, "differs-from-published", Config)                                                        \
    ROW(DiffersFromLookalike, "differs-from-lookalike", Config)                                                        \
    ROW(DiffersFromRecord, "differs-from-record", Config)                                                              \
    ROW(BadRecord, "bad-record", Config)                                                                               \
    ROW(GgufDialect, "gguf-dialect", Config)                                                                           \
    ROW(LayerIdsShifted, "layer-ids-shifted", Config)                                                                  \
    ROW(LastLayerTap, "last-layer-tap", Config)                                                                        \
    ROW(MaskIsSpecial, "mask-is-special", Config)                                                                      \
    ROW(MaskToken, "mask-token", Config)                                                                               \
    ROW(SpeculatorsFormat, "speculators-format", Config)                                                               \
    ROW(EngineUnsupported, "engine-unsupported", Config)                                                               \
    ROW(TokensWithoutRows, "tokens-without-rows", Config)                                                              \
    ROW(PaddedVocabulary, "padded-vocabulary", Config)                                                                 \
    ROW(EndTokenDiffers, "end-token-differs", Config)                                                                  \
    ROW(EngineDiffers, "engine-differs", Config)                                                                       \
    ROW(DefaultDiffers, "default-differs", Config)                                                                     \
    ROW(DraftsWorse, "drafts-worse", Config)                                                                           \
    ROW(MeasuredChange, "measured-change", Config)                                                                     \
    ROW(DraftsNothing, "drafts-nothing", Config)                                                                       \
    ROW(BadTarget, "bad-target", Pairing)                                                                              \
    ROW(TargetMismatch, "target-mismatch", Pairing)                                                                    \
    ROW(TargetKeyCopied, "target-key-copied", Pairing)                                                                 \
    ROW(TargetDtype, "target-dtype", Pairing)                                                                          \
    ROW(OtherTarget, "other-target", Pairing)                                                                          \
    ROW(DiffersFromTarget, "differs-from-target", Pairing)                                                             \
    ROW(ShortContext, "short-context", Pairing)                                                                        \
    ROW(CompatibleTargets, "compatible-targets", Pairing)                                                              \
    ROW(AdapterVocabulary, "adapter-vocabulary", Pairing)                                                              \
    ROW(AdapterUnmatched, "adapter-unmatched", Pairing)                                                                \
    ROW(NotThatCheckpoint, "not-that-checkpoint", Pairing)                                                             \
    ROW(BadCatalogue, "bad-catalogue", Pairing)                                                                        \
    ROW(CatalogueEntry, "catalogue-entry", Pairing)                                                                    \
    ROW(OtherRecording, "other-recording", Pairing)                                                                    \
    ROW(Usage, "usage", Usage)                                                                                         \
    ROW(NoSuchPath, "no-such-path", Usage)                                                                             \
    ROW(Cancelled, "cancelled", Outage)                                                                                \
    ROW(ConnectionLost, "connection-lost", Outage)                                                                     \
    ROW(NoSsh, "no-ssh", Outage)                                                                                       \
    ROW(NoSftp, "no-sftp", Outage)                                                                                     \
    ROW(SshFailed, "ssh-failed", Outage)                                                                               \
    ROW(UnknownHost, "unknown-host", Outage)                                                                           \
    ROW(UnknownHostKey, "unknown-host-key", Outage)                                                                    \
    ROW(HostKeyChanged, "host-key-changed", Outage)                                                                    \
    ROW(HostUnreachable, "host-unreachable", Outage)                                                                   \
    ROW(LoginRefused, "login-refused", Outage)                                                                         \
    ROW(NoCurl, "no-curl", Outage)                                                                                     \
    ROW(HubOffline, "hub-offline", Outage)                                                                             \
    ROW(HubGated, "hub-gated", Outage)                                                                                 \
    ROW(HubPrivate, "hub-private", Outage)                                                                             \
    ROW(HubBadToken, "hub-bad-token", Outage)                                                                          \
    ROW(HubRateLimited, "hub-rate-limited", Outage)                                                                    \
    ROW(HubFailed, "hub-failed", Outage)                                                                               \
    ROW(NoRanges, "no-ranges", Outage)                                                                                 \
    ROW(WeightsMisnamed, "weights-misnamed", Task)                                                                     \
    ROW(NoConfigForKind, "no-config-for-kind", Task)                                                                   \
    ROW(NoLaunchForKind, "no-launch-for-kind", Task)                                                                   \
    ROW(PlaceholderTarget, "placeholder-target", Task)                                                                 \
    ROW(NoWeights, "no-weights", Task)                                                                                 \
    ROW(FileExists, "file-exists", Task)                                                                               \
    ROW(BadDestination, "bad-destination", Task)                                                                       \
    ROW(FailsCheck, "fails-check", Task)                                                                               \
    ROW(WriteFailed, "write-failed", Task)                                                                             \
    ROW(NoShell, "no-shell", Task)                                                                                     \
    ROW(DamagedWeights, "damaged-weights", Task)                                                                       \
    ROW(CannotRepair, "cannot-repair", Task)                                                                           \
    ROW(NothingToRepair, "nothing-to-repair", Task)                                                                    \
    ROW(NotSettled, "not-settled", Task)                                                                               \
    ROW(PrefixIgnored, "prefix-ignored", Task)                                                                         \
    ROW(Converted, "converted", Task)                                                                                  \
    ROW(CannotConvert, "cannot-convert", Task)                                                                         \
    ROW(BadPrompts, "bad-prompts", Task)                                                                               \
    ROW(NoPython, "no-python", Task)                                                                                   \
    ROW(CannotRecord, "cannot-record", Task)                                                                           \
    ROW(BadRecording, "bad-recording", Task)                                                                           \
    ROW(CannotMeasure, "cannot-measure", Task)                                                                         \
    ROW(OutOfRange, "out-of-range", Task)                                                                              \
    ROW(OutOfMemory, "out-of-memory", Task)                                                                            \
    ROW(InternalError, "internal-error", Task)

#define SHAPEWRIGHT_ENUMERATOR(code, name, topic) code,
enum class Code : std::uint8_t { SHAPEWRIGHT_FINDING_CODES(SHAPEWRIGHT_ENUMERATOR) };

std::string_view codeName(Code code);
Topic topicOf(Code code);
std::optional<Code> findCode(std::string_view name);
/// For the names in `resources/`. Throws if there is no such code.
Code codeNamed(std::string_view name);

} // namespace sw
