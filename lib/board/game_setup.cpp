#include "board/game_setup.hpp"

#include <fmt/format.h>

#include "board/stones.hpp"

namespace hoshi::detail::board {

Result<GameSetup> GameSetup::create(const Setup& options) {
  const auto& [size, rules, komi, handicaps, placement, named] = options;
  GameSetup setup(size, rules);
  if (!named.empty()) {
    if (const auto checked = check_stones(size, {named, {}}); !checked) return checked.error();
    const int count = named.size();
    if (count < 2 || count == size.points()) {
      return Error{
          fmt::format("invalid handicap of {} named stone{}: name at least 2 points, and "
                      "leave at least 1 empty",
                      count, count == 1 ? "" : "s")};
    }
    setup.handicaps_.emplace_back(rules, count, komi, named);
    return setup;
  }

  const auto [first, last] = handicaps;
  if (first > last) {
    return Error{
        fmt::format("invalid handicap {}-{}: use a rising range such as 2-9", first, last)};
  }
  for (const int end : {first, last}) {
    if (const auto stones = handicap_stones(size, end, placement); !stones) return stones.error();
  }
  for (int handicap = first; handicap <= last; ++handicap) {
    setup.handicaps_.emplace_back(
        rules, handicap, komi,
        placement == Placement::free ? PointSet() : *handicap_stones(size, handicap, placement));
  }
  return setup;
}

GameSetup::GameSetup(const Record& record, const Rules& rules, std::optional<Komi> komi)
    : GameSetup(record.size, rules) {
  handicaps_.emplace_back(rules, record.handicap, komi ? komi : record.komi);
}

StartPosition GameSetup::start(std::uint64_t game, std::uint64_t key) const {
  const HandicapSetup& setup = handicap_of(game);
  const bool is_drawn = setup.handicap >= 2 && setup.stones.empty();
  return {
      {is_drawn ? *handicap_stones(size_, setup.handicap, Placement::free, key) : setup.stones, {}},
      first_to_move(setup.handicap)};
}

Record GameSetup::record(std::uint64_t game, std::uint64_t key) const {
  const StartPosition position = start(game, key);
  return {.size = size_,
          .rules = rules_,
          .komi = handicap_of(game).komi,
          .handicap = handicap_of(game).handicap,
          .setup = position.stones,
          .to_move = position.to_move};
}

}  // namespace hoshi::detail::board
