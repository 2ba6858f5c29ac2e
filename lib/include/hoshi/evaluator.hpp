// What judges positions for a search or an export: a Network, or a caller's function. See
// docs/reference/search.md.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "hoshi/network.hpp"
#include "hoshi/point.hpp"

namespace hoshi {

/// Positions to evaluate. Each array has a row for each, as in a shard but with unpacked planes.
struct Leaves {
  std::size_t count = 0;
  BoardSize size;
  std::vector<std::uint8_t> planes;    ///< In the shape() of the layout.
  std::vector<float> global_features;  ///< Empty unless the layout is `katago`.
  std::vector<std::uint8_t> legal;     ///< For each action, superko included.
  std::vector<float> komi;             ///< What the mover gets.
  std::vector<std::int16_t> handicap;
};

/// The answer to some Leaves, row for row.
struct Predictions {
  /// For each action. Those of illegal actions are ignored, and -infinity rules a legal one out.
  std::vector<float> logits;
  /// From -1 to 1, for the mover.
  std::vector<float> values;
  /// The mover's lead in points. If it is given, the search also cares for the score.
  std::vector<float> scores;
  /// For each point in the order of the actions, from -1 to 1 for the mover. If it is given, the
  /// search knows the dead stones, and when to pass.
  std::vector<float> ownership;
};

/// A Network, or a function from Leaves to Predictions. A function is called on the thread that
/// began the work, and whatever it throws is passed on.
class Evaluator {
 public:
  using Function = std::function<Predictions(Leaves)>;

  Evaluator() = default;
  Evaluator(Network network) : network_(std::move(network)) {}
  template <std::invocable<Leaves> Callable>
  Evaluator(Callable callable) : function_(std::move(callable)) {}

  explicit operator bool() const { return network_ || function_; }
  /// Null for a function.
  const Network* network() const { return network_ ? &*network_ : nullptr; }
  /// Empty for a network.
  const Function& function() const { return function_; }

 private:
  std::optional<Network> network_;
  Function function_;
};

}  // namespace hoshi
