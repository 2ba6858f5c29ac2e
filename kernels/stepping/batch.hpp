// The entry points of stepping.hpp for the boards that fit a Bitboard of `words`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "stepping/expansion.hpp"
#include "stepping/game.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

/// A view of the caller's memory. The legal actions of all games come first, close together, as
/// checking and drawing actions read nothing else. The games follow.
template <int words>
class Batch {
 public:
  using Points = Bitboard<words>;

  explicit Batch(const Games& games)
      : settings_(games.settings),
        grid_(BitGrid<words>::of(settings_.shape, settings_.bottom_up)),
        legal_(static_cast<Points*>(games.memory)),
        games_offset_(lines(games.count * sizeof(Points)) * games_alignment),
        // An odd number of lines apart, the games fall into different sets of the cache.
        stride_((lines(SteppedGame<words>::size(settings_)) | 1) * games_alignment) {}

  std::size_t offset_of(std::size_t index) const { return games_offset_ + index * stride_; }

  void start(std::size_t index, const Start& start) const {
    legal_[index] = game(index).start(settings_, grid_, start);
  }

  std::size_t find_illegal(GameRange range, const std::int32_t* actions) const {
    for (std::size_t i = 0; i < range.count; ++i) {
      const bool is_legal =
          actions[i] >= 0 && actions[i] <= points() && legal_[range.first + i].has(actions[i]);
      if (!is_legal && actions[i] != no_action) return i;
    }
    return range.count;
  }

  [[gnu::flatten]] void step(GameRange range, const std::int32_t* actions) const {
    // Observations push the games out of the nearer caches between one step and the next.
    constexpr std::size_t ahead = 2;
    const BitGrid<words>& grid = grid_;
    const auto visit = [&](std::size_t i, auto work) {
      if (i < range.count && actions[i] != no_action) work(game(range.first + i), i);
    };
    const StepSettings settings = settings_;  // A copy, which no store can change.
    for (std::size_t i = 0; i < range.count + 2 * ahead; ++i) {
      visit(i, [&](auto& one, auto k) { one.prefetch(settings, grid, actions[k]); });
      visit(i - ahead, [&](auto& one, auto k) { one.prefetch_more(grid, actions[k]); });
      visit(i - 2 * ahead, [&](auto& one, auto k) {
        legal_[range.first + k] = one.play(settings, grid, actions[k]);
      });
    }
  }

  [[gnu::flatten]] void legal_mask(GameRange range, std::uint8_t* masks) const {
    const long actions = points() + 1;
    Writer out(masks, range.count * actions);
    for (std::size_t i = 0; i < range.count; ++i)
      out.append_bytes(legal_[range.first + i], actions);
  }

  [[gnu::flatten]] void observe(GameRange range, const ObservationFormat format,
                                void* observations) const {
    write_observations(grid_, range.count, format, observations,
                       [&](std::size_t i) { return game(range.first + i).observable(); });
  }

  void choose(GameRange range, const std::uint64_t* random, std::int32_t* actions) const {
    for (std::size_t i = 0; i < range.count; ++i) {
      // No action is likelier than another by more than one part in 2^44.
      actions[i] = legal_[range.first + i].select([&](int count) {
        return static_cast<int>((random[i] >> point_bits) * count >> (64 - point_bits));
      });
    }
  }

  void read(std::size_t index, Snapshot& snapshot) const { game(index).read(grid_, snapshot); }

 private:
  static std::size_t lines(std::size_t size) {
    return (size + games_alignment - 1) / games_alignment;
  }

  long points() const { return grid_.points(); }

  SteppedGame<words>& game(std::size_t index) const {
    return *reinterpret_cast<SteppedGame<words>*>(reinterpret_cast<char*>(legal_) +
                                                  offset_of(index));
  }

  StepSettings settings_;
  const BitGrid<words>& grid_;
  Points* legal_;
  std::size_t games_offset_;
  std::size_t stride_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
