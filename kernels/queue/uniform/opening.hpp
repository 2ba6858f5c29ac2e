// Plays a game's first moves all at once, from a shuffle, as far as the first that needs any rule.
//
// Until then stones are only added, so if every chain has a liberty at the end, it had one
// throughout. The work is done on a map of the *time* at which each point gets its stone: odd for
// Black and even for White. The stones of the start come first.
#pragma once

#include "queue/uniform/game.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

template <class L>
class Opening {
 public:
  explicit Opening(Shape shape) : shape_(shape) {
    empty_board_.clear(shape);
    int count = 0;
    for (int row = 0; row < shape.rows; ++row) {
      for (int column = 0; column < shape.columns; ++column)
        all_points_[count++] = static_cast<Entry>(L::point_at(row, column));
    }
  }

  /// How many points the stream shuffles. Unless that is above 0, the start has no opening.
  int shuffle_length(const Start& start) const {
    if (start.history != nullptr && start.history->previous != nullptr) return 0;
    int stones = 0;
    for (int row = 0; row < shape_.rows; ++row) {
      if (const std::uint32_t bits = occupied(start, row); bits != 0)
        stones += __builtin_popcount(bits);
    }
    const int by_room = (shape_.columns * shape_.rows - stones) / 9;
    const int by_labels = max_shuffle / 4 - stones;
    return 4 * (by_room < by_labels ? by_room : by_labels);
  }

  /// Plays fewer than `length` moves, and fewer than `move_cap`.
  [[gnu::noinline]] Beginning play(Game<L>& game, const Job& job, int length, int move_cap) {
    const int empty_points = set_up(job.start);
    shuffle(job.key, length, empty_points);
    int played = min(first_local_event() - start_time_, min(length, move_cap)) - 1;
    while (!build(game, played)) played = first_death(game, played) - start_time_ - 1;
    const int unused = first_label + (start_time_ + played + 1) / 2;
    return {.labels = {{unused, unused}},
            .points = order(),
            .played = played,
            .queued = empty_points - played,
            .first_is_drawn = true,
            .ko = wall};
  }

 private:
  static constexpr int max_shuffle = 224;
  static constexpr int never = 255;

  static std::uint32_t occupied(const Start& start, int row) {
    return start.stones.of[black].row[row] | start.stones.of[white].row[row];
  }

  template <class Visit>
  [[gnu::always_inline]] static void along_board(Visit visit) {
    rolled(0, L::span / width, [&](int i) { visit(L::origin + width * i); });
  }

  /// The empty points, in the order in which they are played. The start's stones lie before them.
  Entry* order() { return points_ + max_shuffle / 4; }

  /// Lists the empty points in reading order, and returns their number.
  int set_up(const Start& start) {
    along_board([&](int first) { store(time_ + first, load(empty_board_.cell + first) == 0); });
    int next_time[] = {1, 2};
    int copied = 0;
    start_stones_ = 0;
    const auto copy_points_up_to = [&](int end) {
      __builtin_memcpy(order() + copied - start_stones_, all_points_ + copied,
                       (end - copied) * sizeof(Entry));
      copied = end + 1;
    };
    for (int row = 0; row < shape_.rows; ++row) {
      for (std::uint64_t rest = occupied(start, row); rest != 0;) {
        const unsigned column = take_lowest(rest);
        copy_points_up_to(row * shape_.columns + column);
        const int point = order()[-++start_stones_] = static_cast<Entry>(L::point_at(row, column));
        int& time = next_time[start.stones.of[white].row[row] >> column & 1];
        time_[point] = static_cast<std::uint8_t>(time);
        time += 2;
      }
    }
    copy_points_up_to(shape_.columns * shape_.rows);
    start_time_ = max(next_time[black] - 1, next_time[white] - 2) + start.to_move;
    return shape_.columns * shape_.rows - start_stones_;
  }

  /// Ranks below `count`, `count` - 1 and so on, from one word of SplitMix64, by Lemire's method.
  [[gnu::always_inline]] static void draw_four(std::uint64_t& state, std::uint64_t count,
                                               std::uint64_t (&ranks)[4]) {
    while (true) {
      std::uint64_t rest = state += 0x9e3779b97f4a7c15;
      rest = (rest ^ rest >> 30) * 0xbf58476d1ce4e5b9;
      rest = (rest ^ rest >> 27) * 0x94d049bb133111eb;
      rest ^= rest >> 31;
      unrolled<4>([&](int i) { ranks[i] = multiply_wide(rest, opaque(count - i)); });
      if (rest >> 40 != 0) [[likely]]
        return;
      const std::uint64_t outcomes = count * (count - 1) * (count - 2) * (count - 3);
      if (rest >= -outcomes % outcomes) return;
    }
  }

  [[gnu::noinline, gnu::flatten]] void shuffle(std::uint64_t key, int length, int empty_points) {
    Entry* const end = order() + length;
    std::uint64_t state = ~key;
    std::uint64_t count = empty_points;
    for (Entry* rest = order(); rest != end; rest += 4, count -= 4) {
      std::uint64_t ranks[4];
      draw_four(state, count, ranks);
      unrolled<4>([&](int i) {
        const Entry drawn = rest[i + ranks[i]];
        rest[i + ranks[i]] = rest[i];
        rest[i] = drawn;
      });
    }
    // In the loop above, every load would wait for the address of one of these stores.
    int time = start_time_;
    for (const Entry* point = order(); point != end; point += 4)
      unrolled<4>([&](int i) { time_[point[i]] = static_cast<std::uint8_t>(++time); });
  }

  /// The first time at which a stone is played among one colour, or a single stone is captured.
  [[gnu::noinline, gnu::flatten]] int first_local_event() const {
    const Bytes start_time = splat(start_time_);
    Bytes earliest = splat(never);
    along_board([&](int first) {
      const Bytes own = load(time_ + first);
      Bytes enclosed = {};  // The time of the last stone beside the point.
      Bytes any_black = {};
      Bytes any_white = {};
      unrolled<4>([&](int i) {
        const Bytes time = in_register(load(time_ + first + L::sides[i]));
        enclosed = max_unsigned(enclosed, time);
        any_black |= time;
        any_white |= subtract_saturating(time, splat(1));
      });
      const Bytes event = max_unsigned(own, enclosed);
      const Bytes is_mixed = (any_black & any_white & 1) != 0;
      const Bytes is_joined = (((own ^ enclosed) & 1) == 0) & (event != own);
      const Bytes is_past = subtract_saturating(event, start_time) == 0;
      earliest = min_unsigned(earliest, event | is_mixed | is_joined | is_past | (own == 0));
    });
    return least_unsigned(earliest);
  }

  /// Makes the game as it is after some moves. Fails if a chain then has no liberty.
  [[gnu::noinline, gnu::flatten]] bool build(Game<L>& game, int played) {
    label_stones(start_time_ + played);
    spread_labels<L>(labels_);
    game.board = empty_board_;
    along_board([&](int first) {
      Bytes liberties = {};
      unrolled<4>([&](int i) { liberties -= load(is_empty_ + first + L::sides[i]); });
      store(liberties_ + first, liberties);
      store(game.board.cell + first, load(labels_[0] + first) | load(empty_board_.cell + first));
    });
    return count_liberties(game, played);
  }

  /// Gives each stone up to a time a label of its own, which rises with its time.
  void label_stones(int last_time) {
    const Bytes end = splat(last_time);
    along_board([&](int first) {
      const Bytes time = load(time_ + first);
      const Bytes index = subtract_wrapping(time, splat(1));
      const Bytes label =
          add_wrapping(as<Bytes>(as<UnsignedBytes>(index) >> 1), splat(first_label));
      const Bytes is_later = subtract_saturating(end, index) == 0;
      store(labels_[0] + first, (label ^ ((index & 1) != 0)) & ~is_later);
      store(is_empty_ + first, is_later & (time != 0));
    });
  }

  /// Fills the table of chains, and returns whether each has a liberty.
  bool count_liberties(Game<L>& game, int played) {
    constexpr int per_register = width / sizeof(Entry);
    const auto along_table = [&](auto visit) {
      unrolled<Game<L>::chain_count / per_register>(
          [&](int i) { visit(game.entries + per_register * i); });
    };
    along_table([](Entry* chains) { store(chains, in_register(Words{})); });

    // At first the high byte of a chain counts its stones.
    for (const Entry* stone = order() - start_stones_; stone != order() + played; ++stone)
      game.chain(labels_[0][*stone]) += static_cast<Entry>(256 + liberties_[*stone]);

    Words dead = {};
    along_table([&](Entry* chains) {
      const auto counts = load<Words>(chains);
      dead |= counts & ((counts & 255) == 0);
      store(chains, (counts & 255) | ((counts > 511) & splat_words(flag::several_stones << 8)));
    });
    return !any_set(dead);
  }

  /// The time at which the first chain lost its last liberty.
  [[gnu::noinline]] int first_death(const Game<L>& game, int played) {
    std::uint8_t death[Game<L>::chain_count] = {};
    const auto for_each_dead = [&](auto visit) {
      for (const Entry* stone = order() - start_stones_; stone != order() + played; ++stone) {
        const Cell label = game.board.cell[*stone];
        if (game.chain(label) % 256 == 0) visit(*stone, death[index_of(label)]);
      }
    };
    for_each_dead([&](int point, std::uint8_t& time) {
      time = max(time, time_[point]);
      for (const int side : L::sides) time = max(time, time_[point + side]);
    });
    std::uint8_t earliest = never;
    for_each_dead([&](int, std::uint8_t time) { earliest = min(earliest, time); });
    return earliest;
  }

  const Shape shape_;
  int start_stones_ = 0;
  int start_time_ = 0;  // The first move comes just after it.
  LabelBoard<L> empty_board_;
  alignas(64) std::uint8_t time_[L::cell_count] = {};  // 0 on a wall.
  alignas(64) Cell labels_[2][L::cell_count] = {};
  alignas(64) std::int8_t is_empty_[L::cell_count] = {};
  alignas(64) std::uint8_t liberties_[L::cell_count];
  Entry all_points_[L::limit * L::limit];
  Entry points_[max_shuffle / 4 + L::limit * L::limit];
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
