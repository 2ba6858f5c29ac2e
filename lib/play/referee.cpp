#include "play/referee.hpp"

#include <fmt/format.h>

#include "gtp/ending.hpp"
#include "gtp/syntax.hpp"
#include "hoshi/sgf.hpp"
#include "score/counting_rules.hpp"

namespace hoshi::detail::play {
namespace {

void settle_dead_stones(RefereedGame& game, const Judges& judges) {
  const auto view_of = [&](Player* player) {
    return player != nullptr ? player->dead_stones(game.turn()) : std::nullopt;
  };
  const std::optional<PointSet> black = view_of(judges.players.black);
  const std::optional<PointSet> white = view_of(judges.players.white);
  game.dead = black && black == white ? *black : gtp::dead_stones(game.game, judges.network);
  if (!black || !white || black == white) return;
  const auto list = [&](const PointSet& dead) {
    return dead.empty() ? "none" : gtp::gtp_vertices(dead, game.game.board().size());
  };
  game.end = GameEnd::disputed_count;
  game.comment =
      fmt::format("dead stones disputed: black says {}; white says {}; the referee takes {}",
                  list(*black), list(*white), list(game.dead));
}

}  // namespace

RefereedGame::RefereedGame(Pairing given)
    : pairing(std::move(given)),
      game(*replay(pairing.start, *pairing.start.rules)),
      first_move(static_cast<int>(game.moves().size())) {}

Turn RefereedGame::turn() const {
  return {&game,
          game.to_move(),
          pairing.start.komi,
          pairing.start.handicap,
          pairing.number,
          pairing.seed,
          static_cast<int>(played().size())};
}

Record RefereedGame::record() const {
  Record record = pairing.start;
  record.moves.insert(record.moves.end(), played().begin(), played().end());
  record.players = names;
  record.ranks = {};
  record.territory = {};
  record.comment = comment;
  if (count) {
    record.result = result_text(*count);
    for (const Color color : {Color::black, Color::white})
      record.territory[color] =
          count->territory[color] | (dead & game.board().stones()[opponent(color)]);
  } else {
    record.result = outcome.is_void
                        ? "Void"
                        : fmt::format("{}+{}", outcome.winner == Color::black ? 'B' : 'W',
                                      end == GameEnd::resignation ? 'R' : 'F');
  }
  return record;
}

void play_choice(RefereedGame& game, const Choice& choice) {
  const Color mover = game.game.to_move();
  if (choice.forfeit) throw Forfeit{mover, choice.forfeit->reason};
  if (!choice.move) {
    game.end = GameEnd::resignation;
    game.outcome = {opponent(mover)};
  } else if (const Verdict verdict = game.game.play(*choice.move); verdict != Verdict::legal) {
    throw Forfeit{mover,
                  fmt::format("move {}, {}, is illegal ({})", game.game.moves().size() + 1,
                              to_string(*choice.move, game.game.board().size()), name(verdict))};
  }
}

void end_if_due(RefereedGame& game) {
  if (game.end) return;
  if (game.game.is_over()) {
    game.end = GameEnd::count;
  } else if (std::ssize(game.played()) >= game.pairing.max_moves) {
    game.end = GameEnd::move_limit;
    game.comment = fmt::format("stopped after {} moves", game.game.moves().size());
  }
}

void count_if_due(RefereedGame& game, const std::optional<Judges>& judges) {
  const Rules& rules = game.game.rules();
  const bool is_capped = game.end == GameEnd::move_limit;
  if (!is_capped && game.end != GameEnd::count) return;
  if (!is_capped && judges && scoring::removes_dead_stones(rules))
    settle_dead_stones(game, *judges);
  const Record& start = game.pairing.start;
  const Score count = *score(Ending::of(game.game, game.dead), {rules, start.komi, start.handicap});
  game.outcome = outcome_of(rules, start.handicap, count.margin, is_capped);
  if (!game.outcome.is_void) game.count = count;
}

void end_by_forfeit(RefereedGame& game, const Forfeit& forfeit, std::string_view who) {
  game.end = GameEnd::forfeit;
  game.outcome = {opponent(forfeit.loser)};
  game.comment = fmt::format("{} forfeits: {}", who, forfeit.reason);
}

std::uint64_t fingerprint(const Record& record) {
  return std::hash<std::string>()(to_sgf(
      {.size = record.size, .komi = record.komi, .setup = record.setup, .moves = record.moves}));
}

}  // namespace hoshi::detail::play

std::string_view hoshi::name(GameEnd end) {
  constexpr std::array names{"count", "disputed-count", "resignation", "forfeit", "move-limit"};
  return names.at(static_cast<std::size_t>(end));
}
