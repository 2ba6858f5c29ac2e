// The first half of a round: every game weighs its twelve choices, and draws a point.
#pragma once

#include "queue/tactical/game.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

/// The SFC16 generator of each lane.
class Random {
 public:
  void start(unsigned lane, std::uint64_t key) {
    for (int i = 0; i < 4; ++i) state_[i][lane] = static_cast<std::uint16_t>(key >> 16 * i);
  }

  [[gnu::always_inline]] UnsignedWords next(int half) {
    auto& [a, b, c, counter] = state_;
    const UnsignedWords word = a.half[half] + b.half[half] + counter.half[half];
    counter.half[half] += 1;
    a.half[half] = b.half[half] ^ b.half[half] >> 5;
    b.half[half] = c.half[half] + (c.half[half] << 3);
    c.half[half] = (c.half[half] << 6 | c.half[half] >> 10) + word;
    return word;
  }

 private:
  LaneWords state_[4] = {};
};

struct Drawn {
  LaneWords point;  ///< Any point, in a game that has none awake.
  LaneWords awake;  ///< How many points are.
  Bytes has_point;  ///< A mask of the lanes where that is not 0.
  Bytes choice;
  Bytes chance;  ///< A random byte, for the acceptance.
};

/// A mask of the lanes in which two words are equal.
[[gnu::always_inline]] inline Bytes are_equal(const LaneWords& a, const LaneWords& b) {
  return narrow(a.half[0] == b.half[0], a.half[1] == b.half[1]);
}

template <class L>
class Drawer {
 public:
  explicit Drawer(const TacticalWeights& weights) : weights_(weights) {}

  void start(unsigned lane, std::uint64_t key) { random_.start(lane, key); }

  const Drawn& draw(const Game<L>* games, const Turns<L>& turns) {
    read_windows(games, turns);
    score_shapes(turns);
    choose(turns);
    pick(games);
    return drawn_;
  }

 private:
  static constexpr int window_side = 5;
  static constexpr int awake_words = Game<L>::awake_words;

  static constexpr int in_window(Step step) { return (step.y + 2) * window_side + step.x + 2; }

  /// Transposes the cells round each last move into a register for each cell.
  [[gnu::noinline, gnu::flatten]] void read_windows(const Game<L>* games, const Turns<L>& turns) {
    Bytes rows[window_side][8];
    for_each_gather(
        games, turns.last, [&](std::size_t r, const Game<L>*, const Cell* const* cells) {
          unrolled<window_side>([&](int y) {
            rows[y][r] =
                gather([&](int i) -> const void* { return cells[i] + (y - 2) * L::stride - 2; });
          });
        });
    const Bytes is_white = turns.is_white.all;
    rolled(0, window_side, [&](std::size_t y) {
      Bytes eights[2][3];  // By half of the lanes. Each holds two columns of eight lanes.
      unrolled<2>([&](int half) {
        Bytes twos[4];
        unrolled<4>(
            [&](int i) { twos[i] = interleave<1>(rows[y][2 * i], rows[y][2 * i + 1], half); });
        unrolled<3>([&](int i) {
          eights[half][i] = interleave<4>(interleave<2>(twos[0], twos[1], i / 2),
                                          interleave<2>(twos[2], twos[3], i / 2), i % 2);
        });
      });
      unrolled<window_side>([&](int x) {
        const Bytes cells = interleave<8>(eights[0][x / 2], eights[1][x / 2], x % 2);
        window_[window_side * y + x] = cells;
        states_[window_side * y + x] = state_of(cells, is_white);
      });
    });
  }

  /// Returns 0 for an empty point, 1 for an own stone, 2 for an enemy and 3 for the wall.
  static Bytes state_of(Bytes cells, Bytes is_white) {
    alignas(16) static constexpr Cell states[16] = {2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 1};
    static_assert(first_label == 7, "the table goes from the first label's complement to it");
    return look_up(states, min(max(cells ^ is_white, splat(~first_label)), splat(first_label)) + 8);
  }

  /// A shape's score is one byte shuffle for each pair of its cells.
  [[gnu::noinline, gnu::flatten]] void score_shapes(const Turns<L>& turns) {
    static constexpr struct Places {
      std::uint16_t of[choice::neighbour_count][shape_cells + 1];  // In bytes, and the point last.
    } places = [] {
      Places all{};
      for (int k = 0; k < choice::neighbour_count; ++k) {
        for (int i = 0; i <= shape_cells; ++i) {
          const Step step =
              i < shape_cells ? neighbour_steps[k].shape[i] : neighbour_steps[k].point;
          all.of[k][i] = static_cast<std::uint16_t>(width * in_window(step));
        }
      }
      return all;
    }();

    Bytes struck = turns.struck.all;
    rolled(0, choice::neighbour_count, [&](std::size_t done) {
      const std::size_t k = choice::neighbour_count - 1 - done;
      const auto at = [&](const Bytes* window, int i) {
        return load(reinterpret_cast<const char*>(window) + places.of[k][i]);
      };
      const auto* table = opaque(weights_.pair_scores[k / 4]);
      Bytes states[shape_cells];
      Bytes score = {};
      unrolled<shape_cells>([&](int i) {
        states[i] = in_register(at(states_, i));
        const Bytes times_four = as<Bytes>(as<UnsignedWords>(states[i]) << 2);
        unrolled<shape_cells>([&](int j) {
          if (j < i) score = add_clamped(score, look_up(*table++, times_four | states[j]));
        });
      });
      const Bytes is_there = is_awake(at(window_, shape_cells)) & (struck >= 0);
      scores_[k] = is_there != 0 ? score : splat(no_score);
      struck = add_wrapping(struck, struck);
    });
  }

  [[gnu::noinline, gnu::flatten]] void choose(const Turns<L>& turns) {
    unrolled<Turns<L>::reply_count>([&](int i) {
      scores_[choice::escape + i] = select(are_equal(turns.replies[i], {}), splat(no_score),
                                           look_up(weights_.context_scores[i], turns.context.all));
    });
    Bytes top = scores_[choice::anywhere] =
        look_up(weights_.context_scores[Turns<L>::reply_count], turns.context.all);
    unrolled<choice::anywhere>([&](int k) { top = max(top, scores_[k]); });
    top = add_clamped(top, splat(top_margin));
    Bytes weights[choice::count];
    unrolled<choice::count>([&](int k) {
      const auto behind = as<UnsignedWords>(subtract_wrapping(top, scores_[k]));
      weights[k] = look_up_or_zero(choice_weights, as<Bytes>(behind >> 2) & 63);
    });

    Words choices[2];
    UnsignedWords chances[2];
    unrolled<2>([&](int half) {
      choices[half] = choice_for(random_.next(half), weights, half);
      locate(random_.next(half), turns, half);
      chances[half] = random_.next(half) >> 8;
    });
    drawn_.choice =
        select(turns.committed.all, splat(choice::anywhere), narrow(choices[0], choices[1]));
    drawn_.chance = narrow_unsigned(chances[0], chances[1]);
    drawn_.has_point = ~are_equal(drawn_.awake, {});

    alignas(16) static constexpr struct Offsets {
      std::int8_t of[16];
    } offsets = [] {
      Offsets all{};
      for (int k = 0; k < choice::neighbour_count; ++k)
        all.of[k] = static_cast<std::int8_t>(neighbour_steps[k].point.y * L::stride +
                                             neighbour_steps[k].point.x);
      return all;
    }();
    const Bytes offset = look_up(offsets.of, drawn_.choice);
    unrolled<2>([&](int half) {
      const Words chosen = widen(drawn_.choice, Bytes{}, half);
      UnsignedWords point =
          turns.last.half[half] + as<UnsignedWords>(widen(offset, offset, half) >> 8);
      unrolled<Turns<L>::reply_count>([&](int i) {
        point = chosen == splat_words(choice::escape + i) ? turns.replies[i].half[half] : point;
      });
      drawn_.point.half[half] = point;
    });
  }

  static Words choice_for(UnsignedWords word, const Bytes (&weights)[choice::count], int half) {
    Words totals[choice::count];
    Words total = {};
    unrolled<choice::count>([&](int k) { totals[k] = total += widen(weights[k], Bytes{}, half); });
    const auto share = as<Words>(multiply_high(word, as<UnsignedWords>(total)));
    Words chosen = splat_words(choice::anywhere);
    unrolled<choice::anywhere>([&](int k) { chosen += (share - totals[k]) >> 15; });
    return chosen;
  }

  /// Draws a rank among the points that are awake, or steps on from a forbidden point. Then it
  /// finds that point's word of Game::awake, and its rank there.
  void locate(UnsignedWords word, const Turns<L>& turns, int half) {
    Words up_to[awake_words];
    Words count = {};
    unrolled<awake_words>(
        [&](int i) { up_to[i] = count += widen(turns.awake_counts[i].all, Bytes{}, half); });
    const Words next = ranks_[half] + 1;
    const Words rank = ranks_[half] = turns.forbidden.half[half] == 0
                                          ? as<Words>(multiply_high(word, as<UnsignedWords>(count)))
                                          : next & (count > next);
    Words index = splat_words(awake_words - 1);
    auto rest = as<UnsignedWords>(rank);
    unrolled<awake_words - 1>([&](int i) {
      const Words beyond = rank - up_to[i];
      index += beyond >> 15;
      rest = min(rest, as<UnsignedWords>(beyond));
    });
    drawn_.awake.half[half] = as<UnsignedWords>(count);
    places_.half[half] = as<UnsignedWords>(index) << 6 | rest;
  }

  /// Finds the point of each game that has chosen `anywhere`.
  [[gnu::noinline, gnu::flatten]] void pick(const Game<L>* games) {
    for (LaneSet rest = to_bits((drawn_.choice == splat(choice::anywhere)) & drawn_.has_point);
         rest != 0;) {
      const std::size_t lane = take_lowest(rest);
      const std::size_t slot = slots.of[lane];
      const unsigned place = places_.slot[slot];
      drawn_.point.slot[slot] = static_cast<std::uint16_t>(
          L::origin + (place & ~63U) + select_bit(games[lane].awake[place / 64], place % 64));
    }
  }

  const TacticalWeights& weights_;
  Random random_;
  Words ranks_[2] = {};
  Bytes window_[window_side * window_side];
  Bytes states_[window_side * window_side];
  Bytes scores_[choice::count];
  LaneWords places_;  // 64 times a word of Game::awake, plus a rank in it.
  Drawn drawn_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
