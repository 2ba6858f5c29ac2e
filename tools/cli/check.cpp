// hoshi check: finds the first illegal move of each game record.
#include "hoshi/check.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "hoshi/picture.hpp"
#include "options.hpp"
#include "records.hpp"

namespace hoshi::cli::check_command {
namespace {

constexpr std::array ko_rules{KoRule::simple, KoRule::positional, KoRule::situational,
                              KoRule::natural_situational};

Judgement judge_under(KoRule ko, const RecordedGame& game) {
  Rules rules = game.rules;
  rules.ko = ko;
  return *check(game.record, rules);
}

void add_judgement(Json& json, const Judgement& judgement, const Record& record) {
  json["verdict"] = name(judgement.verdict);
  if (judgement.verdict == Verdict::legal) return;
  const Move& move = record.moves[judgement.move - 1];
  json["move"] = judgement.move;
  json["color"] = name(move.color);
  json["point"] = to_string(*move.point, record.size);
  if (judgement.repeats) json["repeats"] = *judgement.repeats;
}

std::string json_report(const RecordedGame& game, const Judgement& judgement, bool explain) {
  Json json;
  json["moves"] = game.record.moves.size();
  add_judgement(json, judgement, game.record);
  json["rules"] = name(game.rules.set);
  json["ko"] = name(game.rules.ko);
  json["suicide"] = name(game.rules.suicide);
  if (explain) {
    for (const KoRule ko : ko_rules) {
      add_judgement(json["by_ko_rule"][std::string(name(ko))], judge_under(ko, game), game.record);
    }
  }
  return game.json_line(json);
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
  for (const KoRule ko : ko_rules) {
    const Judgement other = judge_under(ko, game);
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
