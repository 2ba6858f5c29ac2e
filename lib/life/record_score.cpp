#include "hoshi/record_score.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "board/stones.hpp"
#include "core/text.hpp"
#include "hoshi/outcome.hpp"
#include "io/game_result.hpp"
#include "life/disagreement.hpp"
#include "life/finish.hpp"
#include "life/katago_ending.hpp"
#include "score/counting_rules.hpp"
#include "score/regions.hpp"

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

/// Whether the last move is a stone that closes a cycle without a pass in it. KataGo plays a cycle
/// twice.
bool ends_in_a_cycle(const Game& game) {
  const auto& positions = game.detail_history().entries();
  const auto& last = positions.back();
  int rounds_left = game.rules().katago ? 2 : 1;
  for (std::size_t i = positions.size() - 1; i > 0 && !positions[i].after_pass; --i) {
    const auto& earlier = positions[i - 1];
    if (earlier.to_move == last.to_move && earlier.stones == last.stones && --rounds_left == 0)
      return true;
  }
  return false;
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
  // A record that stops before KataGo's rules end it still has its dead stones on the board.
  const bool has_dead = game.rules().katago || detail::scoring::removes_dead_stones(game.rules());
  const DeadStones usual = has_dead ? DeadStones::automatic : DeadStones::none;
  switch (choice.source.value_or(usual)) {
    case DeadStones::automatic:
      result.life = estimate_life(game, choice.seed, choice.network ? *choice.network : Network());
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

Ending find_ending(const Record& record, const Game& game, const DeadStoneChoice& choice,
                   RecordScore& result) {
  if (!game.rules().katago) return Ending::of(game, find_dead(record, game, choice, result));
  std::vector<int> passes_for_ko = record.passes_for_ko;
  const auto before_edit = static_cast<int>(record.moves.size() - game.moves().size());
  for (int& index : passes_for_ko) index -= before_edit;
  Ending ending = detail::life::katago_ending(game, passes_for_ko);
  if (ending.is_played_out && !choice.source) return ending;
  const PointSet dead = find_dead(record, game, choice, result);
  ending.is_played_out = ending.is_played_out && dead == ending.dead;
  ending.dead = dead;
  return ending;
}

void play_to_the_end(const Game& game, const ScoreOptions& options, RecordScore& result) {
  std::optional<detail::life::FinishedGame> finished =
      detail::life::finish_game(game.board(), game.to_move(), result.ending.dead);
  if (!finished) {
    result.warnings.emplace_back(
        "too much is left to play to finish the game, so it is counted as it stands");
    return;
  }
  Ending ending = Ending::of(finished->board, finished->dead);
  ending.forced_answers = result.ending.forced_answers;
  ending.first_to_pass = result.ending.first_to_pass;
  ending.cleanup_moves = result.ending.cleanup_moves;
  result.ending = ending;
  const double before = std::exchange(result.score, *score(ending, options)).margin;
  constexpr double large_change = 8;
  if (const double change = std::abs(result.score.margin - before); change >= large_change) {
    result.warnings.push_back(
        fmt::format("the finishing moves change the count by {} points: check them", change));
  }
  result.finishing_moves = std::move(finished->moves);
}

/// Strong players resign a game that a large dead group has decided. If they counted it instead,
/// they may have seen a way for the group to live that the network misses.
void warn_of_a_large_kill(RecordScore& result) {
  constexpr int large_group = 10;
  constexpr double large_margin = 20;
  const Ending& ending = result.ending;
  const Color loser = result.score.margin > 0 ? Color::white : Color::black;
  if (std::abs(result.score.margin) < large_margin) return;
  for (const PointSet& area :
       detail::scoring::connected_components(result.score.territory[opponent(loser)])) {
    const PointSet group = area & ending.dead;
    if (group.size() < large_group) continue;
    result.warnings.push_back(
        fmt::format("the margin rests on {} dead stones near {}: check that they are dead",
                    group.size(), to_string(*group.begin(), ending.size)));
  }
}

}  // namespace

ScoreOptions score_options(const Record& record) {
  return {record.rules.value_or(Rules()), record.komi, record.handicap};
}

Result<RecordScore> score(const Record& record, const ScoreOptions& options,
                          const DeadStoneChoice& dead, Finish finish) {
  const Rules lenient = most_lenient(options.rules);
  const Result<Game> game = replay(record, lenient);
  if (!game) {
    const Result<Judgement> fault = check(record, lenient);
    if (!fault || fault->verdict == Verdict::legal) return game.error();
    return Error{fault_text(record, *fault, "any rules") + "; the game cannot be counted",
                 ErrorKind::illegal_move};
  }

  RecordScore result;
  result.judgement = *check(record, options.rules);
  if (result.judgement.verdict != Verdict::legal) {
    result.warnings.push_back(fault_text(record, result.judgement, "these rules"));
  }
  const detail::io::GameResult recorded = detail::io::parse_game_result(record.result);
  if (recorded.is_uncounted()) {
    result.warnings.push_back(
        fmt::format("the game ended without a count: {}", detail::quote(record.result)));
  }
  result.is_void = is_void(options.rules, ends_in_a_cycle(*game));
  if (result.is_void) result.warnings.emplace_back("the game ends in a cycle, which is no result");

  result.ending = find_ending(record, *game, dead, result);
  const Result<Score> counted = score(result.ending, options);
  if (!counted) return counted.error();
  result.score = *counted;

  const Ending as_recorded = result.ending;
  const bool stops_early = options.rules.counting == Counting::territory && result.life &&
                           !result.life->looks_unfinished && game->passes() == 0 &&
                           record.server.empty() && record.territory == ByColor<PointSet>() &&
                           !recorded.is_uncounted() && !result.is_void;
  // A composed position with sekis is meant as it stands.
  const bool is_composed = record.moves.empty() && !result.score.seki.empty();
  if (finish == Finish::always || (finish == Finish::automatic && stops_early && !is_composed))
    play_to_the_end(*game, options, result);
  if (result.life && game->passes() == 0) warn_of_a_large_kill(result);
  if (recorded.score && *recorded.score != result.score.margin && !result.is_void) {
    result.warnings.push_back(
        detail::life::explain_disagreement(*recorded.score, result, as_recorded, options));
  }
  return result;
}

std::string result_text(const RecordScore& score) {
  return score.is_void ? "Void" : result_text(score.score);
}

}  // namespace hoshi
