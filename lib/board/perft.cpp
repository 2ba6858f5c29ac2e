#include "hoshi/perft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "board/colorings.hpp"
#include "core/progress.hpp"
#include "os/threads.hpp"
#include "reference/perft.hpp"

namespace hoshi::detail::board {
namespace {

// These limits are in points. 2×2 has hundreds of billions of games, and 4×5 nearly two billion
// positions.
constexpr int max_board_for_games = 4;
constexpr int max_board_for_positions = 20;

/// The fast rules, as the tree of moves needs them.
struct FastRules {
  explicit FastRules(const Game& start) : history(start.detail_history()), rules(start.rules()) {}

  Color to_move() const { return history.to_move(); }
  bool is_over() const { return history.passes(rules) >= 2; }
  PointSet legal_stones() const { return history.legal_moves(to_move(), rules); }
  void play(const Move& move) { history.play_unchecked(move); }
  void undo() { history.undo(); }

  History history;
  Rules rules;
};

/// The reference, with the interface of FastRules.
struct ReferenceRules : reference::Game {
  explicit ReferenceRules(const hoshi::Game& start)
      : Game(reference::Grid(start.board().size(), start.start().stones()), start.first_to_move(),
             start.rules()) {
    for (const Move& move : start.moves()) play(move);
  }

  Color to_move() const { return now().to_move; }
  PointSet legal_stones() const { return reference::legal_stones(*this); }
};

using Path = std::vector<Move>;

/// The continuations of a game by alternate moves.
template <class GameRules>
class Tree {
 public:
  Tree(const Game& start, bool with_passes, Progress& progress)
      : game_(start), with_passes_(with_passes), progress_(progress) {}

  Tree after(const Path& path) const {
    Tree tree = *this;
    for (const Move& move : path) tree.game_.play(move);
    return tree;
  }

  /// Visits the legal stones in reading order and then the pass, unless the game is over.
  template <class Visit>
  void for_each_move(Visit visit) const {
    if (game_.is_over()) return;
    for (const Point point : game_.legal_stones()) visit(Move{game_.to_move(), point});
    if (with_passes_) visit(Move::pass(game_.to_move()));
  }

  /// Counts the lines of exactly `depth` moves, or without a depth the complete games.
  std::uint64_t count(std::optional<int> depth) {
    if (depth == 0) return 1;
    if (game_.is_over()) return depth ? 0 : 1;
    if (++visits_ % 1024 == 0) progress_.poll_or_throw();
    if (depth == 1) return game_.legal_stones().size() + (with_passes_ ? 1 : 0);
    if (depth) --*depth;
    std::uint64_t sum = 0;
    for_each_move([&](const Move& move) {
      game_.play(move);
      sum += count(depth);
      game_.undo();
    });
    return sum;
  }

 private:
  GameRules game_;
  bool with_passes_;
  Progress& progress_;
  std::uint32_t visits_ = 0;
};

/// Returns `count(0)` to `count(parts - 1)`, found in parallel. An unfinished part counts 0.
std::vector<std::uint64_t> count_parts(std::size_t parts, int threads, Progress& progress,
                                       const std::function<std::uint64_t(std::size_t)>& count) {
  std::vector<std::uint64_t> counts(parts);
  progress.set(0, parts);
  try {
    os::run_jobs(threads, parts, [&](std::size_t part) {
      progress.poll_or_throw();
      counts[part] = count(part);
      progress.add();
    });
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): `progress` remembers the stop.
  }
  return counts;
}

/// Returns paths of 1 to `longest` moves, in order, such that every line begins with one of them.
template <class GameRules>
std::vector<Path> split(const Tree<GameRules>& root, int longest, std::size_t wanted) {
  std::vector<Path> paths;
  root.for_each_move([&](const Move& move) { paths.push_back({move}); });
  for (int length = 1; length < longest && paths.size() < wanted; ++length) {
    std::vector<Path> longer;
    for (const Path& path : paths) {
      const std::size_t before = longer.size();
      root.after(path).for_each_move(
          [&](const Move& move) { longer.emplace_back(path).push_back(move); });
      if (longer.size() == before) longer.push_back(path);
    }
    paths = std::move(longer);
  }
  return paths;
}

template <class GameRules>
PerftCount count_tree(Tree<GameRules> root, std::optional<int> depth, int threads,
                      Progress& progress) {
  // Subtrees differ widely in size, so each thread needs many. The last two levels stay whole.
  constexpr int longest_path = 16;
  const std::vector<Path> paths =
      split(root, std::min(depth.value_or(max_perft_depth) - 2, longest_path),
            std::max(256, 32 * threads));
  if (depth == 0 || paths.empty()) return {root.count(depth)};
  const auto counts = count_parts(paths.size(), threads, progress, [&](std::size_t part) {
    const int length = static_cast<int>(paths[part].size());
    return root.after(paths[part]).count(depth ? std::optional(*depth - length) : std::nullopt);
  });

  PerftCount total{.interrupted = progress.is_stopped()};
  for (std::size_t part = 0; part < paths.size(); ++part) {
    const Move& first = paths[part].front();
    if (part == 0 || total.branches.back().move != first) total.branches.push_back({first});
    total.branches.back().nodes += counts[part];
    total.nodes += counts[part];
  }
  return total;
}

Result<PerftCount> count_from(const Game& start, std::optional<int> depth, bool with_passes,
                              const PerftOptions& options) {
  if (start.rules().repetition_ends_game) {
    return Error{"perft does not count games that a repetition ends: use a rule that forbids it",
                 ErrorKind::unsupported};
  }
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  Progress progress(options.on_progress);
  if (options.on_reference) {
    return count_tree(Tree<ReferenceRules>(start, with_passes, progress), depth, *threads,
                      progress);
  }
  return count_tree(Tree<FastRules>(start, with_passes, progress), depth, *threads, progress);
}

/// Counts the legal positions that add stones to `board` on points from number `first` on. A chain
/// that has lost its last liberty never gets one back, so that branch is cut.
std::uint64_t count_extensions(const Board& board, int first) {
  std::uint64_t positions = 1;
  for (int index = first; index < board.size().points(); ++index) {
    const Point point = board.size().point(index);
    for (const Color color : {Color::black, Color::white}) {
      Stones added = board.stones();
      added[color].insert(point);
      if (board.stones_after_unchecked(color, point) != added) continue;
      if (index + 1 == board.size().points()) {
        ++positions;
      } else {
        Board next = board;
        next.play_unchecked(color, point);
        positions += count_extensions(next, index + 1);
      }
    }
  }
  return positions;
}

Result<PerftCount> count_all_positions(BoardSize size, const PerftOptions& options) {
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  Progress progress(options.on_progress);
  // Each part has its own stones on the first few points.
  const int fixed = std::clamp(size.points() - 10, std::min(size.points(), 7), 10);
  const std::vector<std::uint64_t> counts =
      count_parts(coloring_count(fixed), *threads, progress, [&](std::size_t part) {
        const Stones stones = coloring(size, part);
        if (options.on_reference) {
          reference::Grid grid(size, stones);
          return reference::count_positions(grid, fixed);
        }
        const Result<Board> board = Board::from_stones(size, stones);
        return board ? count_extensions(*board, fixed) : 0;
      });
  return PerftCount{.nodes = std::reduce(counts.begin(), counts.end()),
                    .interrupted = progress.is_stopped()};
}

Error too_large(std::string_view what, BoardSize size, int most) {
  return {fmt::format("{} has too many {} to count: use a board of at most {} points",
                      to_string(size), what, most),
          ErrorKind::limit_exceeded};
}

}  // namespace
}  // namespace hoshi::detail::board

namespace hoshi {

Result<PerftCount> perft(const Game& start, int depth, bool with_passes,
                         const PerftOptions& options) {
  if (depth < 0 || depth > max_perft_depth) {
    return Error{fmt::format("invalid depth {}: use 0 to {}", depth, max_perft_depth)};
  }
  return detail::board::count_from(start, depth, with_passes, options);
}

Result<PerftCount> count_games(const Game& start, const PerftOptions& options) {
  using namespace detail::board;
  const BoardSize size = start.board().size();
  if (size.points() > max_board_for_games) return too_large("games", size, max_board_for_games);
  if (start.rules().ko == KoRule::simple) {
    return Error{
        "under simple ko a game need not end: count games under positional, situational or "
        "natural-situational superko"};
  }
  return count_from(start, std::nullopt, true, options);
}

Result<PerftCount> count_positions(BoardSize size, const PerftOptions& options) {
  using namespace detail::board;
  if (size.points() > max_board_for_positions) {
    return too_large("positions", size, max_board_for_positions);
  }
  return count_all_positions(size, options);
}

}  // namespace hoshi
