#include "playout/game_record.hpp"

#include <fmt/format.h>

#include "hoshi/score.hpp"

namespace hoshi::detail::playout {
namespace {

std::string result_of(const PlayedGame& game, const board::HandicapSetup& terms,
                      const Rules& rules) {
  if (game.capped && rules.cycles_are_void) return "Void";
  Score score;
  score.margin = game.lead - terms.compensation - terms.komi.points();
  if (score.margin == 0 && rules.tie != Tie::draw) {
    score.winner = rules.tie == Tie::black ? Color::black : Color::white;
  }
  return result_text(score);
}

}  // namespace

Record record_of(const PlayoutConfig& plan, std::uint64_t number, std::span<const Move> moves) {
  const PlayoutOptions& options = plan.options();
  const board::HandicapSetup& terms = plan.setup().handicap_of(number);
  Record record{
      .size = options.size, .rules = options.rules, .komi = terms.komi, .handicap = terms.handicap};
  if (options.from) {
    record.setup = options.from->setup;
    record.to_move = options.from->to_move;
    record.moves = options.from->moves;
    record.edits = options.from->edits;
  } else {
    const board::StartPosition opening = plan.start(number);
    record.setup = opening.stones;
    record.to_move = opening.to_move;
  }
  record.moves.insert(record.moves.end(), moves.begin(), moves.end());
  return record;
}

Record record_of(const PlayoutConfig& plan, const PlayedGame& game) {
  const PlayoutOptions& options = plan.options();
  Record record = record_of(plan, game.number, game.moves);
  record.result = result_of(game, plan.setup().handicap_of(game.number), options.rules);
  record.comment = fmt::format(
      "Random game {} of seed {} (stream {}){}{}.", game.number, options.seed, playout_stream,
      options.from ? fmt::format(", played on from move {}", options.from->moves.size()) : "",
      game.capped ? ", cut off" : "");
  return record;
}

}  // namespace hoshi::detail::playout
