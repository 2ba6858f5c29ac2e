#include "hoshi/record_score.hpp"

#include <fmt/format.h>

#include "board/stones.hpp"
#include "core/text.hpp"
#include "life/removal.hpp"

namespace hoshi {
namespace {

/// Records are often counted under other rules than they were played by.
Rules most_lenient(Rules rules) {
  rules.ko = KoRule::simple;
  rules.suicide = SuicideRule::any;
  return rules;
}

std::string fault_text(const Record& record, const Judgement& fault, std::string_view rules) {
  return fmt::format("move {} ({}) is illegal under {}: {}", fault.move,
                     to_string(record.moves[fault.move - 1], record.size), rules,
                     name(fault.verdict));
}

/// Whether the last move is a stone that closes a cycle without a pass in it.
bool ends_in_a_cycle(const Game& game) {
  const auto positions = game.detail_history().entries();
  const auto& last = positions.back();
  for (std::size_t i = positions.size() - 1; i > 0 && !positions[i].after_pass; --i) {
    const auto& earlier = positions[i - 1];
    if (earlier.to_move == last.to_move && earlier.stones == last.stones) return true;
  }
  return false;
}

/// Whether a result such as "B+R" or "W+Time" names a winner who was not found by counting.
bool is_uncounted(std::string_view result) {
  const std::string text = detail::ascii_lower(detail::trim(result));
  return text.size() > 2 && (text.starts_with("b+") || text.starts_with("w+")) &&
         std::string_view("rtf").find(text[2]) != std::string_view::npos;
}

/// One stone of each chain.
PointSet one_stone_per_chain(const Board& board, PointSet stones) {
  PointSet names;
  while (!stones.empty()) {
    const Point name = *stones.begin();
    names.insert(name);
    stones -= board.chain(name) | PointSet{name};
  }
  return names;
}

void warn_of_doubts(const Board& board, const LifeEstimate& life,
                    std::vector<std::string>& warnings) {
  if (life.looks_unfinished) {
    warnings.emplace_back("the game looks unfinished, so the count may not be its result");
  }
  // In the middle of a game nearly everything is unclear or open, and a list would not help.
  constexpr int most_open_points = 10;
  if (!life.looks_unfinished && !life.unclear.empty()) {
    warnings.push_back(fmt::format(
        "it is unclear whether these chains live: {}",
        detail::board::point_list(one_stone_per_chain(board, life.unclear), board.size())));
  }
  if (!life.open_borders.empty() &&
      (!life.looks_unfinished || life.open_borders.size() <= most_open_points)) {
    warnings.push_back(fmt::format("a border is still open at {}",
                                   detail::board::point_list(life.open_borders, board.size())));
  }
}

PointSet find_dead(const Record& record, const Game& game, const DeadStoneChoice& choice,
                   RecordScore& result) {
  const Board& board = game.board();
  const DeadStones usual =
      detail::life::removes_dead_stones(game.rules()) ? DeadStones::automatic : DeadStones::none;
  switch (choice.source.value_or(usual)) {
    case DeadStones::automatic:
      result.life = estimate_life(board, game.to_move(), choice.seed);
      warn_of_doubts(board, *result.life, result.warnings);
      return result.life->dead;
    case DeadStones::marked:
      if (record.territory == ByColor<PointSet>()) {
        result.warnings.emplace_back("the record marks no territory (TB, TW), so no stone is dead");
      }
      return (board.stones().black & record.territory.white) |
             (board.stones().white & record.territory.black);
    case DeadStones::listed: {
      PointSet dead = choice.listed;
      for (const Point point : choice.listed) dead |= board.chain(point);
      return dead;
    }
    case DeadStones::none: break;
  }
  return {};
}

}  // namespace

ScoreOptions score_options(const Record& record) {
  return {record.rules.value_or(Rules()), record.komi, record.handicap};
}

Result<RecordScore> score(const Record& record, const ScoreOptions& options,
                          const DeadStoneChoice& dead) {
  const Rules lenient = most_lenient(options.rules);
  const Result<Game> game = replay(record, lenient);
  if (!game) {
    const Result<Judgement> fault = check(record, lenient);
    if (!fault || fault->verdict == Verdict::legal) return game.error();
    return Error{fault_text(record, *fault, "any rules") + "; the game cannot be counted",
                 ErrorKind::illegal_move};
  }

  RecordScore result;
  result.to_move = game->to_move();
  result.judgement = *check(record, options.rules);
  if (result.judgement.verdict != Verdict::legal) {
    result.warnings.push_back(fault_text(record, result.judgement, "these rules"));
  }
  if (is_uncounted(record.result)) {
    result.warnings.push_back(
        fmt::format("the game ended without a count: {}", detail::quote(record.result)));
  }
  result.is_void = options.rules.cycles_are_void && ends_in_a_cycle(*game);
  if (result.is_void) result.warnings.emplace_back("the game ends in a cycle, which is no result");

  result.ending = Ending::of(*game, find_dead(record, *game, dead, result));
  const Result<Score> counted = score(result.ending, options);
  if (!counted) return counted.error();
  result.score = *counted;
  return result;
}

std::string result_text(const RecordScore& score) {
  return score.is_void ? "Void" : result_text(score.score);
}

}  // namespace hoshi
