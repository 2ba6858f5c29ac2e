// Tactical playouts, one game in each lane. lib/reference/tactical_policy.cpp has the same rule,
// plainly.
//
// In a round every game draws once (draw.hpp), and the rules are applied to all at once
// (rules.hpp). What follows are loops over what happened in all the games together, so that no
// branch depends on a single game. A game whose point was refused draws again in the next round.
#pragma once

#include "queue/jobs.hpp"
#include "queue/superko.hpp"
#include "queue/tactical/rules.hpp"
#include "queue/tactical/starts.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

/// A set of lanes for each of four sides, which one loop goes through.
class SideEvents {
 public:
  [[gnu::always_inline]] SideEvents(const Bytes (&masks)[4], LaneSet among) {
    unrolled<4>([&](int side) {
      const LaneSet lanes = to_bits(masks[side]) & among;
      *end_ = {lanes, static_cast<std::size_t>(side)};
      end_ += lanes != 0;
    });
    end_->lanes = 0;
  }

  /// Calls `visit(lane, side)`, side after side.
  template <class Visit>
  [[gnu::always_inline]] void for_each(Visit visit) const {
    const Side* side = sides_;
    for (LaneSet lanes = side->lanes; side != end_;) {
      const std::size_t number = side->number;
      const std::size_t lane = take_lowest(lanes);
      advance_if_zero(lanes, side, side[1].lanes);
      visit(lane, number);
    }
  }

 private:
  struct Side {
    LaneSet lanes;
    std::size_t number;
  };

  Side sides_[5];
  Side* end_ = sides_;
};

template <class L>
class Playouts {
 public:
  Playouts(const Settings& settings, JobSource& source)
      : settings_(settings),
        jobs_(settings, source),
        drawer_(*settings.weights),
        rules_(*settings.weights),
        superko_(settings, captures_) {}

  void run() {
    for (unsigned lane = 0; lane < lane_count; ++lane) begin_game(lane);
    while (jobs_.busy() != 0) {
      const Drawn& drawn = drawer_.draw(games_, turns_);
      const Bytes is_white = turns_.is_white.all;
      const Effects& effects = rules_.apply(games_, drawn, is_white, labels_.next(is_white));
      const Outcome outcome = decide(drawn, effects);
      update_boards(drawn, effects, outcome);
      for (LaneSet rest = outcome.moved & jobs_.recorded(); rest != 0;) record(take_lowest(rest));
      for (LaneSet rest = outcome.unusual & jobs_.busy(); rest != 0;) settle(take_lowest(rest));
    }
  }

 private:
  /// What has become of a round's draws.
  struct Outcome {
    LaneSet placed;
    LaneSet eyes;
    LaneSet moved;
    LaneSet unusual;  ///< The game is over, or needs more labels.
  };

  /// Decides each draw, and brings `turns_` up to date but for the replies that a stone invites.
  [[gnu::noinline, gnu::flatten]] Outcome decide(const Drawn& drawn, const Effects& effects) {
    const Bytes is_white = turns_.is_white.all;
    const Bytes is_eye = effects.is_eye & drawn.has_point;
    const Bytes is_unlucky = effects.is_allowed & ~effects.is_accepted;
    Bytes placed = effects.is_allowed & effects.is_accepted & drawn.has_point &
                   ~are_equal(drawn.point, turns_.ko);
    const Attempt attempt{.is_white = is_white, .cell = effects.cell, .captures = effects.captures};
    if (superko_.applies()) {
      if (const LaneSet suspects = to_bits(placed & superko_.suspects(attempt, Bytes{}));
          suspects != 0)
        placed &= ~find_repetitions(suspects, drawn, effects);
    }

    const Bytes stays_anywhere = (drawn.choice == splat(choice::anywhere)) & ~(placed | is_unlucky);
    const Bytes steps_on = stays_anywhere & ~is_eye & drawn.has_point;
    Words is_full_circle[2];
    unrolled<2>([&](int half) {
      const UnsignedWords forbidden =
          (turns_.forbidden.half[half] + 1) & widen_mask(steps_on, half);
      is_full_circle[half] = forbidden == drawn.awake.half[half];
      turns_.forbidden.half[half] = forbidden & ~as<UnsignedWords>(is_full_circle[half]);
    });
    const Bytes passed = narrow(is_full_circle[0], is_full_circle[1]);
    turns_.committed.all = stays_anywhere & ~passed;
    if (superko_.applies()) superko_.note(drawn.point, attempt, placed, passed);

    const Bytes filled = placed | is_eye;
    const Bytes word = narrow_unsigned(drawn.point.half[0] >> 6, drawn.point.half[1] >> 6) & filled;
    unrolled<Game<L>::awake_words>(
        [&](int i) { turns_.awake_counts[i].all += word == splat(L::origin / 64 + i); });
    labels_.update(is_white, placed & effects.is_alone, Bytes{}, Bytes{});
    const Bytes is_over = end_turns(drawn, effects, placed, passed);
    return {to_bits(placed), to_bits(is_eye), to_bits(placed | passed),
            to_bits(is_over | labels_.exhausted()) | undecided_};
  }

  /// Returns a mask of the games that are over.
  Bytes end_turns(const Drawn& drawn, const Effects& effects, Bytes placed, Bytes passed) {
    alignas(16) static constexpr std::uint8_t bit_of_choice[16] = {1, 2, 4, 8, 16, 32, 64, 128};
    static_assert(context::self_atari == 1 && context::per_stone == 2);
    const Bytes moved = placed | passed;
    const Bytes stones_hit = min(effects.hit_size, splat(3));
    const Bytes context = stones_hit + stones_hit - effects.is_self_atari +
                          (effects.captures & splat(context::captured));
    turns_.context.all = select(moved, context & placed, turns_.context.all);
    turns_.struck.all =
        (turns_.struck.all | look_up(bit_of_choice, drawn.choice) | passed) & ~placed;
    turns_.passes.all = min(turns_.passes.all - passed, splat(2)) & ~placed;
    turns_.is_white.all ^= moved;

    const Bytes ko_offset = effects.ko_offset & placed;
    Words is_capped[2];
    unrolled<2>([&](int half) {
      const UnsignedWords point = drawn.point.half[half];
      const UnsignedWords turned = widen_mask(moved, half);
      for (LaneWords& reply : turns_.replies)
        reply.half[half] &= ~(turned | as<UnsignedWords>(reply.half[half] == point));
      const auto step = as<UnsignedWords>(widen(ko_offset, ko_offset, half) >> 8);
      turns_.ko.half[half] = select(turned, step == 0 ? step : point + step, turns_.ko.half[half]);
      turns_.last.half[half] = select(turned, point, turns_.last.half[half]);
      turns_.moves.half[half] -= turned;
      is_capped[half] = as<Words>(turns_.moves.half[half]) == splat_words(jobs_.move_cap());
    });
    return (turns_.passes.all == 2) | narrow(is_capped[0], is_capped[1]);
  }

  /// Returns a mask of the suspects that superko forbids.
  [[gnu::noinline]] Bytes find_repetitions(LaneSet suspects, const Drawn& drawn,
                                           const Effects& effects) {
    LaneBytes repeats = {};
    while (suspects != 0) {
      const unsigned lane = take_lowest(suspects);
      Cell removed[4];
      unrolled<4>([&](int side) {
        removed[side] = effects.captured[side][lane] != 0 ? effects.labels[side][lane] : wall;
      });
      const Repetition found = superko_.check(lane, games_[lane].board, -turns_.is_white[lane],
                                              drawn.point[lane], removed);
      repeats[lane] = found == Repetition::yes ? -1 : 0;
      if (found == Repetition::unknown) undecided_ |= LaneSet{1} << lane;
    }
    return repeats.all;
  }

  void update_boards(const Drawn& drawn, const Effects& effects, const Outcome& outcome) {
    find_chains(effects, outcome.placed);
    write_stones(drawn, effects, outcome);
    merge(effects, outcome.placed);
    remove_captured();
    note_ataris(effects, outcome.placed);
    find_counter_captures(effects);
  }

  /// Lists the stones that are captured, and those of the chain that each move puts in atari.
  [[gnu::noinline, gnu::flatten]] void find_chains(const Effects& effects, LaneSet placed) {
    const auto append = [&](Patch* end, std::size_t lane, Cell label) {
      return append_chains(end, static_cast<unsigned>(lane), games_[lane].board, label, label);
    };
    Patch* end = captures_.new_list();
    SideEvents(effects.captured, placed).for_each([&](std::size_t lane, std::size_t side) {
      end = append(end, lane, effects.labels[side].of[lane]);
    });
    captured_end_ = end;
    end = endangered_;
    for (LaneSet rest = greater_bits(effects.hit_size, Bytes{}) & placed; rest != 0;) {
      const std::size_t lane = take_lowest(rest);
      end = append(end, lane, effects.hit.of[lane]);
    }
    end->stones = 0;
    endangered_end_ = end;
  }

  /// Stores each stone with its five chains, and puts the eyes to sleep.
  [[gnu::noinline, gnu::flatten]] void write_stones(const Drawn& drawn, const Effects& effects,
                                                    const Outcome& outcome) {
    const auto fill = [&](Game<L>& game, std::size_t point, Cell cell) {
      game.awake[game.word_of(point)] ^= game.bit_of(point);
      game.board.cell[point] = cell;
    };
    for (LaneSet rest = outcome.placed; rest != 0;) {
      const std::size_t lane = take_lowest(rest);
      const std::size_t point = drawn.point.slot[slots.of[lane]];
      const auto* const own = opaque(reinterpret_cast<const char*>(effects.entries) +
                                     sizeof(Chain) * ChainsByLane::places.of[lane]);
      Game<L>& game = *opaque(games_ + lane);
      std::uint64_t entries[5];
      unrolled<5>([&](int i) { entries[i] = load<std::uint64_t>(own + i * sizeof(ChainsByLane)); });
      fill(game, point, static_cast<Cell>(entries[4]));
      unrolled<5>([&](int i) { store(game.chains + entries[i] % 256, entries[i]); });
    }
    for (LaneSet rest = outcome.eyes; rest != 0;) {
      const std::size_t lane = take_lowest(rest);
      fill(games_[lane], drawn.point.slot[slots.of[lane]], asleep);
    }
  }

  [[gnu::noinline, gnu::flatten]] void merge(const Effects& effects, LaneSet placed) {
    SideEvents(effects.absorbed, placed).for_each([&](std::size_t lane, std::size_t side) {
      opaque(games_ + lane)->board.relabel(effects.labels[side].of[lane], effects.stone.of[lane]);
    });
  }

  [[gnu::noinline, gnu::flatten]] void remove_captured() {
    const auto board_of = [&](std::size_t lane) -> LabelBoard<L>& {
      return opaque(games_ + lane)->board;
    };
    captures_.remove(captured_end_, board_of, [&](const Patch& patch, std::size_t point) {
      Game<L>& game = *opaque(games_ + patch.lane);
      std::size_t beside[4];
      unrolled<4>([&](int side) {
        beside[side] = opaque(std::size_t{index_of(game.board.cell[point + clockwise<L>[side]])});
      });
      const Chain contact = contact_with<L>[point];
      unrolled<4>([&](int side) { game.chains[beside[side]] += contact; });
      add_awake(patch.lane, point);
    });
  }

  void add_awake(std::size_t lane, std::size_t point) {
    const std::size_t word = Game<L>::word_of(point);
    turns_.awake_counts[word].of[lane] = static_cast<std::int8_t>(
        __builtin_popcountll(opaque(games_ + lane)->awake[word] |= Game<L>::bit_of(point)));
  }

  /// A chain's last liberty is a reply, and wakes if it is an eye.
  [[gnu::noinline, gnu::flatten]] void note_ataris(const Effects& effects, LaneSet placed) {
    const auto note = [&](int reply, std::size_t lane, Cell label) {
      Game<L>& game = *opaque(games_ + lane);
      const std::size_t point = only_liberty<L>(game.chains[index_of(label)]);
      turns_.reply(reply).slot[slots.of[lane]] = static_cast<std::uint16_t>(point);
      if (game.board.cell[point] == asleep) [[unlikely]] {
        game.board.vacate(point, 0);
        add_awake(lane, point);
      }
    };
    SideEvents(effects.threatened, placed).for_each([&](std::size_t lane, std::size_t side) {
      note(choice::escape, lane, effects.labels[side].of[lane]);
    });
    for (LaneSet rest = to_bits(effects.is_self_atari) & placed; rest != 0;) {
      const std::size_t lane = take_lowest(rest);
      note(choice::capture, lane, effects.stone.of[lane]);
    }
  }

  /// Looks beside each stone of the chain that has been put in atari, for another attacker in
  /// atari.
  [[gnu::noinline, gnu::flatten]] void find_counter_captures(const Effects& effects) {
    for_each_stone(endangered_, endangered_end_, [&](const Patch& patch, std::size_t point) {
      const Game<L>& game = *opaque(games_ + patch.lane);
      const auto beside = [&](int side) -> const Chain& {
        return game.chain_at(point + clockwise<L>[side]);
      };
      const FourChains chains = FourChains::of(beside(0), beside(1), beside(2), beside(3));
      const auto labels = as<FourChains::Masks>(chains.head << 8) >> 8;
      const auto attacker = FourChains::Masks{} + effects.stone.of[patch.lane];
      const auto are_rivals = ((labels ^ attacker >> 15) > wall) & (labels != attacker);
      for (std::uint64_t rest = FourChains::bits_of(are_rivals & chains.have_at_most_one_liberty());
           rest != 0;) {
        std::uint16_t& best = turns_.reply(choice::counter_capture).slot[patch.slot];
        best =
            max(best, static_cast<std::uint16_t>(only_liberty<L>(beside(take_lowest(rest) / 16))));
      }
    });
  }

  void record(unsigned lane) {
    jobs_.record(lane, turns_.moves[lane] - 1,
                 turns_.passes[lane] != 0 ? no_point : L::vertex_of(turns_.last[lane]));
  }

  [[gnu::noinline]] void settle(unsigned lane) {
    const LaneSet bit = LaneSet{1} << lane;
    const bool is_capped = turns_.passes[lane] < 2;
    if ((undecided_ & bit) != 0) {
      undecided_ ^= bit;
      jobs_.decline(lane);
    } else if (!is_capped || turns_.moves[lane] == jobs_.move_cap()) {
      jobs_.finish(lane, games_[lane].board, captures_, turns_.moves[lane], is_capped);
    } else if (const UnusedLabels unused = games_[lane].renumber(); unused.are_left()) {
      return labels_.start(lane, unused);
    } else {
      jobs_.decline(lane);
    }
    begin_game(lane);
  }

  /// Gives a lane the next job that needs a move. Without one, the lane passes for ever.
  [[gnu::noinline]] void begin_game(unsigned lane) {
    turns_.moves[lane] = turns_.forbidden[lane] = 0;
    turns_.committed[lane] = 0;
    captures_.start(lane);
    while (jobs_.take(lane)) {
      const Job& job = jobs_[lane];
      if (!starts_.set_up(settings_.shape, job.start)) {
        jobs_.decline(lane);
        continue;
      }
      starts_.copy_to(lane, games_[lane], turns_, labels_);
      drawer_.start(lane, job.key);
      superko_.start(lane, job.start);
      if (job.start.passes < 2) return;
      jobs_.finish(lane, games_[lane].board, captures_, 0, false);
    }
    games_[lane].clear(settings_.shape);
    turns_.last[lane] = L::origin;
    turns_.struck[lane] = -1;
    for (LaneWords& reply : turns_.replies) reply[lane] = 0;
    for (LaneBytes& count : turns_.awake_counts) count[lane] = 0;
  }

  const Settings& settings_;
  Turns<L> turns_ = {};
  LabelSupply labels_;
  LaneSet undecided_ = 0;  // The lanes in which superko has given up.
  Patch* captured_end_;
  const Patch* endangered_end_;
  Jobs<L> jobs_;
  Drawer<L> drawer_;
  Rules<L> rules_;
  Patch endangered_[lane_count * L::span / 64 + 2];
  Game<L> games_[lane_count];
  Captures<L> captures_;
  Superko<L> superko_;
  Starts<L> starts_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
