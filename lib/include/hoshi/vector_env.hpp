// Many games that advance together by one chosen move each. docs/reference/environment.md is the
// manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/backend.hpp"
#include "hoshi/batch.hpp"
#include "hoshi/layout.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/result.hpp"
#include "hoshi/setup.hpp"

namespace hoshi {

/// What becomes of a game that ends, as in Gymnasium.
enum class Autoreset : std::uint8_t {
  next_step,  ///< The next step ignores its action and begins a new game.
  same_step,  ///< The step that ends it shows the new game.
  disabled,   ///< Stepping is an error until reset() has begun a new game.
};

struct VectorEnvOptions {
  std::size_t num_envs = 1;
  /// Game k after the seed s has the handicap `first + (s - 1 + k) % (last - first + 1)`.
  HOSHI_SETUP_FIELDS;
  Layout layout = Layout::hoshi;
  std::optional<int> max_moves;  ///< Passes included. Empty for two moves for each point.
  Autoreset autoreset = Autoreset::next_step;

  int threads = 0;                       ///< 0 for every core. A small batch uses fewer.
  Backend backend = Backend::automatic;  ///< Any but `reference`.

  int komi_spread = 0;  ///< Each game adds a whole number from minus this to this to its komi.
  /// Plays the other side, so that a step is the caller's move and its reply.
  std::optional<PlayoutPolicy> opponent;
  /// The caller's colour against the `opponent`. Empty for each in turn.
  std::optional<Color> color;
};

/// The results are the same on every back end and at every thread count. Calls from several
/// threads take turns, and one that fails has changed nothing.
///
/// The caller owns every array. Each has a row for each environment, or is empty if not wanted.
class VectorEnv {
 public:
  /// The positions, for the players to move.
  struct Observations {
    /// Rows of observation_bytes(): a float for each element of the layout's shape() under
    /// `openspiel`, and otherwise a byte.
    std::span<std::byte> planes;
    std::span<bool> masks;  ///< Rows of one more than the points: the legal actions.
    std::span<Color> to_move;
    std::span<float> komi;  ///< What White gets.
    std::span<std::int16_t> handicap;
    std::span<float> global_features;  ///< Rows of `global_feature_count`, under `katago` alone.
  };

  /// For the players who have just moved, or the caller against an opponent. A game is counted as
  /// it stands, with no stone dead.
  struct Outcomes {
    std::span<float> rewards;    ///< 1 for a win, -1 for a loss, and otherwise 0.
    std::span<float> scores;     ///< The winning margin, or minus the losing one; 0 until the end.
    std::span<bool> terminated;  ///< By two passes.
    std::span<bool> truncated;   ///< By `max_moves`.
  };

  /// What decides an environment's later games and its random_actions().
  struct RandomState {
    std::uint64_t seed = 1;
    std::uint64_t games = 0;  ///< Begun before this one, with this seed.
    std::uint64_t draws = 0;  ///< By random_actions().
  };

  /// The games are begun, and environment i has the seed 1 + i.
  static Result<VectorEnv> create(const VectorEnvOptions& options);

  VectorEnv(VectorEnv&&) noexcept;
  VectorEnv& operator=(VectorEnv&&) noexcept;
  ~VectorEnv();

  const VectorEnvOptions& options() const;
  std::size_t observation_bytes() const;

  /// Begins a new game in the environments that `which` marks, or in all, and shows all. With
  /// `seeds`, those environments start again from their game 0. A seed decides freely placed
  /// handicaps and random_actions().
  Result<void> reset(const Observations& observations, std::span<const std::uint64_t> seeds = {},
                     std::span<const bool> which = {});

  /// Plays an action_of() the layout in each game. Under `same_step`, the last position of a game
  /// that ends goes to its row of `last`, and the other rows are left alone.
  Result<void> step(std::span<const std::int64_t> actions, const Observations& observations,
                    const Outcomes& outcomes, const Observations& last = {});

  /// Draws uniformly from each game's legal actions, the pass among them.
  Result<void> random_actions(std::span<std::int64_t> actions);

  /// The board of one environment.
  Result<Stones> stones(std::size_t index) const;

  /// The games as they stand, with their histories, komi and handicaps. It takes time in proportion
  /// to the moves since the last call.
  GameBatch state() const;
  std::vector<RandomState> random_states() const;
  /// Replaces the games by those of a batch of the same length, size and rules, and shows them. One
  /// with two passes, or with `max_moves` moves, is over. Against an opponent, the caller takes the
  /// side to move. With `random_states` too, this becomes an exact copy of another environment.
  Result<void> set_state(const GameBatch& games, const Observations& observations,
                         std::span<const RandomState> random_states = {});

 private:
  class State;

  explicit VectorEnv(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace hoshi
