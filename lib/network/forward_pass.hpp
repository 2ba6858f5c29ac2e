// Runs a model on one position.
#pragma once

#include <cstdint>
#include <span>

#include "hoshi/point.hpp"
#include "hoshi_kernels/network.hpp"
#include "network/model.hpp"

namespace hoshi::detail::network {

/// Where the answer for one position goes, as in NetworkOutputs.
struct Answer {
  std::span<float> logits;
  float& value;
  float& score;
  std::span<float> ownership;
};

/// Returns whether the whole answer is finite. Each thread keeps its working memory for its next
/// call.
[[nodiscard]] bool forward_pass(const Model& model, const kernels::NetworkTable& kernels,
                                BoardSize size, std::span<const std::uint8_t> planes,
                                std::span<const float> globals, const Answer& answer);

/// Replaces logits by probabilities. One of -infinity gives 0, and at least one must be finite.
void softmax(const kernels::NetworkTable& kernels, std::span<float> logits);

}  // namespace hoshi::detail::network
