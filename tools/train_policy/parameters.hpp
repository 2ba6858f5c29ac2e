// The weights as real numbers, and the descent that improves them.
#pragma once

#include <array>
#include <vector>

#include "core/tactical_weights.hpp"

namespace hoshi::train {

/// The slope of a loss: by the logarithm of each choice's weight, and by the log-odds of each
/// chance.
struct Gradient {
  static constexpr int shape_count = 1 << 2 * kernels::shape_cells;

  /// These go as the tables of TacticalWeights do, row after row.
  std::array<float, 2 * 2 * shape_count> shapes;
  std::array<float, sizeof(detail::TacticalWeights::context_scores)> contexts;
  std::array<float, sizeof(detail::TacticalWeights::acceptance)> acceptance;
};

class Parameters {
 public:
  explicit Parameters(const detail::TacticalWeights& start);

  /// Returns the parameters, rounded.
  const detail::TacticalWeights& weights() const { return weights_; }

  /// Takes one step of Adam. No parameter moves a log-odds by much more than `rate`.
  void descend(const Gradient& gradient, float rate);

 private:
  struct Parameter {
    float value = 0;
    float slope = 0;   // A running mean.
    float square = 0;  // Likewise, of the slope's square.
  };

  void move(Parameter& parameter, float slope, float rate) const;

  detail::TacticalWeights weights_;
  std::vector<Parameter> pairs_;
  std::vector<Parameter> contexts_;
  std::vector<Parameter> acceptance_;
  int steps_ = 0;
};

}  // namespace hoshi::train
