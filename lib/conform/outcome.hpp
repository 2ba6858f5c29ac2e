// How one game on the engine under test went.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ko/case.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::detail::conform {

using ko::judge;
using ko::JudgedCase;
using ko::MoveRules;
using ko::MoveSequence;

/// The command by which an engine is asked about a move.
enum class Probe : std::uint8_t { is_legal, play, genmove };

std::string_view name(Probe probe);
Result<Probe> parse_probe(std::string_view text);

enum class Answer : std::uint8_t {
  accepted,
  refused,
  ended,          ///< It accepted the move, and then not even a pass.
  avoided,        ///< Its `genmove` chose otherwise, though it plays the move without the history.
  none,           ///< It would not set up the game, or the game was broken off.
  wrong,          ///< A board, a count or the like is wrong, as Outcome::kind says.
  contradiction,  ///< Its `play` refused what its `is_legal` allowed.
  nonsense,
  hang,
  crash,
  flood,
};

/// Whether an answer is a fault under any rules.
constexpr bool is_always_fault(Answer answer) { return answer >= Answer::wrong; }
/// Whether it ended the engine's process.
constexpr bool is_fatal(Answer answer) { return answer >= Answer::hang; }

/// The engine accepted every move of `line` but perhaps the last.
struct Outcome {
  MoveSequence line;
  Answer answer = Answer::none;
  /// What the engine did, in words.
  std::string detail;
  /// What leads a fresh engine here. A bare `loadsgf` stands for loading the line's setup.
  std::vector<std::string> commands;
  Probe probe = Probe::play;
  /// The name of the fault, for an answer that always is one.
  std::string kind;
  std::optional<Komi> komi;  ///< Of a game that was scored.
};

/// Games that ended in the same way, and the shortest of them.
struct Finding {
  std::uint64_t games = 0;
  Outcome example;

  void add(const Outcome& outcome, std::uint64_t count = 1);
};

}  // namespace hoshi::detail::conform
