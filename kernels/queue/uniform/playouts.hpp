// Uniform playouts at constant work for each draw. docs/architecture.md explains the method, and
// lib/reference/queue_playout.cpp is the stream.
//
// A game keeps its empty points in a queue, and draws from it without replacement until a point is
// playable. Refused and captured points go to the back. Every lane draws once in each round, so the
// heads of all the queues are at the same place, and no branch of a round depends on a single game.
#pragma once

#include "queue/jobs.hpp"
#include "queue/superko.hpp"
#include "queue/uniform/opening.hpp"
#include "queue/uniform/position.hpp"
#include "queue/uniform/random.hpp"
#include "queue/uniform/retirement.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

/// A test may put a wrong `RetirementRule` in.
template <class L, class RetirementRule = Retirement>
class Playouts {
 public:
  Playouts(const Settings& settings, JobSource& source)
      : settings_(settings), jobs_(settings_, source) {}

  void run() {
    for (unsigned first = 0; first < lane_count; first += group_size) {
      for (unsigned lane = first; lane < first + group_size; ++lane) {
        games_[lane].clear(settings_.shape);
        begin_next(lane);
      }
      if (is_active_[first + group_size - 1] == 0) break;
    }
    while (jobs_.busy() != 0) play_round();
  }

 private:
  static constexpr std::uint16_t queue_size = Game<L>::queue_size;

  void play_round() {
    draw();
    pick();
    gather();
    judge();
    if (superko_.applies()) refuse_repetitions();
    decide();
    write();
    merge();
    capture();
    ++head_;
    if (jobs_.recorded() != 0) [[unlikely]]
      record_moves();
    while (unusual_ != 0) settle(take_lowest(unusual_));
  }

  Groups<Game<L>> groups() { return {games_, jobs_.groups_end()}; }

  /// Chooses a place in each queue, among the points that are not yet refused in this turn.
  [[gnu::noinline, gnu::flatten]] void draw() {
    LaneWords untried;
    unrolled<2>([&](int half) {
      UnsignedWords& end = untried_end_.half[half];
      end = select(widen_mask(has_moved_.all, half), tail_.half[half], end);
      untried.half[half] = as<UnsignedWords>(max(as<Words>(end - head_), Words{})) &
                           widen_mask(is_active_.all, half);
    });
    untried_ = narrow(min(as<Words>(untried.half[0]), splat_words(2)),
                      min(as<Words>(untried.half[1]), splat_words(2)));
    const LaneWords ranks = random_.below(untried);
    unrolled<2>([&](int half) {
      const UnsignedWords rank = ranks.half[half] & ~widen_mask(takes_head_.all, half);
      places_.half[half] = (rank + head_) % queue_size;
    });
    takes_head_.all = Bytes{};
  }

  /// Takes each point from its queue, and moves the point at the head into the gap.
  [[gnu::noinline, gnu::flatten]] void pick() {
    const std::size_t head = head_ % queue_size;
    groups().for_each([&](const Group<Game<L>>& group) {
      const auto* const heads = opaque(reinterpret_cast<const char*>(group.games->queue() + head));
      WordBlock points;
      for_each_in_group([&](auto i) {
        Entry& entry = group.games[i].queue()[opaque(std::size_t{group.of(places_)[i]})];
        insert<i>(points, load<std::uint16_t>(&entry));
        entry = load<Entry>(heads + i * sizeof(Game<L>));
      });
      store(group.of(points_), points);
    });
  }

  [[gnu::noinline, gnu::flatten]] void gather() { gatherer_.read(groups(), points_, around_); }

  /// Applies all the rules but superko.
  [[gnu::noinline, gnu::flatten]] void judge() {
    find_effects<L>(around_, is_white_.all, effects_);
    break_up_code();
    corners_ = count_corners(around_, is_white_.all ^ effects_.among_enemies);
    const Bytes is_eye = effects_.among_friends & (2 > corners_.enemy);
    const Bytes is_ko = effects_.victims[0].all == ko_.all;
    const Bytes may_die = effects_.has_friend & allows_suicide_;
    placed_ = (untried_ > 0) & ~(is_eye | is_ko | (effects_.is_suicide & ~may_die));
  }

  Attempt attempt() const {
    return {.is_white = is_white_.all,
            .cell = around_.here,
            .captures = effects_.victim_count > 0,
            .is_suicide = effects_.is_suicide};
  }

  [[gnu::always_inline]] void refuse_repetitions() {
    LaneSet suspects = to_bits(placed_ & superko_.suspects(attempt(), has_passed_.all));
    while (suspects != 0) refuse_if_repeated(take_lowest(suspects));
  }

  [[gnu::noinline]] void refuse_if_repeated(unsigned lane) {
    const int side = is_white_[lane] & 1;
    const int loser = effects_.is_suicide[lane] != 0 ? side : side ^ 1;
    Cell removed[4];
    for (int i = 0; i < 4; ++i) {
      const Cell label = around_.labels[i][lane];
      const bool is_lost = ((label ^ -loser) > wall) & (effects_.enemy_survives[i][lane] == 0);
      removed[i] = is_lost ? label : wall;
    }
    const Repetition found = superko_.check(lane, games_[lane].board, side, points_[lane], removed);
    if (found == Repetition::yes) placed_[lane] = 0;
    if (found == Repetition::unknown) effects_.overflows[lane] = -1;
  }

  /// Works out all that the round changes: in the lanes at once, and in the games by what follows.
  [[gnu::noinline, gnu::flatten]] void decide() {
    const Bytes placed = placed_;
    const Bytes refused = (untried_ > 0) & ~placed;
    const Bytes is_enclosed = effects_.among_friends | effects_.among_enemies;
    const Retirement retirement = RetirementRule::of(
        refused & is_enclosed & allows_retirement_, around_.here, corners_, effects_.weakest_flags);
    const Bytes stone = select(effects_.has_friend, effects_.label, labels_.next(is_white_.all));
    labels_.update(is_white_.all, placed & ~effects_.has_friend, placed & effects_.merges[0],
                   effects_.absorbed[0].all);
    cells_.all = select(placed, stone, retirement.cell);
    list_stores(placed, refused & ~retirement.retires, retirement.new_flags);
    list_events(placed);

    break_up_code();
    const Bytes passes = is_active_.all & ~placed & (2 > untried_);
    if (superko_.applies()) superko_.note(points_, attempt(), placed, passes);
    break_up_code();
    end_turn(placed, passes);
  }

  /// Lists four entries for each game to store. A point that goes back to the queue takes the place
  /// of the first chain: if that chain had a flag to gain, it lies on another side too.
  void list_stores(Bytes placed, Bytes requeued, Bytes new_flags) {
    unrolled<4>([&](int i) {
      break_up_code();
      const Bytes is_stone = placed & ~effects_.enemy_survives[i];
      const Bytes label = select(is_stone, cells_.all, around_.labels[i].all);
      const Bytes liberties =
          select(is_stone, effects_.liberties,
                 select(placed, effects_.liberties_left[i], effects_.liberties_before[i]));
      const Bytes flags = min_unsigned(
          select(is_stone, effects_.flags, add_saturating(effects_.flags_before[i], new_flags)),
          splat(flag::immortal));
      if (i > 0) other_indexes_[i - 1].all = label;
      unrolled<2>([&](int half) {
        UnsignedWords& entry = entries_[i].half[half];
        entry = as<UnsignedWords>(widen(liberties, flags, half));
        if (i > 0) return;
        const UnsignedWords mask = widen_mask(requeued, half);
        first_indexes_.half[half] =
            select(mask, tail_.half[half] % queue_size + Game<L>::chain_count,
                   as<UnsignedWords>(widen(label, Bytes{}, half)));
        entry = select(mask, points_.half[half], entry);
        tail_.half[half] -= mask;
      });
    });
  }

  void list_events(Bytes placed) {
    const Bytes is_suicide = effects_.is_suicide;
    for (int i = 0; i < 2; ++i) merges_[i] = to_bits(placed & effects_.merges[i]);
    crowded_ = to_bits(placed & (effects_.merges[2] | (effects_.victim_count > 2)));
    captures_chains_ = to_bits(placed & ((effects_.victim_count > 0) | is_suicide));
    captures_one_ = to_bits(placed & effects_.captures_one);
    for (LaneBytes& victim : effects_.victims)
      victim.all = select(is_suicide, cells_.all, victim.all);
  }

  void end_turn(Bytes placed, Bytes passes) {
    const Bytes moved = has_moved_.all = placed | passes;
    Words capped[2];
    unrolled<2>([&](int half) {
      moves_.half[half] -= widen_mask(moved, half);
      capped[half] = as<Words>(moves_.half[half]) == splat_words(jobs_.move_cap());
    });
    const Bytes makes_ko = placed & effects_.captures_one & effects_.among_enemies;
    ko_.all = select(moved, select(makes_ko, cells_.all, splat(wall)), ko_.all);
    is_white_.all ^= moved;
    is_over_.all = passes & has_passed_.all;
    has_passed_.all = select(moved, passes, has_passed_.all);
    effects_.overflows &= untried_ > 0;
    unusual_ = jobs_.busy() & to_bits(is_over_.all | narrow(capped[0], capped[1]) |
                                      effects_.overflows | labels_.exhausted());
  }

  /// Stores a cell and four entries in each game, whatever the verdict was.
  [[gnu::noinline, gnu::flatten]] void write() {
    groups().for_each([&](const Group<Game<L>>& group) {
      GroupReader cells(group.of(cells_));
      GroupReader<std::uint16_t> entries[] = {
          GroupReader(group.of(entries_[0])), GroupReader(group.of(entries_[1])),
          GroupReader(group.of(entries_[2])), GroupReader(group.of(entries_[3]))};
      unrolled<group_size>([&](int i) {
        Game<L>& game = group.games[i];
        game.board.cell[opaque(std::size_t{group.of(points_)[i]})] = cells.next(i);
        unrolled<4>([&](int side) {
          const std::size_t index = side == 0 ? group.of(first_indexes_)[i]
                                              : index_of(group.of(other_indexes_[side - 1])[i]);
          game.entries[opaque(index)] = entries[side].next(i);
        });
      });
    });
  }

  /// Gives the stone's label to the other chains that it has joined.
  [[gnu::noinline, gnu::flatten]] void merge() {
    for_each_of_two(merges_, [&](unsigned which, unsigned lane) {
      opaque(games_ + lane)->board.relabel(effects_.absorbed[which][lane], cells_[lane]);
    });
    while (crowded_ != 0) merge_crowd(take_lowest(crowded_));
  }

  /// Deals with four friends or three victims, which is more than the lanes hold labels for.
  [[gnu::noinline]] void merge_crowd(unsigned lane) {
    for (int i = 0; i < 4; ++i) {
      const Cell label = around_.labels[i][lane];
      if (index_of(label) <= wall || effects_.enemy_survives[i][lane] != 0) continue;
      const bool is_victim = (label ^ cells_[lane]) < 0;
      games_[lane].board.relabel(label, is_victim ? effects_.victims[0][lane] : cells_[lane]);
    }
  }

  /// Removes the captured stones, which join the queue and give liberties to the chains around.
  [[gnu::noinline, gnu::flatten]] void capture() {
    Patch* end = captures_.new_list();
    // Single stones need no search. A fixed number of them saves a branch, and the rest get one.
    LaneSet single = captures_one_;
    unrolled<lane_count / 10>([&](int) {
      const unsigned lane = __builtin_ctzll(single | LaneSet{1} << (lane_count - 1));
      end->set(1, points_[lane] + effects_.victim_step[lane], lane,
               colour_bit_of(effects_.victims[0][lane]));
      end += single != 0;
      single &= single - 1;
    });
    for (LaneSet lanes = captures_chains_ ^ captures_one_ ^ single; lanes != 0;) {
      const unsigned lane = take_lowest(lanes);
      end = append_chains(end, lane, opaque(games_ + lane)->board, effects_.victims[0][lane],
                          effects_.victims[1][lane]);
    }

    Game<L>* game = nullptr;
    captures_.remove(
        end, [&](unsigned lane) -> auto& { return (game = opaque(games_ + lane))->board; },
        [&](const Patch& patch, std::size_t point) {
          std::size_t beside[4];
          unrolled<4>([&](int i) { beside[i] = index_of(game->board.cell[point + L::sides[i]]); });
          game->queue()[tail_.slot[patch.slot]++ % queue_size] = static_cast<Entry>(point);
          unrolled<4>([&](int i) { ++game->entries[opaque(beside[i])]; });
        });
  }

  [[gnu::noinline]] void record_moves() {
    for (LaneSet lanes = jobs_.recorded() & to_bits(has_moved_.all); lanes != 0;) {
      const unsigned lane = take_lowest(lanes);
      jobs_.record(lane, moves_[lane] - 1,
                   has_passed_[lane] != 0 ? no_point : L::vertex_of(points_[lane]));
    }
  }

  /// Attends to a game that has ended, has run out of labels, or has outgrown the kernel.
  [[gnu::noinline]] void settle(unsigned lane) {
    if (effects_.overflows[lane] != 0) {
      jobs_.decline(lane);
    } else if (is_over_[lane] != 0 || moves_[lane] == jobs_.move_cap()) {
      jobs_.finish(lane, games_[lane].board, captures_, moves_[lane], is_over_[lane] == 0);
    } else {
      const UnusedLabels unused = games_[lane].renumber(ko_[lane]);
      if (unused.are_left()) return labels_.start(lane, unused);
      jobs_.decline(lane);
    }
    begin_next(lane);
  }

  /// Starts the next game that needs a round, or leaves the lane idle.
  [[gnu::noinline]] void begin_next(unsigned lane) {
    Game<L>& game = games_[lane];
    while (jobs_.take(lane)) {
      const Job& job = jobs_[lane];
      const int shuffled = job.start.passes < 2 ? opening_.shuffle_length(job.start) : 0;
      const Beginning beginning = shuffled > 0
                                      ? opening_.play(game, job, shuffled, jobs_.move_cap())
                                      : position_.copy_to(game, job.start);
      captures_.start(lane);
      if (!beginning.labels.are_left()) {
        jobs_.decline(lane);
      } else if (job.start.passes >= 2) {
        jobs_.finish(lane, game.board, captures_, 0, false);
      } else {
        return begin(lane, job, beginning);
      }
    }
    is_active_[lane] = 0;
  }

  void begin(unsigned lane, const Job& job, const Beginning& beginning) {
    const int played = beginning.played;
    games_[lane].fill_queue(head_, beginning.points + played, beginning.queued);
    tail_[lane] = static_cast<std::uint16_t>(head_ + beginning.queued);
    moves_[lane] = static_cast<std::uint16_t>(played);
    is_active_[lane] = has_moved_[lane] = -1;
    takes_head_[lane] = beginning.first_is_drawn ? -1 : 0;
    is_white_[lane] = (job.start.to_move + played) % 2 == white ? -1 : 0;
    has_passed_[lane] = job.start.passes > 0 && played == 0 ? -1 : 0;
    ko_[lane] = beginning.ko;
    random_.seed(lane, job.key);
    labels_.start(lane, beginning.labels);
    superko_.start(lane, job.start, played > 0 ? beginning.points[played - 1] : 0);
    for (int i = 0; jobs_.is_recorded(lane) && i < played; ++i)
      jobs_.record(lane, i, L::vertex_of(beginning.points[i]));
  }

  const Settings settings_;
  const Bytes allows_suicide_ = splat(settings_.multi_stone_suicide ? -1 : 0);
  // On a board one point wide, the stones on the two sides of an eye may die apart.
  const Bytes allows_retirement_ =
      splat(settings_.shape.columns > 1 && settings_.shape.rows > 1 ? -1 : 0);

  // The state of each game. Bytes that read as a statement are masks.
  std::uint16_t head_ = 0;
  LaneWords untried_end_ = {};  // The points from there to the tail were refused in this turn.
  LaneWords tail_ = {};
  LaneWords moves_ = {};
  LaneBytes is_active_ = {};
  LaneBytes is_white_ = {};
  LaneBytes has_moved_ = {};   // It moved in the last round.
  LaneBytes has_passed_ = {};  // Its last move was a pass.
  LaneBytes takes_head_ = {};
  LaneBytes ko_ = {};
  Random random_;
  LabelSupply labels_;

  // What one stage hands to the next.
  Bytes untried_;  // 0, 1, or 2 for more.
  LaneWords places_;
  LaneWords points_ = {};
  Gatherer<L> gatherer_;
  Surroundings around_ = {};
  Effects effects_;
  Corners corners_;
  Bytes placed_;
  LaneBytes cells_;
  LaneBytes is_over_;
  LaneWords first_indexes_;
  LaneBytes other_indexes_[3];
  LaneWords entries_[4];
  LaneSet merges_[2];
  LaneSet crowded_;
  LaneSet captures_chains_;
  LaneSet captures_one_;
  LaneSet unusual_;

  Game<L> games_[lane_count];
  Jobs<L> jobs_;
  Opening<L> opening_{settings_.shape};
  PreparedPosition<L> position_{settings_.shape};
  Captures<L> captures_;
  Superko<L> superko_{settings_, captures_};
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
