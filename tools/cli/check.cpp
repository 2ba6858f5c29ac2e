// hoshi check: finds the first illegal move of each game record.
#include "common/check.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "hoshi/picture.hpp"
#include "options.hpp"
#include "records.hpp"

namespace hoshi::cli::check_command {
namespace {

std::string json_report(const RecordedGame& game, const Judgement& judgement, bool explain) {
  return game.json_line(common::check_fields(game.record, game.rules, judgement, explain));
}

/// "move 7 (B C3)".
std::string move_text(int number, const Record& record) {
  return fmt::format("move {} ({})", number, to_string(record.moves[number - 1], record.size));
}

std::string verdict_text(const Judgement& judgement, const Record& record) {
  if (judgement.verdict == Verdict::legal) return "legal";
  return fmt::format("{} at {}", name(judgement.verdict), move_text(judgement.move, record));
}

std::string reason_text(const Judgement& judgement, const Record& record) {
  if (judgement.verdict == Verdict::legal) return {};
  if (judgement.verdict == Verdict::occupied) return ": a stone is already there";
  if (!judgement.repeats) return ": it leaves its own chain without a liberty";
  const int earlier = *judgement.repeats;
  const int cycle = judgement.move - earlier;
  return fmt::format(": it repeats the {}, {} move{} earlier",
                     earlier == 0 ? "setup" : "position after " + move_text(earlier, record), cycle,
                     cycle == 1 ? "" : "s");
}

std::string explanation(const RecordedGame& game, const Judgement& judgement) {
  std::string text;
  for (const auto& [ko, other] : common::judge_by_ko_rule(game.record, game.rules)) {
    text += fmt::format("  {:<21}{}{}\n", name(ko), verdict_text(other, game.record),
                        reason_text(other, game.record));
  }
  if (judgement.verdict == Verdict::legal) return text;
  const Game before = *replay(game.record, game.rules, judgement.move - 1);
  return fmt::format("{}\nBefore move {}:\n{}\n", text, judgement.move,
                     to_text(Picture{game.record.size, before.board().stones()}));
}

std::string text_report(const RecordedGame& game, const Judgement& judgement, bool explain) {
  const std::size_t moves = game.record.moves.size();
  return fmt::format("{}: {}; {} move{}, {} rules (ko {}, suicide {})\n{}", game.label(),
                     verdict_text(judgement, game.record), moves, moves == 1 ? "" : "s",
                     name(game.rules.set), name(game.rules.ko), name(game.rules.suicide),
                     explain ? explanation(game, judgement) : "");
}

Exit run(const Arguments& arguments) {
  const auto report = arguments.has("--json") ? json_report : text_report;
  const bool explain = arguments.has("--explain");
  return for_each_game(arguments, false, [&](const RecordedGame& game) {
    const Judgement judgement = *check(game.record, game.rules);
    return GameReport{report(game, judgement, explain),
                      judgement.verdict == Verdict::legal ? Exit::success : Exit::finding};
  });
}

}  // namespace

Command describe() {
  return {.name = "check",
          .summary = "Replay game records and name the first illegal move of each",
          .options = {option::rules,
                      option::ko,
                      option::suicide,
                      {"--explain", "",
                       "Give the verdict under all four ko rules, and what a move repeats"},
                      option::charset,
                      option::threads,
                      option::json},
          .run = run,
          .operands = option::files,
          .examples = {"hoshi check games/", "hoshi check game.sgf --ko positional --explain"}};
}

}  // namespace hoshi::cli::check_command
