// The entry points of stepping.hpp for TreePositions. A TreePosition stores no chains, so a move
// finds the few that it touches by flood fill, and then plays on a ChainBoard as every other kernel
// does.
#pragma once

#include <cstddef>
#include <cstdint>

#include "stepping/chain_board/chain_board.hpp"
#include "stepping/chain_board/legality.hpp"
#include "stepping/expansion.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

template <int words>
class TreePositions {
 public:
  using Points = Bitboard<words>;

  explicit TreePositions(const StepSettings& settings)
      : settings_(settings), grid_(BitGrid<words>::of(settings.shape, settings.bottom_up)) {}

  Vertex complete(TreePosition& position) const {
    Board board;
    board.set_up(grid_, position.entry.stones);
    const BoardPlanes<words>& planes = board.planes();
    const Points& in_atari = planes.in_atari();
    Points dead{};
    for (const Points& stones : planes.stones) {
      dead |= (stones & in_atari) - grid_.flood(grid_.beside(planes.empty), stones & in_atari);
    }
    if (dead.any()) return grid_.vertex_of(dead.first());
    write_derived(planes, position);
    return no_point;
  }

  void advance(const TreePosition& parent, Vertex move, TreePosition& child) const {
    const Side mover = parent.entry.to_move;
    child.entry = {parent.entry.stones, opponent(mover), move == no_point, no_point, &parent.entry};
    child.ever_occupied = parent.ever_occupied;
    child.ko = no_point;
    for (const Side side : sides) child.prisoners[side] = parent.prisoners[side];

    Board board;
    board.reset(planes_of(parent));
    child.ended_by_repetition = settings_.repetition_ends_game && move != no_point &&
                                legality_of(board.planes(), parent, settings_.ko, no_point)
                                    .banned.has(grid_.point_of(move));
    if (move != no_point) play(board, move, mover, child);
    write_derived(board.planes(), child);
  }

  void legal_mask(const TreePosition* const* positions, std::size_t count,
                  std::uint8_t* masks) const {
    const long actions = grid_.points() + 1;
    Writer out(masks, count * actions);
    for (std::size_t i = 0; i < count; ++i) {
      out.append_bytes(grid_.pack(positions[i]->legal) | grid_.only(grid_.points()), actions);
    }
  }

  void observe(const TreePosition* const* positions, std::size_t count,
               const ObservationFormat& format, void* observations) const {
    int positions_shown = 0;
    for (int i = 0; i < format.channel_count; ++i) {
      const auto [shows, age] = format.channels[i];
      const bool is_past = shows == Channel::Shows::own || shows == Channel::Shows::other;
      if (is_past && age >= positions_shown) positions_shown = age + 1;
    }
    BoardPlanes<words> board{};
    RecentPositions<words> recent;
    Points banned{};
    write_observations(grid_, count, format, observations, [&](std::size_t i) {
      const TreePosition& position = *positions[i];
      recent.assign(grid_, position.entry, positions_shown);
      if (format.packing != Packing::points_of_bytes) {
        board = planes_of(position);
        banned = grid_.pack(position.banned);
      }
      return Observable<words>{board, recent, banned, position.entry.to_move,
                               position.entry.after_pass};
    });
  }

 private:
  using Board = ChainBoard<words, liberties_told_apart>;

  static void flip(Plane& plane, Vertex vertex) {
    plane.row[vertex / vertex_stride] ^= 1U << vertex % vertex_stride;
  }
  static bool has(const Plane& plane, Vertex vertex) {
    return (plane.row[vertex / vertex_stride] >> vertex % vertex_stride & 1) != 0;
  }

  BoardPlanes<words> planes_of(const TreePosition& position) const {
    BoardPlanes<words> planes;
    for (const Side side : sides) planes.stones[side] = grid_.pack(position.entry.stones.of[side]);
    planes.empty = grid_.all() - planes.stones[black] - planes.stones[white];
    for (int i = 0; i < liberties_told_apart; ++i)
      planes.at_most[i] = grid_.pack(position.at_most[i]);
    return planes;
  }

  void play(Board& board, Vertex move, Side mover, TreePosition& child) const {
    const long point = grid_.point_of(move);
    Points touched = grid_.cross(point);
    if ((touched & board.planes().in_atari()).any()) {
      for (const Side side : sides)
        touched |= grid_.beside(board.planes().in_atari_at(grid_, point, side));
    }
    board.find_chains(grid_, touched);

    Planes& stones = child.entry.stones;
    flip(stones.of[mover], move);
    const long ko = board.play(grid_, point, mover, [&](Side side, int lost) {
      flip(stones.of[side], grid_.vertex_of(lost));
      ++child.prisoners[opponent(side)];
    });
    child.ko = grid_.vertex_of(ko);
    if (has(stones.of[mover], move) && !has(child.ever_occupied.of[mover], move)) {
      flip(child.ever_occupied.of[mover], move);
      child.entry.novel = move;
    }
  }

  Legality<words> legality_of(const BoardPlanes<words>& board, const TreePosition& position,
                              Ko rule, Vertex ko) const {
    Start start;
    start.passes = position.entry.after_pass ? 1 : 0;
    start.history = &position.entry;
    start.ever_occupied = &position.ever_occupied;
    Event log;
    EventLog<words> history;
    history.begin(grid_, board, start, &log);
    return legality(history, {grid_, board, position.entry.to_move, rule}, settings_.suicide,
                    grid_.point_of(ko));
  }

  void write_derived(const BoardPlanes<words>& board, TreePosition& position) const {
    const auto [legal, banned] =
        legality_of(board, position, settings_.repetition_ends_game ? Ko::simple : settings_.ko,
                    settings_.allows_ko_retake ? no_point : position.ko);
    grid_.unpack(legal, position.legal);
    grid_.unpack(banned, position.banned);
    for (int i = 0; i < liberties_told_apart; ++i)
      grid_.unpack(board.at_most[i], position.at_most[i]);
  }

  const StepSettings& settings_;
  const BitGrid<words>& grid_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
