#pragma once

#include <span>

/// Each function gives the values of one block. The layouts are those of ggml-common.h in llama.cpp.
namespace sw::ggml {

void decodeQ4_0(const char* block, std::span<float, 32> values);
void decodeQ4_1(const char* block, std::span<float, 32> values);
void decodeQ5_0(const char* block, std::span<float, 32> values);
void decodeQ5_1(const char* block, std::span<float, 32> values);
void decodeQ8_0(const char* block, std::span<float, 32> values);
void decodeQ2_K(const char* block, std::span<float, 256> values);
void decodeQ3_K(const char* block, std::span<float, 256> values);
void decodeQ4_K(const char* block, std::span<float, 256> values);
void decodeQ5_K(const char* block, std::span<float, 256> values);
void decodeQ6_K(const char* block, std::span<float, 256> values);
void decodeIQ4_NL(const char* block, std::span<float, 32> values);
void decodeIQ4_XS(const char* block, std::span<float, 256> values);
void decodeMXFP4(const char* block, std::span<float, 32> values);

} // namespace sw::ggml
