#include "search/mcts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "board/game_setup.hpp"
#include "hoshi/area.hpp"
#include "hoshi/score.hpp"
#include "life/ownership.hpp"
#include "mcts/policy.hpp"
#include "mcts/rave_tree.hpp"
#include "search/priors.hpp"
#include "search/uniform.hpp"

namespace hoshi::detail::search {
namespace {

using Node = mcts::RaveTree::Node;

constexpr mcts::RaveTree::Tuning tuning{.rave_weight = 3000, .exploration = 0};
constexpr int visits_to_expand = 6;
constexpr std::size_t most_nodes = 2'000'000;  // Beyond them no node is expanded.
/// The part of a result that goes by the margin, so that a decided game is still played well.
constexpr double margin_share = 0.04;
constexpr mcts::Mean idle_pass{1, 10};
constexpr mcts::Mean likely_pass{7, 10};

class Mcts {
 public:
  Mcts(const Game& game, const SearchOptions& options)
      : game_(game),
        options_(options),
        size_(game.board().size()),
        color_(options.to_move.value_or(game.to_move())),
        counting_{game.rules(), options.komi, options.handicap},
        white_bonus_(
            board::HandicapSetup(game.rules(), options.handicap, options.komi).white_bonus()),
        // Where the rules allow endless cycles, the search stays out of them of its own accord.
        ko_(game.rules().ko == KoRule::simple ? KoRule::situational : game.rules().ko),
        start_(game.board()),
        position_(start_),
        history_(game.detail_history()),
        random_(key_of(options.seed, game.moves().size())),
        tree_(color_, tuning),
        wins_(size_.points() + 1),
        ownership_(size_) {}

  SearchResult run(Root root) && {
    expand_root(root);
    for (int done = 1; done <= options_.playouts; ++done) {
      simulate();
      if (options_.on_progress && !options_.on_progress(done)) break;
      if (options_.stop_early && is_decided(done)) break;
    }
    return report();
  }

 private:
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
      if (!is_candidate(position_, color, point, game_.rules().suicide)) continue;
      if (history_.repeated_by(position_.board(), color, point, ko_)) continue;
      any_sensible = any_sensible || mcts::is_sensible(position_, color, point);
      add_move(point, priors.of(point));
    }
    return any_sensible;
  }

  /// The order is random, because the first of equal moves is tried first.
  void add_move(std::optional<Point> move, mcts::Mean prior) {
    moves_.push_back({.move = move, .mc = prior, .amaf = prior});
    std::swap(moves_.back(), moves_[random_.below(moves_.size())]);
  }

  void expand_root(Root root) {
    const std::optional<Move> last = last_move();
    const bool can_play = root != Root::pass && list_stones(last ? last->point : std::nullopt);
    if (!can_play || root != Root::stones) add_move(std::nullopt, likely_pass);
    tree_.expand(moves_);
  }

  /// Goes down to a leaf, and returns whether two passes ended the game there.
  bool descend() {
    position_ = start_;
    const std::optional<Move> last = last_move();
    int passes = last && last->is_pass() ? 1 : 0;
    while (passes < 2) {
      if (tree_.leaf().child_count == 0) {
        if (tree_.leaf().visits < visits_to_expand || tree_.size() >= most_nodes) break;
        const bool can_play = list_stones(position_.last_move());
        add_move(std::nullopt, can_play && passes == 0 ? idle_pass : likely_pass);
        tree_.expand(moves_);
      }
      const Color color = tree_.to_move();
      const std::optional<Point> move = tree_.descend();
      if (tree_.depth() == 1) first_move_ = move;
      move ? position_.play_unchecked(color, *move) : position_.pass();
      history_.push(position_.board(), opponent(color), !move);
      passes = move ? 0 : passes + 1;
    }
    for (int depth = tree_.depth(); depth > 0; --depth) history_.pop();
    return passes == 2;
  }

  mcts::PlayedOut play_to_the_end() {
    if (options_.policy == PlayoutPolicy::tactical) {
      return mcts::play_out(position_, tree_.to_move(), random_);
    }
    return mcts::play_out(position_, tree_.to_move(), [&](Color color) {
      return uniform_move(position_, color, game_.rules().suicide, random_);
    });
  }

  /// Black's lead by area on a board that is played out.
  int area_lead() const {
    const Stones& stones = position_.board().stones();
    int lead = stones.black.size() - stones.white.size();
    for (const Point point : position_.empty_points()) lead += life::sign(position_.owner(point));
    return lead;
  }

  /// A count by territory is the count by area, less a point for each stone played. Playouts fill
  /// their own territory, so only the stones before them are charged.
  int cost_of_stones() const {
    if (game_.rules().counting == Counting::area) return 0;
    const Board& board = position_.board();
    return board.stones().black.size() + board.prisoners(Color::white) -
           board.stones().white.size() - board.prisoners(Color::black);
  }

  double win_for_black(double margin) const {
    if (margin != 0) return margin > 0 ? 1 : 0;
    const Tie tie = game_.rules().tie;
    return tie == Tie::draw ? 0.5 : tie == Tie::black ? 1 : 0;
  }

  void simulate() {
    mcts::PlayedOut played;
    double margin = 0;
    if (descend() && options_.capture_dead) {
      margin = score(Ending::of(position_.board()), counting_)->margin;
      if (options_.ownership) ownership_.add(count_area(position_.board()).owned);
    } else {
      const int cost = cost_of_stones();
      played = play_to_the_end();
      margin = area_lead() - cost - white_bonus_;
      if (options_.ownership) ownership_.add(position_, PointSet::all(size_));
    }
    const double win = win_for_black(margin);
    wins_[slot(first_move_)] += color_ == Color::black ? win : 1 - win;
    const double by_margin = 0.5 + 0.5 * margin / (std::abs(margin) + size_.points() / 4.0);
    tree_.backpropagate(static_cast<float>((1 - margin_share) * win + margin_share * by_margin),
                        played.first);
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
                        .playouts = tree_.leaf().visits,
                        .win_rate = wins_[slot(chosen.move)] / chosen.visits};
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
  KoRule ko_;
  mcts::PatternBoard start_;
  mcts::PatternBoard position_;
  board::History history_;  // Of the game, and while descending of the path too.
  Random random_;
  mcts::RaveTree tree_;
  std::vector<Node> moves_;
  std::optional<Point> first_move_;  // Of the path.
  std::vector<double> wins_;         // By slot(), without the priors and margins of the tree.
  life::Ownership ownership_;
};

}  // namespace

SearchResult search_from(Root root, const Game& game, const SearchOptions& options) {
  return Mcts(game, options).run(root);
}

}  // namespace hoshi::detail::search
