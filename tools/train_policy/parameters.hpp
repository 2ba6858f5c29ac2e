// The tactical policy's weights as real numbers, with their gradients and the Adam optimiser.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/tactical_weights.hpp"

namespace hoshi::train {

/// A parameter is a natural logarithm: of a weight, or of the odds of a redraw.
class Parameters {
 public:
  static constexpr int none = -1;

  /// All choices are equally likely, and every other self-atari is drawn again.
  Parameters();

  /// The parameters as the kernels read them, rounded.
  const detail::TacticalWeights& weights() const { return *weights_; }
  /// As data/tactical-policy.txt holds them.
  std::string text() const;

  int size() const { return static_cast<int>(values_.size()); }
  /// The parameter behind an entry of weights(): a pattern's score, or a chance of a redraw.
  int of_entry(const std::uint8_t& entry) const { return by_offset_[offset_of(entry)]; }
  int of_class(int context, int point_class) const {
    return classes_[context * kernels::choice::class_count + point_class];
  }

  /// Moves the parameters against a gradient, and updates weights().
  void descend(const std::vector<float>& gradient, float rate, float weight_decay);
  /// Starts the optimiser afresh, for another loss.
  void forget_gradients();

 private:
  enum class Kind : std::uint8_t { pattern, point_class, redraw };

  struct Value {
    Kind kind;
    std::string line;                    // For a pattern, all but the score.
    std::vector<std::uint8_t*> entries;  // Of weights(); none for a class.
    float value = 0;
    float momentum = 0;
    float mean_square = 0;
  };

  std::size_t offset_of(const std::uint8_t& entry) const {
    return &entry - reinterpret_cast<const std::uint8_t*>(weights_.get());
  }
  void add(Value value);
  void add_pattern(const std::string& line);
  void add_shapes();
  void add_sides();
  void add_classes_and_redraws();
  static int rounded(const Value& value);
  void update_weights();

  std::unique_ptr<detail::TacticalWeights> weights_;
  std::vector<Value> values_;
  std::vector<int> by_offset_;
  std::vector<int> classes_;
  int steps_ = 0;
};

}  // namespace hoshi::train
