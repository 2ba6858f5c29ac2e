#include "board/replay.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace hoshi {
namespace {

/// At the end of a replay it matters whose turn it is; before that the next move says so.
Result<void> apply(const Edit& edit, bool at_end, Game& game) {
  const Board& board = game.board();
  const Stones stones = detail::board::edited(board.stones(), edit);
  const Color to_move = edit.to_move.value_or(game.to_move());
  if (stones == board.stones() && (to_move == game.to_move() || !at_end)) return {};

  const Result<Board> edited = Board::from_stones(board.size(), stones, board.prisoners());
  if (!edited) {
    return Error{
        fmt::format("in the setup after move {}, {}", edit.after_moves, edited.error().message),
        edited.error().kind};
  }
  game = Game(*edited, to_move, game.rules());
  return {};
}

}  // namespace

Stones detail::board::edited(const Stones& before, const Edit& edit) {
  const PointSet changed = edit.cleared | edit.added.black | edit.added.white;
  return {(before.black - changed) | edit.added.black, (before.white - changed) | edit.added.white};
}

Result<detail::board::Replay> detail::board::replay_while_legal(const Record& record,
                                                                const Rules& rules, int moves) {
  const Result<Board> start = Board::from_stones(record.size, record.setup);
  if (!start) return Error{"in the setup, " + start.error().message, start.error().kind};

  Replay replay{Game(*start, record.to_move, rules)};
  for (auto edit = record.edits.begin();; ++replay.played) {
    const bool at_end = replay.played == moves;
    for (; edit != record.edits.end() && edit->after_moves <= replay.played; ++edit) {
      if (const auto applied = apply(*edit, at_end, replay.game); !applied) return applied.error();
    }
    if (at_end) return replay;
    replay.verdict = replay.game.play(record.moves[replay.played]);
    if (replay.verdict != Verdict::legal) return replay;
  }
}

void Record::keep_first_moves(std::size_t count) {
  moves.resize(std::min(count, moves.size()));
  std::erase_if(edits, [&](const Edit& edit) { return edit.after_moves > std::ssize(moves); });
  std::erase_if(passes_for_ko, [&](int index) { return index >= std::ssize(moves); });
  result.clear();
  territory = {};
}

Result<Game> replay(const Record& record, const Rules& rules, std::optional<int> moves) {
  const int length = static_cast<int>(record.moves.size());
  if (moves && (*moves < 0 || *moves > length)) {
    return Error{fmt::format("there is no move {}: use 0 to {}", *moves, length)};
  }
  Result<detail::board::Replay> done =
      detail::board::replay_while_legal(record, rules, moves.value_or(length));
  if (!done) return done.error();
  if (done->verdict != Verdict::legal) {
    return Error{fmt::format("move {} ({}) is illegal: {} (ko {}, suicide {})", done->played + 1,
                             to_string(record.moves[done->played], record.size),
                             name(done->verdict), name(rules.ko), name(rules.suicide)),
                 ErrorKind::illegal_move};
  }
  return std::move(done->game);
}

}  // namespace hoshi
