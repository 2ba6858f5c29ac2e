#include "playout/game_record.hpp"

#include <fmt/format.h>

#include "hoshi/outcome.hpp"
#include "hoshi/score.hpp"

namespace hoshi::detail::playout {
namespace {

std::string result_of(const FinishedPlayout& game, const board::HandicapSetup& handicap,
                      const Rules& rules) {
  const double margin = game.lead - handicap.compensation - handicap.komi.points();
  const Outcome outcome = outcome_of(rules, handicap.handicap, margin, game.capped);
  return outcome.is_void ? "Void" : result_text(Score{.margin = margin, .winner = outcome.winner});
}

}  // namespace

Record record_of(const PlayoutConfig& config, std::uint64_t number, std::span<const Move> moves) {
  const PlayoutOptions& options = config.options();
  const board::HandicapSetup& handicap = config.setup().handicap_of(number);
  Record record{.size = options.size,
                .rules = options.rules,
                .komi = handicap.komi,
                .handicap = handicap.handicap};
  if (options.from) {
    record.setup = options.from->setup;
    record.to_move = options.from->to_move;
    record.moves = options.from->moves;
    record.edits = options.from->edits;
  } else {
    const board::StartPosition start = config.start(number);
    record.setup = start.stones;
    record.to_move = start.to_move;
  }
  record.moves.insert(record.moves.end(), moves.begin(), moves.end());
  return record;
}

Record record_of(const PlayoutConfig& config, const FinishedPlayout& game) {
  const PlayoutOptions& options = config.options();
  Record record = record_of(config, game.number, game.moves);
  record.result = result_of(game, config.setup().handicap_of(game.number), options.rules);
  record.comment = fmt::format(
      "{} game {} of seed {} ({}){}{}.",
      options.policy == PlayoutPolicy::tactical ? "Tactical" : "Random", game.number, options.seed,
      config.stream_text(),
      options.from ? fmt::format(", played on from move {}", options.from->moves.size()) : "",
      game.capped ? ", cut off" : "");
  return record;
}

}  // namespace hoshi::detail::playout
