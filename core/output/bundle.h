#pragma once

#include "core/output/configexport.h"

namespace sw {

/// A folder that engines load: config.json, and the weights as `model.safetensors` or as shards with their index.
/// The analysis must outlive it.
class Bundle {
public:
    /// Checks all that it can without changing anything. It refuses damaged weights, the target's folder, and a folder
    /// with other weights.
    static Result<Bundle> prepare(const ExportSource& source, const Location& folder, const Job& job);

    const Location& folder() const { return m_folder; }
    const PreparedExport& config() const { return m_config; }

    /// config.json comes last, so an interruption leaves nothing that loads. Returns a sentence on how the weights got
    /// there.
    Result<Text> write(Replace replace, const Job& job) const;

private:
    Result<void> findWeightsInPlace(const Job& job);
    Result<CloneMethod> transfer(std::uint32_t file, WritableStorage& storage, const std::string& path,
                                 const Job& job) const;

    const Checkpoint* m_checkpoint = nullptr;
    Location m_folder;
    /// For each of the checkpoint's files: its name in the bundle, and whether it is there already.
    std::vector<std::string> m_names;
    std::vector<bool> m_isInPlace;
    std::vector<Location> m_companions;
    PreparedExport m_config;
};

} // namespace sw
