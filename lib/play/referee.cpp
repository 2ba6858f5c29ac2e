#include "play/referee.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/random.hpp"
#include "gtp/ending.hpp"
#include "hoshi/record_score.hpp"
#include "life/removal.hpp"
#include "play/match_player.hpp"

namespace hoshi::detail::gtp {
namespace {

constexpr std::array colors{Color::black, Color::white};

class Referee {
 public:
  Referee(const Pairing& pairing, ByColor<GtpClient*> clients)
      : pairing_(pairing),
        clients_(clients),
        players_{{*clients.black, Color::black, pairing.timeout},
                 {*clients.white, Color::white, pairing.timeout}},
        game_(*replay(pairing.start, pairing.start.rules.value_or(Rules()))),
        outcome_{pairing.start} {}

  RefereedGame run() && {
    try {
      prepare();
      play();
    } catch (const Forfeit& forfeit) {
      clients_[forfeit.loser]->stop();
      award(opponent(forfeit.loser), GameEnd::forfeit);
      outcome_.record.comment = fmt::format("{} forfeits: {}", name(forfeit.loser), forfeit.reason);
    }
    outcome_.record.moves.assign(game_.moves().begin(), game_.moves().end());
    return std::move(outcome_);
  }

 private:
  void prepare() {
    for (const Color color : colors) {
      outcome_.record.players[color] = players_[color].title();
      players_[color].prepare(pairing_.start, key_of(pairing_.seed, static_cast<int>(color)));
      for (const Move& move : pairing_.start.moves) players_[color].tell(move);
    }
  }

  void play() {
    while (!game_.is_over()) {
      if (std::ssize(game_.moves()) >= pairing_.max_moves) return break_off();
      const Color color = game_.to_move();
      const std::optional<Move> move = players_[color].choose();
      if (!move) return award(opponent(color), GameEnd::resignation);
      if (const Verdict verdict = game_.play(*move); verdict != Verdict::legal) {
        throw Forfeit{color, fmt::format("move {}, {}, is illegal ({})", game_.moves().size() + 1,
                                         to_string(*move, game_.board().size()), name(verdict))};
      }
      players_[opponent(color)].tell(*move);
    }
    count(agree_on_dead_stones());
  }

  void award(Color winner, GameEnd end) {
    outcome_.end = end;
    outcome_.winner = winner;
    outcome_.record.result = fmt::format("{}+{}", winner == Color::black ? 'B' : 'W',
                                         end == GameEnd::resignation ? 'R' : 'F');
  }

  void break_off() {
    outcome_.end = GameEnd::move_limit;
    outcome_.record.comment = fmt::format("stopped after {} moves", game_.moves().size());
    if (!game_.rules().cycles_are_void) return count({});
    outcome_.is_void = true;
    outcome_.record.result = "Void";
  }

  /// The programs' list if both give the same one, and otherwise hoshi's estimate.
  PointSet agree_on_dead_stones() {
    if (!life::removes_dead_stones(game_.rules())) return {};
    const std::optional<PointSet> black = players_.black.dead_stones(game_.board());
    const std::optional<PointSet> white = players_.white.dead_stones(game_.board());
    if (black && black == white) return *black;
    const PointSet estimate = dead_stones(game_);
    if (black && white) {
      const auto list = [&](const PointSet& dead) {
        return dead.empty() ? "none" : gtp_vertices(dead, game_.board().size());
      };
      outcome_.end = GameEnd::disputed_count;
      outcome_.record.comment =
          fmt::format("dead stones disputed: black says {}; white says {}; the referee takes {}",
                      list(*black), list(*white), list(estimate));
    }
    return estimate;
  }

  void count(const PointSet& dead) {
    const Score counted = *score(Ending::of(game_, dead), score_options(outcome_.record));
    outcome_.winner = counted.winner;
    outcome_.record.result = result_text(counted);
    for (const Color color : colors) {
      outcome_.record.territory[color] =
          counted.territory[color] | (dead & game_.board().stones()[opponent(color)]);
    }
  }

  const Pairing& pairing_;
  ByColor<GtpClient*> clients_;
  ByColor<MatchPlayer> players_;
  Game game_;
  RefereedGame outcome_;
};

}  // namespace

std::string_view name(GameEnd end) {
  constexpr std::array names{"count", "disputed-count", "resignation", "forfeit", "move-limit"};
  return names.at(static_cast<std::size_t>(end));
}

ByColor<GtpClient*> EnginePair::clients_for(const ByColor<std::vector<std::string>>& commands) {
  const auto runs = [&](int side) {
    return clients_[side] && clients_[side]->command() == commands[colors[side]];
  };
  if (!runs(0) && !runs(1)) std::swap(clients_[0], clients_[1]);
  for (const int side : {0, 1}) {
    if (!runs(side))
      clients_[side] = std::make_unique<GtpClient>(commands[colors[side]], cancelled_);
  }
  return {clients_[0].get(), clients_[1].get()};
}

std::optional<RefereedGame> referee(const Pairing& pairing, EnginePair& engines) {
  try {
    return Referee(pairing, engines.clients_for(pairing.commands)).run();
  } catch (const Cancelled&) {
    return std::nullopt;
  }
}

}  // namespace hoshi::detail::gtp
