// One game between two GTP programs. docs/reference/match.md says how it is judged.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gtp/client.hpp"
#include "hoshi/record.hpp"
#include "os/deadline.hpp"

namespace hoshi::detail::gtp {

enum class GameEnd : std::uint8_t {
  count,           ///< Two passes, and no dispute over dead stones.
  disputed_count,  ///< The programs named different dead stones, so the referee chose.
  resignation,
  forfeit,
  move_limit,
};

std::string_view name(GameEnd end);

struct Pairing {
  ByColor<std::vector<std::string>> commands;
  Record start;  ///< With rules and komi. Its moves are legal, and are played for the programs.
  std::uint64_t seed = 1;
  os::Seconds timeout{};  ///< For one answer.
  int max_moves = 0;
};

struct RefereedGame {
  Record record;  ///< With the players, the result, and a comment if the end needs one.
  GameEnd end = GameEnd::count;
  std::optional<Color> winner;  ///< Empty for a draw or a void game.
  bool is_void = false;
};

/// The two programs of the games that one thread referees. They keep running between games.
class EnginePair {
 public:
  explicit EnginePair(std::function<bool()> cancelled) : cancelled_(std::move(cancelled)) {}

  /// The clients for these commands: those of the last game, with either colour, or new ones.
  ByColor<GtpClient*> clients_for(const ByColor<std::vector<std::string>>& commands);

 private:
  std::function<bool()> cancelled_;
  std::array<std::unique_ptr<GtpClient>, 2> clients_;  // Black's, then White's.
};

/// Plays the game; nothing if it is cancelled. A program that forfeits is started afresh for its
/// next game. Throws BadResult if a program cannot be started, or refuses the board or the komi.
std::optional<RefereedGame> referee(const Pairing& pairing, EnginePair& engines);

}  // namespace hoshi::detail::gtp
