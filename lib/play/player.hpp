// The one interface of everything that chooses moves.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "core/random.hpp"
#include "hoshi/player.hpp"
#include "hoshi/record.hpp"
#include "os/call_queue.hpp"
#include "search/turn.hpp"

namespace hoshi::detail::play {

using search::Turn;

/// The independent random streams of a game. Stored data sets depend on their numbers.
enum class RandomStream : std::uint8_t { komi, kept, sampling = 3, labels, full_search, play_out };

inline std::uint64_t stream_key(std::uint64_t seed, RandomStream stream, std::uint64_t move = 0) {
  return key_of(key_of(seed, static_cast<std::uint64_t>(stream)), move);
}

/// Draws from `key` whether something happens that has this chance.
inline bool happens(double chance, std::uint64_t key) {
  return static_cast<double>(key >> 11) * 0x1p-53 < chance;
}

/// A game that is to be played.
struct Pairing {
  std::uint64_t number = 0;
  Record start;          ///< It has rules, and its moves are legal.
  ByColor<int> players;  ///< Their places among the run's players.
  std::uint64_t seed = 0;
  int max_moves = 0;  ///< After the start.
  bool may_resign = true;
};

/// A program has lost a game by a crash, a timeout, an illegal move or a protocol error.
struct Forfeit {
  Color loser;
  std::string reason;
};

/// What a search found out about a position.
struct Analysis {
  /// For each point in reading order, and then for the pass. Empty unless the search was full.
  std::vector<float> policy;
  double value = 0;             ///< For the mover, from -1 to 1.
  std::optional<double> score;  ///< The mover's lead, if the evaluator gives scores.
};

struct Choice {
  std::optional<Move> move;  ///< Empty if the player resigns or forfeits.
  std::optional<Analysis> analysis;
  std::optional<Forfeit> forfeit;
  bool is_pending = false;  ///< The player is still thinking, and must be given the turn again.
};

/// A player moves in many games at once. One thread uses it. Any call may throw Stopped, or
/// BadResult for a failure that ends the run.
class Player {
 public:
  virtual ~Player() = default;

  /// Fills in a choice for each turn. At least one of them is not pending.
  virtual void choose(std::span<const Turn> turns, std::span<Choice> choices) = 0;

  /// The number of turns at a time that would keep its evaluator busy.
  virtual std::size_t wanted_turns() const { return 0; }
  /// Whether it can join another game.
  virtual bool has_room() const { return true; }
  /// Takes one side of a game. Returns the player's name, if it knows one. May throw Forfeit.
  virtual std::string join(const Pairing& /*pairing*/, Color /*color*/) { return {}; }
  /// The chains that it holds to be dead after two passes, if it has a view. May throw Forfeit.
  virtual std::optional<PointSet> dead_stones(const Turn& /*turn*/) { return std::nullopt; }
  /// Ends its part in a game, whether or not it has joined.
  virtual void leave(std::uint64_t /*number*/, bool /*has_forfeited*/) {}
};

/// Fails for options out of range.
Result<void> check_player(const PlayerOptions& options);

/// What a player may use as it thinks.
struct Resources {
  int threads = 1;
  Progress& progress;  ///< The player polls it.
  /// Where an evaluator that is a function is called. Null for the player's own thread.
  os::CallQueue* calls = nullptr;
};

std::unique_ptr<Player> make_player(const PlayerOptions& options, const Resources& resources);

/// The network with which the player searches, or else the built-in one.
Network network_of(const PlayerOptions& options);

/// Whether a player with this threshold gives up. It never does so early, when a handicap makes any
/// game look lost.
bool resigns(const Turn& turn, const Choice& choice, double resign_below);

}  // namespace hoshi::detail::play
