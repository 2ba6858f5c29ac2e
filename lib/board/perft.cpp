#include "hoshi/perft.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <optional>
#include <utility>

#include "board/colorings.hpp"
#include "board/move_tree.hpp"
#include "os/threads.hpp"
#include "reference/perft.hpp"

namespace hoshi::detail::board {
namespace {

// In points. 2×2 has hundreds of billions of games, and 4×5 nearly two billion positions.
constexpr int max_board_for_games = 4;
constexpr int max_board_for_positions = 20;

struct CountCancelled {};

void throw_if_cancelled(const PerftOptions& options) {
  if (options.cancelled && options.cancelled()) throw CountCancelled();
}

/// Runs `count(threads)`, and turns its cancellation into an error.
template <class Count>
auto run_count(const PerftOptions& options, Count count) -> Result<decltype(count(1))> {
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  try {
    return count(*threads);
  } catch (const CountCancelled&) {
    return Error{"the count was cancelled"};
  }
}

/// The reference, with the interface of MoveTree.
class ReferenceTree {
 public:
  ReferenceTree(const Game& start, bool with_passes, std::function<void()> poll)
      : game_(reference::Grid(start.board().size(), start.start().stones()), start.first_to_move(),
              start.rules().ko, start.rules().suicide, start.rules().basic_ko),
        with_passes_(with_passes),
        poll_(std::move(poll)) {
    for (const Move& move : start.moves()) play(move);
  }

  std::vector<Move> moves() const { return reference::legal_moves(game_, with_passes_); }
  void play(const Move& move) { game_.play(move); }
  std::uint64_t count_lines(int depth) {
    if (depth <= 1) return depth == 0 ? 1 : moves().size();
    return sum_over_moves([&] { return count_lines(depth - 1); });
  }
  std::uint64_t count_games() {
    return game_.is_over() ? 1 : sum_over_moves([&] { return count_games(); });
  }

 private:
  template <class Count>
  std::uint64_t sum_over_moves(Count count) {
    poll_();
    std::uint64_t sum = 0;
    for (const Move& move : moves()) {
      play(move);
      sum += count();
      game_.undo();
    }
    return sum;
  }

  reference::Game game_;
  bool with_passes_;
  std::function<void()> poll_;
};

/// `count(0)` to `count(parts - 1)`, in parallel.
std::vector<std::uint64_t> count_parts(std::size_t parts, int threads, const PerftOptions& options,
                                       const std::function<std::uint64_t(std::size_t)>& count) {
  std::vector<std::uint64_t> counts(parts);
  std::mutex mutex;
  std::uint64_t done = 0;
  os::run_jobs(threads, parts, [&](std::size_t part) {
    throw_if_cancelled(options);
    counts[part] = count(part);
    const std::scoped_lock lock(mutex);
    if (options.on_progress) options.on_progress(++done, parts);
  });
  return counts;
}

using Path = std::vector<Move>;

template <class Tree>
Tree descend(Tree tree, const Path& path) {
  for (const Move& move : path) tree.play(move);
  return tree;
}

/// Paths of 1 to `longest` moves, in the order of moves(), such that every line begins with one.
template <class Tree>
std::vector<Path> split(const Tree& root, int longest, std::size_t wanted) {
  std::vector<Path> paths;
  for (const Move& move : root.moves()) paths.push_back({move});
  for (int length = 1; length < longest && paths.size() < wanted; ++length) {
    std::vector<Path> longer;
    for (const Path& path : paths) {
      const std::vector<Move> moves = descend(root, path).moves();
      if (moves.empty()) longer.push_back(path);
      for (const Move& move : moves) longer.emplace_back(path).push_back(move);
    }
    paths = std::move(longer);
  }
  return paths;
}

/// Counts lines of a depth, or without one, games.
template <class Tree>
PerftCount count_tree(const Tree& root, std::optional<int> depth, int threads,
                      const PerftOptions& options) {
  const auto count_below = [&](const Path& path) {
    Tree tree = descend(root, path);
    return depth ? tree.count_lines(*depth - static_cast<int>(path.size())) : tree.count_games();
  };
  if (depth == 0 || root.moves().empty()) return {count_below({})};

  // Subtrees differ widely in size, so each thread needs many. The last two levels stay whole.
  constexpr int longest_path = 16;
  const std::vector<Path> paths =
      split(root, std::min(depth.value_or(max_perft_depth) - 2, longest_path),
            std::max(256, 32 * threads));
  const std::vector<std::uint64_t> counts = count_parts(
      paths.size(), threads, options, [&](std::size_t part) { return count_below(paths[part]); });

  PerftCount total;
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
  return run_count(options, [&](int threads) {
    const auto poll = [&] { throw_if_cancelled(options); };
    if (options.on_reference) {
      return count_tree(ReferenceTree(start, with_passes, poll), depth, threads, options);
    }
    return count_tree(MoveTree(start, with_passes, poll), depth, threads, options);
  });
}

/// The legal positions that add stones to `board` on points from number `first` on. A chain that
/// has lost its last liberty never gets one back, so that branch is cut.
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

std::uint64_t count_all_positions(BoardSize size, int threads, const PerftOptions& options) {
  // Each part has its own stones on the first few points.
  const int fixed = std::clamp(size.points() - 10, std::min(size.points(), 7), 10);
  const std::vector<std::uint64_t> counts =
      count_parts(coloring_count(fixed), threads, options, [&](std::size_t part) {
        const Stones stones = coloring(size, part);
        if (options.on_reference) {
          reference::Grid grid(size, stones);
          return reference::count_positions(grid, fixed);
        }
        const Result<Board> board = Board::from_stones(size, stones);
        return board ? count_extensions(*board, fixed) : 0;
      });
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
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

Result<std::uint64_t> count_positions(BoardSize size, const PerftOptions& options) {
  using namespace detail::board;
  if (size.points() > max_board_for_positions) {
    return too_large("positions", size, max_board_for_positions);
  }
  return run_count(options,
                   [&](int threads) { return count_all_positions(size, threads, options); });
}

}  // namespace hoshi
