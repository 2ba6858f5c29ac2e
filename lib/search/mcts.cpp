#include "search/mcts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "batch/kernel_history.hpp"
#include "board/game_setup.hpp"
#include "board/kernel_bridge.hpp"
#include "core/progress.hpp"
#include "core/tactical_weights.hpp"
#include "hoshi/area.hpp"
#include "hoshi/outcome.hpp"
#include "hoshi/score.hpp"
#include "life/ownership.hpp"
#include "life/playouts/policy.hpp"
#include "life/playouts/rave_tree.hpp"
#include "search/priors.hpp"

namespace hoshi::detail::search {
namespace {

using Node = life::RaveTree::Node;

constexpr life::RaveTree::Tuning tuning{.rave_weight = 3000, .exploration = 0};
constexpr int visits_to_expand = 6;
constexpr std::size_t most_nodes = 2'000'000;  // Beyond them no node is expanded.
/// The part of a result that goes by the margin, so that a decided game is still played well.
constexpr double margin_share = 0.04;
constexpr life::Mean idle_pass{1, 10};
constexpr life::Mean likely_pass{7, 10};

/// Returns the rules of the tree and its playouts, which allow no move that the game's forbid. The
/// search avoids cycles and one-stone suicides even where the game allows them.
Rules rules_of_search(const Rules& rules) {
  return {.ko = rules.ko == KoRule::simple ? KoRule::situational : rules.ko,
          .suicide = std::min(rules.suicide, SuicideRule::multi_stone)};
}

/// The tree hands its leaves to an interleaved kernel, which plays a few of them out at a time.
class Mcts final : kernels::JobSource {
 public:
  Mcts(const Game& game, const SearchOptions& options)
      : game_(game),
        options_(options),
        size_(game.board().size()),
        color_(options.to_move.value_or(game.to_move())),
        counting_{game.rules(), options.komi, options.handicap},
        white_bonus_(
            board::HandicapSetup(game.rules(), options.handicap, options.komi).white_bonus()),
        rules_(rules_of_search(game.rules())),
        progress_(options.on_progress, options.playouts),
        start_(game.board()),
        position_(start_),
        history_(game.detail_history()),
        kernel_history_(game),
        random_(key_of(options.seed, game.moves().size())),
        tree_(color_, tuning),
        wins_(size_.points() + 1),
        ownership_(size_) {}

  SearchResult run(Root root) && {
    expand_root(root);
    const kernels::Table& table = board::best_kernels();
    const bool is_tactical = options_.policy == PlayoutPolicy::tactical;
    (is_tactical ? table.play_tactical : table.play_few)(
        {.shape = board::to_kernel(size_),
         .ko = board::to_kernel(rules_.ko),
         .multi_stone_suicide = rules_.suicide != SuicideRule::forbidden,
         .moves_wanted = true,
         .weights = is_tactical ? &tactical_weights() : nullptr},
        *this);
    return report();
  }

 private:
  /// A descent whose playout has not finished.
  struct Simulation {
    bool is_running = false;
    std::vector<kernels::Vertex> line;  ///< The moves from the root.
    std::vector<int> path;
  };

  int slot(std::optional<Point> move) const { return move ? size_.index(*move) : size_.points(); }

  /// The opponent's move, if that was the game's last.
  std::optional<Move> last_move() const {
    if (game_.moves().empty() || game_.to_move() != color_) return std::nullopt;
    return game_.moves().back();
  }

  /// Puts the stones worth trying into `moves_`. Returns whether any of them is sensible.
  bool list_stones(std::optional<Point> last) {
    const Color color = tree_.to_move();
    const Priors priors(position_, color, last);
    bool any_sensible = false;
    moves_.clear();
    for (const Point point : position_.empty_points()) {
      if (position_.around(point).is_eye_of(color)) continue;
      if (history_.check({color, point}, rules_) != Verdict::legal) continue;
      any_sensible = any_sensible || life::is_sensible(position_, color, point);
      add_move(point, priors.of(point));
    }
    return any_sensible;
  }

  /// The order is random, because the first of equal moves is tried first.
  void add_move(std::optional<Point> move, life::Mean prior) {
    moves_.push_back({.move = move, .mc = prior, .amaf = prior});
    std::swap(moves_.back(), moves_[random_.below(moves_.size())]);
  }

  void expand_root(Root root) {
    const std::optional<Move> last = last_move();
    const bool can_play = root != Root::pass && list_stones(last ? last->point : std::nullopt);
    if (!can_play || root != Root::stones) add_move(std::nullopt, likely_pass);
    tree_.expand(moves_);
  }

  /// Sets `position_` to the end of a line, and calls `work` with the line in `history_` too.
  template <class Work>
  void at_end_of(const std::vector<kernels::Vertex>& line, Work work) {
    position_ = start_;
    Color color = color_;
    for (const kernels::Vertex vertex : line) {
      const std::optional<Point> move = board::from_kernel(vertex);
      move ? position_.play_unchecked(color, *move) : position_.pass();
      history_.play_unchecked({color, move});
      color = opponent(color);
    }
    work();
    for (std::size_t i = 0; i < line.size(); ++i) history_.undo();
  }

  /// Goes down to a leaf, and returns whether two passes ended the game there.
  bool descend(std::vector<kernels::Vertex>& line) {
    line.clear();
    const std::optional<Move> last = last_move();
    int passes = last && last->is_pass() ? 1 : 0;
    while (passes < 2 && line.size() < kernels::max_line_length) {
      if (tree_.leaf().child_count == 0) {
        if (tree_.leaf().visits < visits_to_expand || tree_.size() >= most_nodes) break;
        at_end_of(line, [&] {
          const bool can_play = list_stones(position_.last_move());
          add_move(std::nullopt, can_play && passes == 0 ? idle_pass : likely_pass);
        });
        tree_.expand(moves_);
      }
      const std::optional<Point> move = tree_.descend();
      line.push_back(board::to_kernel(move));
      passes = move ? 0 : passes + 1;
    }
    return passes == 2;
  }

  kernels::Start kernel_start() const {
    kernels::Start start = kernel_history_.start_of(game_);
    if (game_.to_move() == color_) return start;
    start.to_move = board::to_kernel(color_);
    start.ko = board::to_kernel(game_.board().ko_point(color_));
    start.last_move = kernels::no_point;
    return start;
  }

  bool next(kernels::Job& job) override {
    const auto free = std::ranges::find(simulations_, false, &Simulation::is_running);
    std::vector<kernels::Vertex>& line = free->line;
    while (!is_stopped_ && begun_++ < options_.playouts) {
      if (descend(line) && options_.capture_dead) {
        at_end_of(line, [&] { count_finished_game(line); });
        continue;
      }
      free->is_running = true;
      tree_.suspend(free->path);
      job = {.start = kernel_start(),
             .key = random_.next(),
             .id = static_cast<std::uint64_t>(free - simulations_.begin()),
             .moves_wanted = true,
             .line = line.data(),
             .line_length = static_cast<int>(line.size())};
      return true;
    }
    return false;
  }

  void finish(const kernels::FinishedJob& outcome) override {
    auto& [is_running, line, path] = simulations_[outcome.job->id];
    is_running = false;
    if (is_stopped_) return;
    tree_.resume(path);
    if (options_.ownership) ownership_.add(board::from_kernel(outcome.area->owned));
    record(line, outcome.area->lead - cost_of_stones(line) - white_bonus_, played_first(outcome));
  }

  void count_finished_game(const std::vector<kernels::Vertex>& line) {
    if (options_.ownership) ownership_.add(count_area(position_.board()).owned);
    record(line, score(Ending::of(position_.board()), counting_)->margin, {});
  }

  /// The points where each colour played before the other did, after the line.
  Stones played_first(const kernels::FinishedJob& outcome) const {
    // A pass falls into the last row, which is off every board.
    std::array<std::array<std::uint32_t, kernels::vertex_stride>, 2> rows{};
    for (int i = outcome.job->line_length; i < outcome.move_count; ++i) {
      const int side = (static_cast<int>(color_) + i) % 2;
      const int row = outcome.moves[i] / kernels::vertex_stride;
      rows[side][row] |= 1U << outcome.moves[i] % kernels::vertex_stride & ~rows[1 - side][row];
    }
    kernels::Planes planes;
    for (int side = 0; side < 2; ++side)
      std::copy_n(rows[side].begin(), max_side, planes.of[side].row);
    return board::from_kernel(planes);
  }

  /// A count by territory is the count by area, less a point for each stone played. Playouts fill
  /// their own territory, so only the stones before them are charged.
  int cost_of_stones(const std::vector<kernels::Vertex>& line) const {
    if (game_.rules().counting == Counting::area) return 0;
    const Board& board = game_.board();
    int cost = board.stones().black.size() + board.prisoners(Color::white) -
               board.stones().white.size() - board.prisoners(Color::black);
    for (int sign = life::sign(color_); const kernels::Vertex move : line) {
      if (move != kernels::no_point) cost += sign;
      sign = -sign;
    }
    return cost;
  }

  /// Credits the path of the tree with a margin for Black.
  void record(const std::vector<kernels::Vertex>& line, double margin, const Stones& played_first) {
    const double win = (1 + outcome_of(game_.rules(), margin).value_for(Color::black)) / 2.0;
    wins_[slot(board::from_kernel(line.front()))] += color_ == Color::black ? win : 1 - win;
    const double by_margin = 0.5 + 0.5 * margin / (std::abs(margin) + size_.points() / 4.0);
    tree_.backpropagate(static_cast<float>((1 - margin_share) * win + margin_share * by_margin),
                        played_first);
    ++done_;
    progress_.add();
    is_stopped_ = !progress_.poll() || (options_.stop_early && is_decided(done_));
  }

  const Node& best() const {
    return *std::ranges::max_element(tree_.first_moves(), {}, [](const Node& node) {
      return std::pair(node.visits, node.mc.value());
    });
  }

  bool is_decided(int done) const {
    constexpr int interval = 64;
    if (done % interval != 0) return false;
    const Node& leader = best();
    return std::ranges::all_of(tree_.first_moves(), [&](const Node& node) {
      return &node == &leader || node.visits + options_.playouts - done < leader.visits;
    });
  }

  SearchResult report() const {
    const Node& chosen = best();
    SearchResult result{.move = {color_, chosen.move},
                        .visits = std::vector<int>(wins_.size()),
                        .playouts = done_,
                        .win_rate = wins_[slot(chosen.move)] / chosen.visits,
                        .interrupted = progress_.is_stopped()};
    for (const Node& node : tree_.first_moves()) result.visits[slot(node.move)] = node.visits;
    if (!options_.ownership) return result;
    for (const Point point : PointSet::all(size_)) {
      result.ownership.push_back(static_cast<float>(ownership_.at(point)));
    }
    return result;
  }

  const Game& game_;
  const SearchOptions& options_;
  BoardSize size_;
  Color color_;
  ScoreOptions counting_;
  double white_bonus_;
  Rules rules_;
  Progress progress_;
  life::PatternBoard start_;
  life::PatternBoard position_;
  board::History history_;  // Of the game, and within at_end_of() of a line too.
  batch::KernelHistory kernel_history_;
  Random random_;
  life::RaveTree tree_;
  std::vector<Node> moves_;
  std::array<Simulation, kernels::interleaved_games> simulations_;
  int begun_ = 0;
  int done_ = 0;
  bool is_stopped_ = false;
  std::vector<double> wins_;  // By slot(), without the priors and margins of the tree.
  life::Ownership ownership_;
};

}  // namespace

SearchResult search_from(Root root, const Game& game, const SearchOptions& options) {
  return Mcts(game, options).run(root);
}

}  // namespace hoshi::detail::search
