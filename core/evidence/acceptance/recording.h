#pragma once

#include "core/checkpoint/tensorstore.h"
#include "core/inference/catalogue/target.h"

namespace sw {

/// A prompt, and the target's greedy answer to it.
struct RecordedText {
    /// Its first row in each layer's output.
    std::size_t firstRow = 0;
    std::size_t promptLength = 0;
    std::vector<std::int64_t> tokens;
};

/// A file that `record` wrote. `docs/using/measuring.md` has the format.
class Recording {
public:
    static constexpr int kVersion = 1;
    static constexpr const char* kMetadataKey = "shapewright_recording";
    static constexpr std::size_t kMaxTokens = 10'000'000;
    static constexpr std::size_t kMaxTextLength = 131'072;

    /// Reads the header and the tokens. It fails with `bad-recording` for any other file, and for a damaged one.
    static Result<std::shared_ptr<const Recording>> open(const Location& path, const Job& job);
    /// Whether the file was written as one, even if it is damaged now.
    static bool isOne(const Location& path, const Job& job);

    const Checkpoint& file() const { return m_file; }
    /// What the recorder noted about the target and its tokenizer.
    const Json& description() const { return m_description; }
    const std::shared_ptr<const Target>& target() const { return m_target; }
    const std::vector<RecordedText>& texts() const { return m_texts; }
    std::size_t layerCount() const { return m_outputs.size(); }
    std::size_t tokenCount() const { return output(0).shape[0]; }
    std::size_t longestText() const;

    // Each is a matrix of BF16 with a row for each token.
    const Tensor& output(std::size_t layer) const { return *m_outputs.at(layer); }
    const Tensor& embedding() const { return *m_embedding; }
    const Tensor& head() const { return *m_head; }
    /// Fills `values` with whole rows of one of those, and checks them against their recorded sums.
    Result<void> readRows(const Tensor& matrix, std::size_t first, std::span<std::uint16_t> values,
                          const Job& job) const;

    explicit Recording(Checkpoint opened) : m_file(std::move(opened)) {}

private:
    Result<void> readDescription();
    Result<void> findMatrices();
    Result<void> readTexts(const Job& job);
    Result<const Tensor*> matrixNamed(const std::string& name) const;
    Result<std::vector<std::int64_t>> readList(const std::string& name, const Job& job) const;
    tl::unexpected<Finding> damaged(const Text& cause) const;

    Checkpoint m_file;
    TensorStore m_store{m_file};
    Json m_description;
    std::shared_ptr<const Target> m_target;
    std::vector<RecordedText> m_texts;
    std::vector<const Tensor*> m_outputs;
    const Tensor* m_embedding = nullptr;
    const Tensor* m_head = nullptr;
};

} // namespace sw
