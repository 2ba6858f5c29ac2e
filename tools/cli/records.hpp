// What the commands that read game records share.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "hoshi/record.hpp"
#include "io/record_pipeline.hpp"
#include "output.hpp"

namespace hoshi::cli {

namespace option {
inline const Option files{"FILE", "",
                          "Records, folders or archives of them, or - for standard input"};
inline const Option from{"--from", "FILE", "Start from a position of this SGF record"};
inline const Option from_game{"--from-game", "K", "Which game of a collection, from 1 [1]"};
inline const Option move{"--move", "N", "The position after N moves of the record [all of them]"};
inline const Option charset{
    "--charset", "NAME", "The records' charset, such as GBK or Shift_JIS [their CA, else UTF-8]"};
}  // namespace option

/// A warning of the library, with flags for the settings that it names.
std::string with_flags(std::string message);

/// Returns the value of `--charset`, or "" without that flag.
std::string read_charset(const Arguments& arguments);

/// A record with the rules and komi in effect: the flags', else its own, else the defaults.
struct RecordedGame {
  const detail::io::Origin& origin;
  const Record& record;
  Rules rules;
  Komi komi;
  std::vector<std::string> warnings;  ///< On what was assumed in reading it.

  /// "game.sgf", or "games.sgf, game 2" in a collection; safe to print.
  std::string label() const;
  /// A line of JSON: `file` and `game`, then `fields`, then any `warnings` of the record.
  std::string json_line(const Json& fields) const;
};

/// What a command has to say about one game.
struct GameReport {
  std::string text;  ///< For stdout: whole lines.
  Exit exit = Exit::success;
};

/// Calls `report` for every game of the operands, on `--threads` threads at once, and prints the
/// reports in order. A file that cannot be read, or a BadResult from `report`, is printed as an
/// error (with `--json`, as a line with `file` and `error`) and the rest go on. Returns the worst
/// exit code. The komi is warned of only where the game `is_counted`.
Exit for_each_game(const Arguments& arguments, bool is_counted,
                   const std::function<GameReport(const RecordedGame&)>& report);

/// The position that `--from`, `--from-game` and `--move` name.
struct StartingPoint {
  Record record;  ///< Up to that position, with the rules and komi that hold, and no result.
  Game game;
};

/// Reads the position that `--from` names, if that is given. Throws BadResult for a bad record, and
/// for a `--size` that the record contradicts.
std::optional<StartingPoint> read_from(const Arguments& arguments);

}  // namespace hoshi::cli
