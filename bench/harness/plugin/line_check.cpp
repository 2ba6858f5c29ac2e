// Compares a plug-in's answers to lines of moves with the reference's, and shrinks a mismatch.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "harness/cases/single_board.hpp"
#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/test_inputs.hpp"
#include "hoshi/perft.hpp"
#include "ko/shrink.hpp"
#include "reference/area.hpp"
#include "reference/game.hpp"

namespace hoshi::bench {
namespace {

/// Says what is wrong with a function's answers, or nothing. It runs in the plug-in's process.
class Examiner {
 public:
  Examiner(std::string_view function, const Rules& rules, BoardSize size)
      : function_(function), rules_(rules), size_(size) {}

  std::string operator()(const Library& library, Lines lines) {
    if (function_ == "replay") return replay(library.kernel, lines);
    if (function_ == "score") return score(library.kernel, lines);
    return first_remark(lines, [&](std::size_t index) { return ask(library.board, lines[index]); });
  }

 private:
  /// Calls `judge(index)` with the reference at each line's end, until it has something to say.
  std::string first_remark(Lines lines, const std::function<std::string(std::size_t)>& judge) {
    std::string remark;
    for (std::size_t index = 0; index < lines.size() && remark.empty(); ++index) {
      follow(lines[index]);
      remark = judge(index);
    }
    return remark;
  }

  /// Plays the line as far as it is legal. Lines mostly begin like the one before, which is kept.
  void follow(const MoveSequence& line) {
    const auto shared = std::ranges::mismatch(moves_, line.moves).in1 - moves_.begin();
    for (; std::ssize(moves_) > shared; moves_.pop_back()) game_.undo();
    for (const Move& move : std::span(line.moves).subspan(shared)) {
      if (game_.play(move) != Verdict::legal) return;
      moves_.push_back(move);
    }
  }

  std::string replay(const hoshi_kernel& kernel, Lines lines) {
    ReplayBatch batch(lines);
    batch.run(kernel);
    return first_remark(lines, [&](std::size_t index) {
      return judge_moves(lines[index], batch.played[index], &batch.boards[index * size_.points()]);
    });
  }

  std::string score(const hoshi_kernel& kernel, Lines lines) {
    std::vector<Stones> positions;
    for (const MoveSequence& line : lines) {
      follow(line);
      positions.push_back(game_.now().grid.stones());
    }
    ScoreBatch batch(size_, positions);
    batch.run(kernel);
    return first_remark(lines, [&](std::size_t index) { return judge_lead(batch.leads[index]); });
  }

  std::string ask(const hoshi_board& functions, const MoveSequence& line) const {
    if (function_ == "legal_moves") return judge_list(functions, board_at(functions, moves_).get());
    if (function_ == "lead") return judge_lead(functions.lead(board_at(functions, moves_).get()));
    if (function_ == "perft") return judge_perft(functions, board_at(functions, moves_).get());

    BoardHandle board = board_at(functions, {});
    int played = 0;
    for (const Move& move : line.moves) {
      if (&move == &line.moves.back()) go_round(functions, board, number_of(move, size_));
      if (functions.play(board.get(), number_of(move, size_)) == 0) break;
      ++played;
    }
    std::vector<std::uint8_t> points(size_.points(), static_cast<std::uint8_t>(unwritten));
    functions.stones(board.get(), points.data());
    return judge_moves(line, played, points.data());
  }

  BoardHandle board_at(const hoshi_board& functions, std::span<const Move> moves) const {
    return new_board(functions, size_, moves);
  }

  /// Puts a board through copy() or undo(), neither of which may change what `move` does next.
  void go_round(const hoshi_board& functions, BoardHandle& board, int move) const {
    if (function_ == "copy") {
      // The copy must owe nothing to its own past, nor to the future of the original.
      BoardHandle copy = board_at(functions, {});
      functions.play(copy.get(), 0);
      functions.copy(copy.get(), board.get());
      functions.play(board.get(), move);
      board = std::move(copy);
    } else if (function_ == "undo") {
      for (int other = HOSHI_PASS; other < size_.points(); ++other) {
        if (functions.play(board.get(), other) == 0) continue;
        if (functions.play(board.get(), move) != 0) functions.undo(board.get());
        functions.undo(board.get());
      }
    }
  }

  std::string judge_moves(const MoveSequence& line, int played, const std::uint8_t* points) const {
    const int legal = static_cast<int>(moves_.size());
    const int length = static_cast<int>(line.moves.size());
    const auto move = [&](int index) {
      return fmt::format("move {} ({})", index + 1, to_string(line.moves[index], size_));
    };
    if (played < 0 || played > length)
      return fmt::format("it says that it played {} of {} moves", played, length);
    if (played < legal) return fmt::format("it refused {}, which is legal", move(played));
    if (played > legal) {
      return fmt::format("it played {}, which is illegal: {}", move(legal),
                         name(game_.check(line.moves[legal])));
    }
    const std::vector<std::uint8_t> board = to_bytes(size_, game_.now().grid.stones());
    const auto [right, given] = std::mismatch(board.begin(), board.end(), points);
    if (right == board.end()) return "";
    const auto content = [](int byte) -> std::string {
      constexpr std::array names{"no stone", "a black stone", "a white stone"};
      return byte <= HOSHI_WHITE ? names.at(byte) : fmt::format("the value {}", byte);
    };
    return fmt::format("after {}{} it has {} on {}, where there should be {}",
                       legal < length ? "refusing " : "", move(length - 1), content(*given),
                       to_string(size_.point(static_cast<int>(given - points)), size_),
                       content(*right));
  }

  std::string judge_list(const hoshi_board& functions, const void* board) const {
    const Result<PointSet> listed = listed_moves(functions, board, size_);
    const auto remark = [&](const std::string& text) {
      return fmt::format("after move {} {}", moves_.size(), text);
    };
    if (!listed) return remark(listed.error().message);
    for (const Point point : PointSet::all(size_)) {
      const Verdict verdict = game_.check({game_.now().to_move, point});
      if (listed->contains(point) == (verdict == Verdict::legal)) continue;
      const std::string place = to_string(point, size_);
      return remark(verdict == Verdict::legal
                        ? fmt::format("it leaves out {}, which is legal", place)
                        : fmt::format("it lists {}, which is illegal: {}", place, name(verdict)));
    }
    return "";
  }

  std::string judge_lead(int given) const {
    const ByColor<PointSet> owned = reference::area(game_.now().grid);
    const int lead = owned.black.size() - owned.white.size();
    if (given == lead) return "";
    return fmt::format("it counts a lead of {} for Black, and the area count is {}", given, lead);
  }

  std::string judge_perft(const hoshi_board& functions, void* board) const {
    const Game game = game_after(size_, moves_, rules_);
    if (game.passes() > 0) return "";  // One more would end the game, which a board does not say.
    const std::size_t given = BoardPerft(functions, size_)(board);
    const std::size_t nodes = perft(game, BoardPerft::depth, true, {.threads = 1})->nodes;
    if (given == nodes) return "";
    return fmt::format("it has {} ways to play two more moves, and there are {}", given, nodes);
  }

  std::string_view function_;
  Rules rules_;
  BoardSize size_;
  reference::Game game_{
      reference::Grid(size_), Color::black, {.ko = rules_.ko, .suicide = rules_.suicide}};
  Moves moves_;  // Those that game_ has played.
};

struct Mismatch {
  MoveSequence line;
  std::string description;

  auto complexity() const { return std::pair(line.moves.size(), line.size.points()); }
};

/// Finds a line that a function gets wrong, and makes it small.
struct MismatchFinder {
  /// One call gets at most this many lines, so that a slow kernel is not taken for one that hangs.
  static constexpr std::size_t lines_per_call = 256;
  /// How far a line shrinks depends on its shape, so several are tried.
  static constexpr std::size_t shrunk_lines = 8;

  const KernelPlugin& plugin;
  std::string_view function;
  /// Whether a smaller line is still of the kind that is being checked.
  std::function<bool(const MoveSequence&)> is_eligible = [](const MoveSequence&) { return true; };

  std::optional<PluginFault> find(Lines lines) const {
    std::vector<Mismatch> found = search(lines, shrunk_lines, plugin.timeout());
    if (found.empty()) return std::nullopt;
    const detail::os::Deadline deadline(plugin.timeout());
    for (Mismatch& mismatch : found) mismatch = shrunk(mismatch, deadline);
    const Mismatch smallest = std::ranges::min(found, {}, &Mismatch::complexity);
    return plugin.fault(function, smallest.line, smallest.description);
  }

  /// The first wrong line of each call, up to `most` of them.
  std::vector<Mismatch> search(Lines lines, std::size_t most, Seconds timeout) const {
    using Range = std::array<std::size_t, 2>;
    if (lines.empty()) return {};
    const auto child =
        plugin.child([&, examine = Examiner(function, plugin.rules(), lines[0].size)](
                         const Library& library, std::string_view request) mutable {
          const auto [first, count] = unpack<Range>(request);
          return examine(library, lines.subspan(first, count));
        });
    const auto remark_on = [&](std::size_t first, std::size_t count) {
      const Result<std::string> remark = child->ask(pack(Range{first, count}), timeout);
      return remark ? *remark : "it " + remark.error().message;
    };

    std::vector<Mismatch> found;
    const detail::os::Deadline search_limit(timeout);  // One hang uses it up.
    for (std::size_t first = 0; first < lines.size(); first += lines_per_call) {
      if (found.size() == most || (!found.empty() && search_limit.has_passed())) break;
      const std::size_t count = std::min(lines_per_call, lines.size() - first);
      const std::string of_all = remark_on(first, count);
      if (of_all.empty()) continue;
      found.push_back({{lines[0].size}, fmt::format("{}; only in a batch of {}", of_all, count)});
      for (std::size_t index = first; index < first + count; ++index) {
        const std::string remark = count == 1 ? of_all : remark_on(index, 1);
        if (remark.empty()) continue;
        found.back() = {lines[index], remark};
        break;
      }
    }
    return found;
  }

  Mismatch shrunk(const Mismatch& mismatch, const detail::os::Deadline& deadline) const {
    const auto first_in = [&](Lines lines, Seconds timeout) {
      const std::vector<Mismatch> found = search(lines, 1, timeout);
      return found.empty() || found[0].line.moves.empty() ? std::nullopt : std::optional(found[0]);
    };
    if (deadline.has_passed()) return mismatch;
    std::vector<MoveSequence> starts = prefixes(mismatch.line);
    std::erase_if(starts, std::not_fn(is_eligible));
    const Seconds short_timeout = plugin.timeout() / 50;
    const auto start = detail::ko::judge(first_in(starts, short_timeout).value_or(mismatch).line);
    if (!start) return mismatch;
    const Rules rules = plugin.rules();
    const auto still_fails = [&](const detail::ko::JudgedCase& smaller) {
      return !deadline.has_passed() && plugin.plays_on(smaller.line.size) &&
             smaller.verdict({rules.ko, rules.suicide}) && is_eligible(smaller.line) &&
             first_in({&smaller.line, 1}, short_timeout);
    };
    const MoveSequence line = detail::ko::shrink(*start, still_fails, {.smallest_side = 2}).line;
    // Under the short timeout, a slow answer may have been taken for a hang.
    return first_in({&line, 1}, plugin.timeout()).value_or(mismatch);
  }
};

/// A scorer that is wrong only where a game is not finished differs, and has no fault.
Findings check_scorer(const KernelPlugin& plugin, std::string_view function, const Inputs& inputs) {
  const auto is_finished_line = [&](const MoveSequence& line) {
    return is_finished(game_after(line.size, line.moves, plugin.rules()).board());
  };
  std::vector<MoveSequence> finished = whole_games(inputs);
  std::erase_if(finished, std::not_fn(is_finished_line));
  const MismatchFinder finder{plugin, function, is_finished_line};
  if (auto fault = finder.find(finished)) return {std::move(fault)};
  const std::vector<Mismatch> found = finder.search(unfinished_games(inputs), 1, plugin.timeout());
  if (found.empty()) return {};
  const std::string evidence = "on an unfinished board " + found[0].description;
  return {.labels = {{std::string(finished_only), evidence}}};
}

}  // namespace

Findings check_function(const KernelPlugin& plugin, std::string_view function, const Inputs& inputs,
                        Lines probes) {
  if (function == "lead" || function == "score") return check_scorer(plugin, function, inputs);
  // Perft is slow, and gets one middle game.
  if (function == "perft") probes = probes.subspan(inputs.size().points() / 2, 1);
  return {MismatchFinder{plugin, function}.find(probes)};
}

}  // namespace hoshi::bench
