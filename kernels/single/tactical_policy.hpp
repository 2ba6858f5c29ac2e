// The tactical policy for one game. lib/reference/tactical_policy.cpp has the same rule, plainly.
#pragma once

#include "hoshi_kernels/tactical_weights.hpp"
#include "single/game.hpp"
#include "single/point_bits.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

/// What the last move invites, beyond its neighbours.
struct Replies {
  int points[choice::anywhere - choice::escape];  ///< From `escape` on, or `no_stone`.
  int context;

  /// `hit` is the last side of the move, clockwise, with a chain that it has put in atari.
  [[gnu::always_inline]] static Replies to(const Board& board, int last, int hit, bool captured) {
    Replies replies{.context = captured ? context::captured : 0};
    const Chain& attacker = board.chain_at(last);
    if (opaque(!captured & has_at_most_one_liberty(attacker))) {
      replies.points[choice::capture - choice::escape] = only_liberty(attacker);
      replies.context = context::self_atari;
    }
    if (hit == no_stone) return replies;
    const Chain& victim = board.chain_at(hit);
    replies.points[0] = only_liberty(victim);
    replies.context += context::per_stone * byte_lanes::min(size_of(victim), 3U);
    int& counter_capture = replies.points[choice::counter_capture - choice::escape];
    board.for_each_stone(hit, [&](unsigned stone) {
      const FourChains chains = board.chains_beside(stone);
      const WordBlock differences = chains.head ^ attacker[field::head];
      const auto are_rivals = ((differences & wall << head::cell_shift) == 0) & (differences != 0);
      for (SideSet rest = FourChains::bits_of(are_rivals & chains.have_at_most_one_liberty());
           rest != 0;)
        counter_capture =
            byte_lanes::max(counter_capture, only_liberty(board.chain_at(stone + take_side(rest))));
    });
    return replies;
  }

  /// A start does not say whether its last move captured, so that counts as no.
  static Replies at_start(const Board& board, int last) {
    if (last == no_stone) return {};
    int hit = no_stone;
    for (const int step : sides) {
      if (board[last + step] == (board[last] ^ wall) &&
          has_at_most_one_liberty(board.chain_at(last + step)))
        hit = last + step;
    }
    return to(board, last, hit, false);
  }
};

/// The twelve choices of a draw.
struct Choices {
  int mover;
  int last;
  int context;
  int scores[choice::count];
  unsigned totals[choice::count];  ///< The running totals of the weights.
};

/// The trainer takes the place of this, to see each decision.
struct NoObserver {
  /// `shape` is an index of TacticalWeights::shape_scores.
  void saw_shape(int /*neighbour*/, std::size_t /*shape*/) {}
  void chose(const Choices& /*choices*/, int /*chosen*/) {}
  void judged(int /*point*/, const std::uint8_t& /*acceptance*/, bool /*is_accepted*/) {}
};

template <class Observer = NoObserver>
class TacticalPolicy : public Observer {
 public:
  explicit TacticalPolicy(const Settings& settings) : weights_(*settings.weights) {}

  [[gnu::noinline, gnu::flatten]] void play_out(Game& game, const Job& job) {
    const Planes& stones = job.start.stones;
    PointBits awake(game.shape(), [&](int row) {
      return ~(stones.of[black].row[row] | stones.of[white].row[row]);
    });
    __builtin_memset(ceilings_, no_score, sizeof ceilings_);
    awake.for_each([&](unsigned point) { ceilings_[point] = no_ceiling; });
    random_ = Random(job.key);
    choices_.last = point_of(job.start.last_move);
    replies_ = Replies::at_start(game.board(), choices_.last);
    while (!game.is_over()) {
      score_choices(game);
      if (play_stone(game, awake)) continue;
      game.pass();
      choices_.last = no_stone;
      replies_ = {};
    }
  }

 private:
  static constexpr std::int8_t no_ceiling = 127;

  static constexpr int offset_of(Step step) { return step.y * stride + step.x; }

  /// The weight of a choice, by 255 plus its score less the top.
  static constexpr struct Weights {
    std::uint8_t of[256];
  } weights_by_score = [] {
    Weights all{};
    for (int behind = 0; behind < 64; ++behind) all.of[255 - behind] = choice_weights[behind / 4];
    return all;
  }();

  /// It is a function of its own, so that it has all the registers.
  [[gnu::noinline, gnu::flatten]] void score_choices(const Game& game) {
    choices_.mover = game.mover();
    choices_.context = replies_.context;
    // After a pass it looks at a place in the wall, where nothing is awake.
    const long centre = choices_.last != no_stone ? choices_.last : origin - 2 * stride + 4;
    const std::uint8_t* const cells = opaque(&game.board()[centre]);
    const std::int8_t* const ceilings = opaque(ceilings_ + centre);
    const auto* const scores = opaque(weights_.shape_scores[game.mover()]);
    unrolled<choice::neighbour_count>([&](int k) {
      const auto cell = [&](int i) -> std::size_t {
        return cells[offset_of(neighbour_steps[k].shape[i])];
      };
      const auto two = [&](int i) { return cell(i) + 4 * cell(i + 1); };
      const std::size_t shape = two(0) + 16 * two(2) + 256 * (two(4) + 16 * cell(6));
      this->saw_shape(k, shape);
      choices_.scores[k] =
          byte_lanes::min<int>(scores[k / 4][shape], ceilings[offset_of(neighbour_steps[k].point)]);
    });
    unrolled<choice::count - choice::escape>([&](int i) {
      const int score = opaque(int{weights_.context_scores[i][replies_.context]});
      const bool is_there =
          choice::escape + i == choice::anywhere || replies_.points[i] != no_stone;
      choices_.scores[choice::escape + i] = is_there ? score : no_score;
    });
  }

  [[gnu::noinline, gnu::flatten]] int choose(unsigned word) {
    // Three sums or maxima of four take fewer cycles than one of twelve.
    const auto in_fours = [](auto term, auto join) {
      const auto four = [&](int k) {
        return join(join(term(k), term(k + 1)), join(term(k + 2), term(k + 3)));
      };
      return join(join(four(0), four(4)), four(8));
    };
    const int best = in_fours([&](int k) { return choices_.scores[k]; }, byte_lanes::max<int>);
    const std::uint8_t* const weights =
        weights_by_score.of + 255 - byte_lanes::min(best + top_margin, 127);
    unsigned total = 0;
    unrolled<choice::count>(
        [&](int k) { choices_.totals[k] = total += weights[choices_.scores[k]]; });
    const unsigned share = word * total >> 16;
    const int chosen = in_fours([&](int k) { return int{choices_.totals[k] <= share}; },
                                [](int a, int b) { return a + b; });
    this->chose(choices_, chosen);
    return chosen;
  }

  int point_of_choice(int k) const {
    const int beside =
        opaque(choices_.last + offset_of(neighbour_steps[k % choice::neighbour_count].point));
    const int reply = opaque(replies_.points[byte_lanes::max(k - choice::escape, 0)]);
    return k < choice::escape ? beside : reply;
  }

  /// Draws until it has played a stone, or returns false if none may be played.
  bool play_stone(Game& game, PointBits& awake) {
    bool is_committed = false;
    for (unsigned rank = 0, forbidden = 0;;) {
      const unsigned for_choice = random_.next();
      const unsigned for_rank = random_.next();
      const unsigned for_chance = random_.next() >> 8;
      const unsigned count = awake.size();
      if (count == 0) return false;
      const int chosen = is_committed ? choice::anywhere : choose(for_choice);
      is_committed = chosen == choice::anywhere;
      rank = forbidden > 0 ? (rank + 1) % count : for_rank * count >> 16;
      const int point = is_committed ? awake.at(rank) : point_of_choice(chosen);
      const Attempt attempt = game.board().attempt(point, game.mover());

      if (is_sound_eye(attempt)) {
        remove_awake(awake, point);
        forbidden = 0;
        unrolled<choice::neighbour_count>([&](int k) {
          if (choices_.last + offset_of(neighbour_steps[k].point) == point)
            choices_.scores[k] = no_score;
        });
      } else if (const bool is_allowed = !is_too_costly(attempt);
                 is_allowed && !accepts(chosen, attempt, for_chance)) {
        is_committed = false;
        forbidden = 0;
      } else if (is_allowed && game.try_play(attempt)) {
        note_stone(game, attempt, awake);
        return true;
      } else if (is_committed && ++forbidden == count) {
        return false;
      }
      strike(chosen, point);
    }
  }

  void strike(int chosen, int point) {
    if (chosen < choice::neighbour_count) choices_.scores[chosen] = no_score;
    for (int k = choice::escape; k < choice::anywhere; ++k)
      choices_.scores[k] = point_of_choice(k) == point ? no_score : choices_.scores[k];
  }

  static bool is_sound_eye(const Attempt& attempt) {
    return opaque(attempt.is_enclosed() & ((attempt.captured | attempt.rescued) == 0));
  }

  static bool is_self_atari(const Attempt& attempt) {
    return (attempt.captured == 0) & has_at_most_one_liberty(attempt.chain);
  }

  /// Whether it is a suicide, or too large a self-atari.
  static bool is_too_costly(const Attempt& attempt) {
    return opaque(is_self_atari(attempt) &
                  (attempt.is_suicide() | (attempt.stones() > largest_sacrifice)));
  }

  static unsigned kind_of(const Attempt& attempt) {
    const bool is_roomy = attempt.chain[field::count] > 2;
    const bool gives_atari = attempt.threatened != 0;
    const unsigned quiet = opaque(is_roomy ? kind::quiet_roomy : kind::quiet_cramped);
    const unsigned saving = opaque(is_roomy ? kind::saves_roomy : kind::saves_cramped);
    const unsigned sacrifice = opaque(attempt.stones() + largest_sacrifice * gives_atari);
    unsigned found = opaque(gives_atari ? unsigned{kind::gives_atari} : quiet);
    found = opaque(attempt.rescued != 0 ? saving : found);
    found = opaque(has_at_most_one_liberty(attempt.chain) ? sacrifice : found);
    return attempt.captured != 0 ? unsigned{kind::captures} : found;
  }

  bool accepts(int chosen, const Attempt& attempt, unsigned chance) {
    namespace row = acceptance_row;
    const unsigned kind = kind_of(attempt);
    const std::uint8_t* acceptance = nullptr;
    if (chosen == choice::anywhere) {
      const bool is_on_edge = __builtin_popcountll(attempt.own | attempt.enemy | attempt.open) < 4;
      // With four sides of one colour it would be an eye, a capture or a rescue.
      const int column =
          (4 * __builtin_popcountll(attempt.own) + __builtin_popcountll(attempt.enemy)) % 16;
      const auto* const by_sides = &weights_.acceptance[row::quiet_inside + is_on_edge][column];
      acceptance =
          kind == kind::quiet_roomy ? opaque(by_sides) : &weights_.acceptance[row::anywhere][kind];
    } else {
      acceptance =
          &weights_.acceptance[(chosen >= choice::escape) + (chosen >= choice::capture)][kind];
    }
    this->judged(attempt.point, *acceptance, chance <= *acceptance);
    return chance <= *acceptance;
  }

  void note_stone(const Game& game, const Attempt& attempt, PointBits& awake) {
    const Board& board = game.board();
    remove_awake(awake, attempt.point);
    if (attempt.captured != 0)
      game.for_each_removed([&](unsigned point) { add_awake(awake, point); });
    int hit = no_stone;
    for (SideSet rest = attempt.threatened; rest != 0;) {
      hit = attempt.point + take_side(rest);
      add_awake(awake, only_liberty(board.chain_at(hit)));
    }
    choices_.last = attempt.point;
    replies_ = Replies::to(board, attempt.point, hit, attempt.captured != 0);
    if (const int liberty = point_of_choice(choice::capture); liberty != no_stone)
      add_awake(awake, liberty);
  }

  void add_awake(PointBits& awake, unsigned point) {
    awake.insert(point);
    ceilings_[point] = no_ceiling;
  }

  void remove_awake(PointBits& awake, unsigned point) {
    awake.erase(point);
    ceilings_[point] = no_score;
  }

  const TacticalWeights& weights_;
  Random random_;
  Replies replies_;
  Choices choices_;
  std::int8_t ceilings_[cell_count];  // The most that a neighbour can score: nothing unless awake.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
