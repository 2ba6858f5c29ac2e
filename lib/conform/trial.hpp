// A trial is one game on the engine under test. Trials that go wrong become faults.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hoshi/conform.hpp"
#include "ko/case.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::detail::conform {

using ko::judge;
using ko::JudgedCase;
using ko::MoveRules;
using ko::MoveSequence;

enum class Answer : std::uint8_t {
  accepted,
  refused,
  ended,          ///< It accepted the move, and then not even a pass.
  avoided,        ///< Its `genmove` chose otherwise, though it plays the move without the history.
  none,           ///< It would not set up the game, or the game was broken off.
  wrong,          ///< A board, a count or the like is wrong, as Trial::kind says.
  contradiction,  ///< Its `play` refused what its `is_legal` allowed.
  nonsense,
  hang,
  crash,
  flood,
};

/// To end the game at a move is one way to enforce a rule against it.
constexpr bool is_refusal(Answer answer) {
  return answer == Answer::ended || answer == Answer::refused || answer == Answer::avoided ||
         answer == Answer::contradiction;
}
/// Whether an answer is a fault under any rules.
constexpr bool is_always_fault(Answer answer) { return answer >= Answer::wrong; }
/// Whether an answer ended the engine's process.
constexpr bool is_fatal(Answer answer) { return answer >= Answer::hang; }

/// The engine accepted every move of `line` but perhaps the last.
struct Trial {
  MoveSequence line;
  Answer answer = Answer::none;
  /// What the engine did, in words.
  std::string detail;
  /// The commands that lead a new process here. A bare `loadsgf` loads the setup of the line.
  std::vector<std::string> commands;
  Probe probe = Probe::play;
  /// The name of the fault, for an answer that always is one.
  std::string kind;
  std::optional<Komi> komi;  ///< Of a game that was scored.
};

/// Games that ended in the same way, and the shortest of them.
struct Finding {
  std::uint64_t games = 0;
  Trial example;

  void add(const Trial& trial, std::uint64_t count = 1) {
    const auto complexity = [](const MoveSequence& line) {
      return std::pair(line.has_setup(), line.moves.size());
    };
    if (games == 0 || complexity(trial.line) < complexity(example.line)) example = trial;
    games += count;
  }
};

/// The games that went wrong in one way, with an example that is shrunk.
struct Fault : Finding {
  std::string kind;
  ConformCheck check = ConformCheck::ko;
  // These are as in ConformFault.
  std::optional<bool> is_reproduced;
  std::string cause;
  std::optional<int> history;
};

}  // namespace hoshi::detail::conform
