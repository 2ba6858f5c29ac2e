// What a stone on each game's drawn point would do, worked out in lanes from the four chains beside
// it. That includes the chains' new entries, which are cheaper to store than to update in memory.
#pragma once

#include "queue/tactical/draw.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

/// Arrays of four go by side, clockwise. Unless said otherwise, a register holds masks.
struct Effects {
  LaneBytes labels[4];  ///< The cells beside the point.
  Bytes cell;           ///< The point's own.
  LaneBytes stone;      ///< The label of the stone's chain.
  /// The entries of the chains beside the point afterwards, and last that of the stone's chain.
  ChainsByLane entries[5];

  Bytes absorbed[4];    ///< An own chain that must take the stone's label, by its first side.
  Bytes captured[4];    ///< By its first side.
  Bytes threatened[4];  ///< An enemy chain that is put in atari.
  LaneBytes hit;        ///< The label of the last of those.
  Bytes hit_size;       ///< Its size, or 0.
  Bytes captures;
  Bytes is_alone;  ///< The stone has no friend beside it.
  Bytes is_self_atari;
  Bytes ko_offset;  ///< The step to the ko point that it would make, or 0.

  Bytes is_eye;       ///< One colour encloses the point, with no chain in atari.
  Bytes is_allowed;   ///< It is no eye, no suicide and not too large a self-atari.
  Bytes is_accepted;  ///< The chance is for it.
};

template <class L>
class Rules {
 public:
  explicit Rules(const TacticalWeights& weights) : weights_(weights) {}

  /// `new_label` is for a stone that joins no chain.
  const Effects& apply(const Game<L>* games, const Drawn& drawn, Bytes is_white, Bytes new_label) {
    read_chains(games, drawn);
    transpose_chains();
    classify_sides(is_white, new_label);
    count_liberties(drawn);
    judge(drawn);
    return effects_;
  }

 private:
  [[gnu::noinline, gnu::flatten]] void read_chains(const Game<L>* games, const Drawn& drawn) {
    QuadWords own_cells = {};
    for_each_gather(
        games, drawn.point, [&](std::size_t r, const Game<L>* first, const Cell* const* cells) {
          unrolled<4>([&](int side) {
            gathered_[side].registers[r] = gather([&](int i) -> const void* {
              return first[gathered_lane(0, i)].chains +
                     opaque(std::size_t{index_of(cells[i][clockwise<L>[side]])});
            });
          });
          own_cells = own_cells >> 8 |
                      as<QuadWords>(gather([&](int i) -> const void* { return cells[i]; })) << 56;
        });
    effects_.cell = as<Bytes>(own_cells);
  }

  [[gnu::noinline, gnu::flatten]] void transpose_chains() {
    rolled(0, 4, [&](std::size_t side) {
      UnsignedWords(&heads)[2] = heads_[side];
      unrolled<2>(
          [&](int half) { gathered_[side].transpose(half, heads[half], before_[side][half]); });
      effects_.labels[side].all = narrow_unsigned(heads[0] & 255, heads[1] & 255);
      sizes_[side] = narrow_unsigned(heads[0] >> 8, heads[1] >> 8);
    });
  }

  /// The stone takes the label of its first friend.
  [[gnu::noinline, gnu::flatten]] void classify_sides(Bytes is_white, Bytes new_label) {
    Bytes gaps[4];
    Bytes touches[4];
    Bytes stone = new_label;
    Bytes stones = splat(1);
    Bytes own_sides = {};
    Bytes enemy_sides = {};
    Bytes has_friend = {};
    unrolled<4>([&](int side) {
      const Bytes label = effects_.labels[side].all;
      Bytes is_repeated = {};
      touches[side] = splat(-1);
      unrolled<4>([&](int earlier) {
        if (earlier >= side) return;
        const Bytes is_same = label == effects_.labels[earlier].all;
        touches[side] += is_same;
        touches[earlier] += is_same;
        is_repeated |= is_same;
      });
      const Bytes own = is_own(label, is_white);
      enemies_[side] = is_enemy(label, is_white);
      first_enemies_[side] = enemies_[side] & ~is_repeated;
      joins_[side] = own & ~is_repeated;
      effects_.absorbed[side] = joins_[side] & has_friend;
      gaps[side] = is_awake(label);  // An eye has no empty point beside it.
      stone = select(own & ~has_friend, label, stone);
      stones += sizes_[side] & joins_[side];
      has_friend |= own;
      own_sides -= own;
      enemy_sides -= enemies_[side];
    });
    unrolled<4>([&](int side) { touches_[side] = touches[side]; });
    effects_.stone.all = stone;
    effects_.is_alone = ~has_friend;
    stones_ = min(stones, splat(largest_sacrifice + 1));
    own_sides_ = own_sides;
    enemy_sides_ = enemy_sides;
    empty_sides_ = -(gaps[0] + gaps[1] + gaps[2] + gaps[3]);
    across_ = gaps[3] - gaps[1];
    down_ = gaps[0] - gaps[2];
  }

  /// Finds what the stone would leave of each chain's liberties, and what it would have itself.
  [[gnu::noinline, gnu::flatten]] void count_liberties(const Drawn& drawn) {
    Words are_few[5][2];
    Words counts[5][2];
    unrolled<2>([&](int half) {
      const auto words = [&](Bytes low, Bytes high) {
        return as<UnsignedWords>(widen(low, high, half));
      };
      const UnsignedWords offset = drawn.point.half[half] - L::origin;
      const UnsignedWords row = multiply_high(offset, UnsignedWords{} + (65536 / L::stride + 1));
      const UnsignedWords xy = offset + row * in_register(UnsignedWords{} + (256 - L::stride));
      const UnsignedWords square = dot(xy, xy);

      // The empty sides are at the point plus a step, and the squares follow from (p + s)².
      const UnsignedWords gaps = words(empty_sides_, Bytes{});
      const UnsignedWords lean = dot(xy, words(across_, down_));
      Liberties joined = {gaps, gaps * xy + words(across_, down_ + (across_ < 0)),
                          gaps * (square + 1) + lean + lean};
      unrolled<4>([&](int side) {
        const auto touches = as<UnsignedWords>(widen(touches_[side], touches_[side], half) >> 8);
        const UnsignedWords joins = widen_mask(joins_[side], half);
        const Liberties& before = before_[side][half];
        const Liberties left = {before.count + touches, before.sum + touches * xy,
                                before.squares + touches * square};
        joined = {joined.count + (left.count & joins), joined.sum + (left.sum & joins),
                  joined.squares + (left.squares & joins)};
        are_few[side][half] = left.are_at_most_one_point();
        counts[side][half] = as<Words>(left.count);
        effects_.entries[side].set(half, heads_[side][half], left);
      });
      are_few[4][half] = joined.are_at_most_one_point();
      counts[4][half] = as<Words>(joined.count);
      effects_.entries[4].set(half, words(effects_.stone.all, stones_), joined);
    });
    unrolled<5>([&](int i) {
      has_one_at_most_[i] = narrow(are_few[i][0], are_few[i][1]);
      contacts_[i] = narrow_clamped(counts[i][0], counts[i][1]);
    });
  }

  [[gnu::noinline, gnu::flatten]] void judge(const Drawn& drawn) {
    Effects& effects = effects_;
    Bytes saves = {};
    Bytes taken = {};
    Bytes victim = {};
    Bytes hit = {};
    Bytes hit_size = {};
    unrolled<4>([&](int side) {
      const Bytes has_none = contacts_[side] == 0;
      const Bytes captured = effects.captured[side] = first_enemies_[side] & has_none;
      const Bytes threatened = effects.threatened[side] =
          enemies_[side] & ~has_none & has_one_at_most_[side];
      saves |= joins_[side] & has_none;
      taken += sizes_[side] & captured;
      victim |= captured & splat(clockwise<L>[side]);
      hit = select(threatened, effects.labels[side].all, hit);
      hit_size = select(threatened, sizes_[side], hit_size);
    });
    const Bytes captures = effects.captures = taken > 0;
    const Bytes is_enclosed = empty_sides_ == 0;
    const Bytes is_self_atari = effects.is_self_atari = has_one_at_most_[4] & ~captures;
    effects.hit.all = hit;
    effects.hit_size = hit_size;
    effects.ko_offset = victim & (taken == 1) & is_enclosed & effects.is_alone;
    effects.is_eye = is_enclosed & (effects.is_alone | (enemy_sides_ == 0)) & ~(captures | saves);
    effects.is_allowed =
        ~(effects.is_eye | (is_self_atari & ((contacts_[4] == 0) | (stones_ > largest_sacrifice))));

    const Bytes gives_atari = hit_size > 0;
    const Bytes is_roomy = contacts_[4] > 2;
    Bytes kinds = select(is_roomy, splat(kind::quiet_roomy), splat(kind::quiet_cramped));
    kinds = select(gives_atari, splat(kind::gives_atari), kinds);
    static_assert(kind::saves_roomy == kind::saves_cramped + 1 && kind::captures == 0);
    kinds = select(saves, splat(kind::saves_cramped) - is_roomy, kinds);
    kinds = select(is_self_atari, stones_ + (gives_atari & largest_sacrifice), kinds) & ~captures;
    effects.is_accepted =
        min_unsigned(drawn.chance, acceptance(drawn.choice, kinds)) == drawn.chance;
  }

  Bytes acceptance(Bytes chosen, Bytes kinds) const {
    namespace row = acceptance_row;
    const auto by_kind = [&](int in_row) { return look_up(weights_.acceptance[in_row], kinds); };
    const Bytes sides = (as<Bytes>(as<UnsignedWords>(own_sides_) << 2) + enemy_sides_) & 15;
    const Bytes quiet = own_sides_ + enemy_sides_ + empty_sides_ == 4
                            ? look_up(weights_.acceptance[row::quiet_inside], sides)
                            : look_up(weights_.acceptance[row::quiet_on_edge], sides);
    const Bytes anywhere = kinds == splat(kind::quiet_roomy) ? quiet : by_kind(row::anywhere);
    const Bytes distant = chosen == splat(choice::anywhere) ? anywhere : by_kind(row::capture);
    const Bytes near =
        chosen == splat(choice::escape) ? by_kind(row::escape) : by_kind(row::neighbour);
    return chosen > splat(choice::escape) ? distant : near;
  }

  const TacticalWeights& weights_;
  Effects effects_;

  // What one stage hands to the next. Arrays go by side, and a fifth entry is for the stone's
  // chain.
  GatheredChains gathered_[4];
  UnsignedWords heads_[4][2];
  Liberties before_[4][2];
  Bytes sizes_[4];
  Bytes touches_[4];  // Minus the number of sides on which the chain lies.
  Bytes joins_[4];    // A mask of the own chains, each by its first side.
  Bytes enemies_[4];
  Bytes first_enemies_[4];
  Bytes stones_;  // The size of the stone's chain.
  Bytes own_sides_, enemy_sides_, empty_sides_;
  Bytes across_, down_;  // The sum of the steps to the empty sides.
  Bytes has_one_at_most_[5];
  Bytes contacts_[5];  // The pseudo-liberties that are left, up to 127.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
