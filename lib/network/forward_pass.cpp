// No expression here adds a product to something, but through std::fma. A compiler may fuse such a
// pair on one architecture and not on another, and the answers would differ.
#include "network/forward_pass.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "board/kernel_bridge.hpp"

namespace hoshi::detail::network {
namespace {

constexpr kernels::Shape one_point{1, 1};
constexpr float impossible = -std::numeric_limits<float>::infinity();

/// The global inputs that say whether a game can end without a result.
constexpr int superko_input = 6;
constexpr int territory_input = 9;

struct Workspace {
  Panels scratch;
  Panels trunk;
  std::array<Panels, 2> middle;  ///< Of a block, and of a block within it.
  Panels sums, maxima, pooled;
  std::array<Panels, 2> vectors;
  Panels exponentials;
};

Workspace& workspace() {
  thread_local Workspace memory;
  return memory;
}

/// Replaces each value by its exponential.
void exponentiate(const kernels::NetworkTable& kernels, std::span<float> values) {
  float* const copy = workspace().exponentials.assign(values);
  kernels.exponentiate(copy, panels_for(static_cast<int>(values.size())));
  std::copy_n(copy, values.size(), values.begin());
}

class ForwardPass {
 public:
  ForwardPass(const Model& model, const kernels::NetworkTable& kernels, BoardSize size)
      : model_(model), kernels_(kernels), shape_(board::to_kernel(size)), points_(size.points()) {}

  void run(std::span<const std::uint8_t> planes, std::span<const float> globals,
           const Answer& answer) {
    const float* const bias = dense(model_.globals, memory_.pooled.assign(globals));
    float* const trunk = memory_.trunk.reserve(board_floats(model_.planes.output_panels));
    kernels_.convolve_planes(
        shape_, model_.planes, planes.data(), bias, trunk,
        memory_.scratch.reserve(kernels_.input_scratch(shape_, model_.planes)));
    add_blocks(model_.blocks, trunk, 0);

    const kernels::Layer& first = model_.policy.first;
    const float* const heads = apply(shape_, first, trunk, memory_.middle[0]);
    policy_head(heads, answer.logits);
    const float* const value =
        heads + board_floats(first.output_panels - model_.ownership.norm.panels);
    value_head(value, globals[superko_input] == 0 || globals[territory_input] != 0, answer);
    ownership_head(value, answer.ownership);
  }

 private:
  enum class ThirdMeasure { maximum, curved_mean };

  std::size_t board_floats(int panels) const { return std::size_t{panel_lanes} * panels * points_; }

  void convolve(kernels::Shape shape, const kernels::Layer& layer, const float* input, bool add,
                float* output) {
    kernels_.convolve(shape, layer, input, add, output,
                      memory_.scratch.reserve(kernels_.layer_scratch(shape, layer)));
  }

  float* apply(kernels::Shape shape, const kernels::Layer& layer, const float* input, Panels& to) {
    float* const output =
        to.reserve(layer.output_panels * panel_lanes * shape.rows * shape.columns);
    convolve(shape, layer, input, false, output);
    return output;
  }

  /// The result lasts until the next call but one.
  const float* dense(const kernels::Layer& layer, const float* input) {
    std::swap(memory_.vectors[0], memory_.vectors[1]);
    return apply(one_point, layer, input, memory_.vectors[0]);
  }

  /// Returns each channel's mean, that mean scaled by the size of the board, and a third measure.
  const float* pool(const Model::Norm& norm, const float* input, ThirdMeasure third) {
    const int channels = norm.channels;
    float* const sums = memory_.sums.reserve(padded(channels));
    float* const maxima = memory_.maxima.reserve(padded(channels));
    kernels_.pool(shape_, norm.kernel, input, sums, maxima);

    const auto points = static_cast<float>(points_);
    const float slope = (std::sqrt(points) - 14) / 10;
    const float curve = std::fma(slope, slope, -0.1F);
    float* const pooled = memory_.pooled.reserve(padded(3 * channels));
    for (int i = 0; i < channels; ++i) {
      const float mean = sums[i] / points;
      pooled[i] = mean;
      pooled[channels + i] = mean * slope;
      pooled[2 * channels + i] = third == ThirdMeasure::maximum ? maxima[i] : mean * curve;
    }
    std::fill(pooled + 3 * channels, pooled + padded(3 * channels), 0.F);
    return pooled;
  }

  /// Returns the block's last layer with the offsets that its pooling gives.
  kernels::Layer last_layer(const Model::Block& block, const float* middle) {
    kernels::Layer last = block.last;
    if (block.pooling) {
      const float* const channels = middle + board_floats(last.norm.panels);
      last.norm.offset = dense(block.pooling->to_offsets,
                               pool(block.pooling->norm, channels, ThirdMeasure::maximum));
    }
    return last;
  }

  void add_blocks(std::span<const Model::Block> blocks, float* values, int depth) {
    for (const Model::Block& block : blocks) {
      float* const middle = apply(shape_, block.first, values, memory_.middle.at(depth));
      add_blocks(block.inner, middle, depth + 1);
      convolve(shape_, last_layer(block, middle), middle, true, values);
    }
  }

  /// Writes the layer's first output for each point.
  void write_plane(const kernels::Layer& layer, const float* input, std::span<float> plane) {
    const float* const outputs = apply(shape_, layer, input, memory_.middle[1]);
    for (int point = 0; point < points_; ++point) plane[point] = outputs[point * panel_lanes];
  }

  void policy_head(const float* channels, std::span<float> logits) {
    write_plane(last_layer(model_.policy, channels), channels, logits);
    // The pass is judged from the same pooled channels as the points.
    const float* values = memory_.pooled.data();
    for (const kernels::Layer& layer : model_.pass) values = dense(layer, values);
    logits[points_] = values[0];
  }

  void value_head(const float* channels, bool may_have_no_result, const Answer& answer) {
    const float* const pooled = pool(model_.value_norm, channels, ThirdMeasure::curved_mean);
    const float* const verdict = dense(model_.verdict, dense(model_.hidden, pooled));
    std::array<float, 3> chances{};
    for (int i = 0; i < 3; ++i) chances[i] = verdict[i] + model_.outcome_bias[i];
    auto& [win, loss, no_result] = chances;
    if (!may_have_no_result) no_result = impossible;
    softmax(kernels_, chances);
    answer.value = win - loss;
    const float lead = verdict[panel_lanes + 2] + model_.lead_bias;
    answer.score = lead * model_.lead_unit * (1 - no_result);
  }

  void ownership_head(const float* channels, std::span<float> ownership) {
    write_plane(model_.ownership, channels, ownership);
    // tanh(x) = (e - 1) / (e + 1), where e is the exponential of 2x.
    for (float& value : ownership) value *= 2;
    exponentiate(kernels_, ownership);
    for (float& value : ownership) value = (value - 1) / (value + 1);
  }

  const Model& model_;
  const kernels::NetworkTable& kernels_;
  kernels::Shape shape_;
  int points_;
  Workspace& memory_ = workspace();
};

}  // namespace

bool forward_pass(const Model& model, const kernels::NetworkTable& kernels, BoardSize size,
                  std::span<const std::uint8_t> planes, std::span<const float> globals,
                  const Answer& answer) {
  ForwardPass(model, kernels, size).run(planes, globals, answer);
  return all_finite(answer.logits) && all_finite(answer.ownership) &&
         all_finite(std::array{answer.value, answer.score});
}

void softmax(const kernels::NetworkTable& kernels, std::span<float> logits) {
  const float highest = *std::ranges::max_element(logits);
  float* const weights = workspace().exponentials.assign(logits);
  for (std::size_t i = 0; i < logits.size(); ++i) weights[i] -= highest;
  kernels.exponentiate(weights, panels_for(static_cast<int>(logits.size())));

  float total = 0;
  for (std::size_t i = 0; i < logits.size(); ++i) {
    logits[i] = logits[i] == impossible ? 0 : weights[i];
    total += logits[i];
  }
  for (float& weight : logits) weight /= total;
}

}  // namespace hoshi::detail::network
