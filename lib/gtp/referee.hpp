// One game between two GTP programs. docs/match.md says how it is judged.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

/// Starts both programs afresh and plays the game; nothing if it is cancelled. Throws BadResult if
/// a program cannot be started, or refuses the board or the komi.
std::optional<RefereedGame> referee(const Pairing& pairing, const std::function<bool()>& cancelled);

}  // namespace hoshi::detail::gtp
