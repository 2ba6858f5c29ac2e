#include "ko/case.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "hoshi/board.hpp"
#include "hoshi/detail/history.hpp"
#include "ko/classify.hpp"

namespace hoshi::detail::ko {
namespace {

using Verdicts = decltype(JudgedCase::verdicts);

/// Judges a move under the rules that `verdicts` shows to have allowed every move before it.
void judge_move(const board::History& history, const Move& move, Verdicts& verdicts) {
  // Nearly every move is legal under the strictest rules, and so under all.
  const bool plain = history.check(move, MoveRules().to_rules()) == Verdict::legal;
  for (int index = 0; index < MoveRules::count; ++index) {
    std::optional<Verdict>& verdict = verdicts[index];
    if (verdict != Verdict::legal) {
      verdict.reset();
    } else if (!plain) {
      verdict = history.check(move, MoveRules::at(index).to_rules());
    }
  }
}

PlayedMove play(board::History& history, const Move& move) {
  history.play_unchecked(move);
  const Board& board = history.board();
  const bool is_suicide = move.point && !board.at(*move.point);
  return {move, is_suicide ? 0 : board.captured_count(), is_suicide,
          board.ko_point(opponent(move.color))};
}

std::string count_of(int count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

/// The ko rules that give this verdict when any suicide is allowed: "positional, situational".
std::string rules_that_say(const JudgedCase& ko_case, std::optional<Verdict> verdict) {
  std::string names;
  for (const KoRule rule : all_ko_rules) {
    if (ko_case.verdict({rule, SuicideRule::any}) == verdict) {
      names += fmt::format("{}{}", names.empty() ? "" : ", ", name(rule));
    }
  }
  return names;
}

}  // namespace

std::optional<JudgedCase> judge(MoveSequence line) {
  const Result<Board> start = Board::from_stones(line.size, line.setup);
  if (!start || line.moves.empty()) return std::nullopt;
  board::History history(*start, line.to_move);

  Verdicts verdicts;
  verdicts.fill(Verdict::legal);
  decltype(JudgedCase::forbidden_cycle) forbidden_cycle{};
  std::vector<PlayedMove> steps;
  steps.reserve(line.moves.size());
  for (const Move& move : line.moves) {
    judge_move(history, move, verdicts);
    const auto lenient_verdict = verdicts[MoveRules{KoRule::simple, SuicideRule::any}.index()];
    if (!lenient_verdict) return std::nullopt;
    if (lenient_verdict == Verdict::occupied || lenient_verdict == Verdict::off_board) continue;
    if (&move == &line.moves.back() && move.point) {
      for (const KoRule rule : all_ko_rules) {
        const auto earlier = history.repeated_by(move.color, *move.point, rule);
        if (earlier)
          forbidden_cycle[static_cast<int>(rule)] =
              static_cast<int>(line.moves.size()) - earlier->latest;
      }
    }
    steps.push_back(play(history, move));
  }

  const int earlier_moves = static_cast<int>(line.moves.size()) - 1;
  JudgedCase result{std::move(line), verdicts, {}, earlier_moves, forbidden_cycle};
  if (steps.size() == result.line.moves.size() && !result.last_move().is_pass()) {
    std::tie(result.classification, result.prefix_length) = classify(steps, history);
  }
  return result;
}

std::string describe(const JudgedCase& ko_case) {
  const auto& [kind, cycle_length, passes, suicides] = ko_case.classification;
  std::string text(name(kind));
  if (!is_superko(kind)) return text;
  text += ": a cycle of " + count_of(cycle_length, "move", "moves");
  if (passes > 0) text += ", " + count_of(passes, "pass", "passes");
  if (suicides > 0) text += ", " + count_of(suicides, "suicide", "suicides");
  if (const std::string rules = rules_that_say(ko_case, Verdict::superko); !rules.empty()) {
    text += "; superko under " + rules;
  }
  if (const std::string rules = rules_that_say(ko_case, std::nullopt); !rules.empty()) {
    text += "; an earlier move is illegal under " + rules;
  }
  return text;
}

}  // namespace hoshi::detail::ko
