#include "hoshi/check.hpp"

#include <algorithm>
#include <bitset>
#include <vector>

#include "board/replay.hpp"

namespace hoshi {
namespace {

/// Returns true if a Board accepts every move and no hash comes twice, which no ko rule can object
/// to. Nearly every game passes, at about half the cost of a Game. False proves nothing.
bool never_repeats(const Record& record, SuicideRule suicide) {
  constexpr std::size_t most_moves = 2048;  // Beyond this the filter lets too many hashes through.
  if (!record.edits.empty() || record.moves.size() > most_moves) return false;
  Result<Board> start = Board::from_stones(record.size, record.setup);
  if (!start) return false;
  Board& board = *start;
  std::bitset<65536> filter;
  std::vector<std::uint64_t> hashes;
  hashes.reserve(record.moves.size());
  for (const auto& [color, point] : record.moves) {
    if (!point) {
      board.pass();
      continue;
    }
    hashes.push_back(board.hash());
    filter[board.hash() % filter.size()] = true;
    if (board.play(color, *point, suicide) != Verdict::legal) return false;
    if (filter[board.hash() % filter.size()] && std::ranges::count(hashes, board.hash()) > 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

Result<Judgement> check(const Record& record, const Rules& rules) {
  if (never_repeats(record, rules.suicide)) return Judgement();
  const auto done =
      detail::board::replay_while_legal(record, rules, static_cast<int>(record.moves.size()));
  if (!done) return done.error();
  if (done->verdict == Verdict::legal) return Judgement();

  Judgement judgement{done->verdict, done->played + 1};
  if (done->verdict == Verdict::ko) judgement.repeats = done->played - 1;
  if (done->verdict == Verdict::superko) {
    const auto& [color, point] = record.moves[done->played];
    const int before_history = done->played - static_cast<int>(done->game.moves().size());
    judgement.repeats =
        before_history + done->game.detail_history().repeated_by(color, *point, rules)->first;
  }
  return judgement;
}

}  // namespace hoshi
