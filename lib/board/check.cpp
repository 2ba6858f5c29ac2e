#include "hoshi/check.hpp"

#include <algorithm>

#include "board/fast_check.hpp"
#include "board/replay.hpp"

namespace hoshi {
namespace {

/// How many of the game's moves had been played when the position that `move` repeats first stood.
int first_standing(const Game& game, const Move& move, Verdict verdict) {
  if (verdict == Verdict::ko) return static_cast<int>(game.moves().size()) - 1;
  const KoRule rule = game.rules().ko;
  const detail::board::History& history = game.detail_history();
  const auto entries = history.entries();
  const auto& latest = entries[*history.repeated_by(game.board(), move.color, *move.point, rule)];
  const auto first = std::ranges::find_if(entries, [&](const detail::board::History::Entry& entry) {
    const bool same_turn =
        entry.to_move == latest.to_move && (rule == KoRule::situational || !entry.after_pass);
    return entry.stones == latest.stones && (same_turn || rule == KoRule::positional);
  });
  return static_cast<int>(first - entries.begin());
}

}  // namespace

Result<Judgement> check(const Record& record, const Rules& rules) {
  if (detail::board::passes_fast_check(record, rules.suicide)) return Judgement();
  const auto done =
      detail::board::replay_while_legal(record, rules, static_cast<int>(record.moves.size()));
  if (!done) return done.error();
  if (done->verdict == Verdict::legal) return Judgement();

  Judgement judgement{done->verdict, done->played + 1};
  if (done->verdict == Verdict::ko || done->verdict == Verdict::superko) {
    const int before_history = done->played - static_cast<int>(done->game.moves().size());
    judgement.repeats =
        before_history + first_standing(done->game, record.moves[done->played], done->verdict);
  }
  return judgement;
}

}  // namespace hoshi
