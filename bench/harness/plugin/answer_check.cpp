// Checks a plug-in's replay() and score() against the reference, and shrinks a mismatch.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/plugin/batches.hpp"
#include "harness/plugin/checks.hpp"
#include "harness/plugin/test_inputs.hpp"
#include "ko/shrink.hpp"
#include "reference/area.hpp"
#include "reference/game.hpp"

namespace hoshi::bench {
namespace {

/// One call gets at most this many moves, so that a slow kernel is not taken for one that hangs.
constexpr std::size_t moves_per_call = 150'000;
constexpr std::size_t shrunk_lines = 8;

/// Says what is wrong with the answers of replay(), by the reference.
class ReplayChecker {
 public:
  using Batch = ReplayBatch;
  static constexpr std::string_view function = "replay";
  static constexpr bool reads_setup = false;

  explicit ReplayChecker(KoRule ko) : ko_(ko) {}

  std::optional<std::string> operator()(const MoveSequence& line, const PluginAnswer& answer) {
    const Verdict verdict = follow(line);
    const int played = static_cast<int>(moves_.size());
    const int length = static_cast<int>(line.moves.size());
    const auto move = [&](int index) {
      return fmt::format("move {} ({})", index + 1, to_string(line.moves[index], line.size));
    };
    if (answer.number < 0 || answer.number > length) {
      return fmt::format("it says that it played {} of {} moves", answer.number, length);
    }
    if (answer.number < played)
      return fmt::format("it refused {}, which is legal", move(answer.number));
    if (answer.number > played) {
      return fmt::format("it played {}, which is illegal: {}", move(played), name(verdict));
    }
    const PointBytes board = to_bytes(line.size, game_->now().grid.stones());
    const auto [right, given] = std::ranges::mismatch(board, answer.board);
    if (right == board.end()) return std::nullopt;
    return fmt::format(
        "after {}{} it has {} on {}, where there should be {}", played < length ? "refusing " : "",
        move(length - 1), content(*given),
        to_string(line.size.point(static_cast<int>(right - board.begin())), line.size),
        content(*right));
  }

 private:
  static std::string content(int byte) {
    constexpr std::array<const char*, 3> names{"no stone", "a black stone", "a white stone"};
    return byte <= HOSHI_WHITE ? names.at(byte) : fmt::format("the value {}", byte);
  }

  /// Plays the line as far as it is legal. Lines mostly begin like the one before, which is kept.
  Verdict follow(const MoveSequence& line) {
    if (!game_ || game_->now().grid.size() != line.size) {
      game_.emplace(reference::Grid(line.size), Color::black, ko_, SuicideRule::forbidden);
      moves_.clear();
    }
    const auto shared = std::ranges::mismatch(moves_, line.moves).in1 - moves_.begin();
    for (; std::ssize(moves_) > shared; moves_.pop_back()) game_->undo();
    for (const Move& move : std::span(line.moves).subspan(shared)) {
      if (const Verdict verdict = game_->play(move); verdict != Verdict::legal) return verdict;
      moves_.push_back(move);
    }
    return Verdict::legal;
  }

  KoRule ko_;
  std::optional<reference::Game> game_;
  Moves moves_;
};

/// Compares a plug-in's score() with the reference.
struct ScoreChecker {
  using Batch = ScoreBatch;
  static constexpr std::string_view function = "score";
  static constexpr bool reads_setup = true;

  std::optional<std::string> operator()(const MoveSequence& line,
                                        const PluginAnswer& answer) const {
    const ByColor<PointSet> owned = reference::area(reference::Grid(line.size, line.setup));
    const int lead = owned.black.size() - owned.white.size();
    if (answer.number == lead) return std::nullopt;
    return fmt::format("it counts a lead of {} for Black, and the area count is {}", answer.number,
                       lead);
  }
};

/// Finds a line that the plug-in gets wrong, and makes it small.
template <class Checker>
class MismatchFinder {
 public:
  MismatchFinder(const KernelPlugin& plugin, Checker checker)
      : plugin_(plugin), checker_(std::move(checker)) {}

  std::optional<PluginFault> find(std::span<const MoveSequence> lines) {
    while (!lines.empty()) {
      std::size_t count = 0;
      for (std::size_t moves = 0; count < lines.size() && moves < moves_per_call; ++count) {
        moves += lines[count].moves.size();
      }
      if (auto fault = find_in_batch(lines.first(count))) return fault;
      lines = lines.subspan(count);
    }
    return std::nullopt;
  }

 private:
  struct Mismatch {
    MoveSequence line;
    std::string description;

    auto complexity() const {
      const int setup = (line.setup.black | line.setup.white).size();
      return std::pair(setup + std::ssize(line.moves), line.size.points());
    }
  };

  std::optional<PluginFault> find_in_batch(std::span<const MoveSequence> lines) {
    const typename Checker::Batch batch(lines);
    const Result<void> ran =
        plugin_.call([&](const hoshi_kernel& kernel) { batch.run(kernel, 0, batch.size()); });
    const std::vector<Mismatch> wrong = mismatches(lines, batch, ran ? lines.size() : 0);
    if (ran && wrong.empty()) return std::nullopt;

    // How far a line shrinks depends on its shape, so several are tried.
    std::vector<Mismatch> alone;
    const auto add_first_of = [&](std::span<const MoveSequence> suspects) {
      if (auto mismatch = first_mismatch(plugin_, suspects)) alone.push_back(std::move(*mismatch));
    };
    const std::size_t share = 1 + lines.size() / shrunk_lines;
    const detail::os::Deadline search_limit(plugin_.timeout());  // One hang uses it up.
    for (std::size_t first = 0; !ran && first < lines.size(); first += share) {
      add_first_of(lines.subspan(first, std::min(share, lines.size() - first)));
      if (!alone.empty() && search_limit.has_passed()) break;
    }
    for (std::size_t index = 0; index < wrong.size(); index += 1 + wrong.size() / shrunk_lines) {
      add_first_of(prefixes(wrong[index].line));
    }
    const detail::os::Deadline deadline(plugin_.timeout());
    for (Mismatch& mismatch : alone) mismatch = shrunk(mismatch, deadline);
    if (!alone.empty()) return fault_of(std::ranges::min(alone, {}, &Mismatch::complexity));

    const std::string note =
        fmt::format("; only in a batch of {}, and not on its own", lines.size());
    if (ran) return fault_of({wrong[0].line, wrong[0].description + note});
    return PluginFault{function(), "it " + ran.error().message + note};
  }

  std::vector<Mismatch> mismatches(std::span<const MoveSequence> lines,
                                   const typename Checker::Batch& batch, std::size_t answered) {
    std::vector<Mismatch> found;
    for (std::size_t index = 0; index < answered; ++index) {
      const std::optional<std::string> wrong = checker_(lines[index], batch.answer(index));
      if (wrong) found.push_back({lines[index], *wrong});
    }
    return found;
  }

  /// Makes a call for each line, so that a crash or a hang can be attributed to one of them.
  std::optional<Mismatch> first_mismatch(const KernelPlugin& plugin,
                                         std::span<const MoveSequence> lines) {
    const typename Checker::Batch batch(lines);
    const SharedArray<std::size_t> progress(1);
    const Result<void> ran = plugin.call([&](const hoshi_kernel& kernel) {
      for (; progress[0] < batch.size(); ++progress[0]) batch.run(kernel, progress[0], 1);
    });
    const std::size_t answered = std::min(progress[0], lines.size());
    if (const auto wrong = mismatches(lines, batch, answered); !wrong.empty()) return wrong[0];
    if (ran || answered == lines.size()) return std::nullopt;
    return Mismatch{lines[answered], "it " + ran.error().message};
  }

  Mismatch shrunk(const Mismatch& mismatch, const detail::os::Deadline& deadline) {
    const std::optional<detail::ko::JudgedCase> start = detail::ko::judge(mismatch.line);
    if (!start || deadline.has_passed()) return mismatch;
    const KernelPlugin with_short_timeout = plugin_.with_timeout(plugin_.timeout() / 50);
    const auto still_fails = [&](const detail::ko::JudgedCase& smaller) {
      return !deadline.has_passed() && plugin_.plays_on(smaller.line.size) &&
             smaller.verdict({plugin_.features().ko, SuicideRule::forbidden}) &&
             first_mismatch(with_short_timeout, {&smaller.line, 1});
    };
    const MoveSequence line =
        detail::ko::shrink(*start, still_fails, {Checker::reads_setup, 2}).line;
    // Under the short timeout, a slow answer may have been taken for a hang.
    return first_mismatch(plugin_, {&line, 1}).value_or(mismatch);
  }

  std::string function() const {
    return std::string(plugin_.tested() ? name(*plugin_.tested()) : Checker::function);
  }

  PluginFault fault_of(Mismatch mismatch) const {
    if (Checker::reads_setup) mismatch.line.moves.clear();
    return fault_in(mismatch.line, plugin_.features().ko, function(), mismatch.description);
  }

  const KernelPlugin& plugin_;
  Checker checker_;
};

}  // namespace

std::optional<PluginFault> check_replay(const KernelPlugin& plugin, const Inputs& inputs) {
  const KoRule ko = plugin.features().ko;
  return MismatchFinder(plugin, ReplayChecker(ko)).find(replay_inputs(inputs, ko));
}

std::optional<PluginFault> check_board(const KernelPlugin& plugin, const Inputs& inputs) {
  const KoRule ko = plugin.features().ko;
  const std::vector<MoveSequence> lines = replay_inputs(inputs, ko);
  for (const BoardFunction tested : board_functions) {
    if (tested == BoardFunction::undo && !plugin.features().undo) continue;
    const KernelPlugin replaying = plugin.through(tested);
    if (auto fault = MismatchFinder(replaying, ReplayChecker(ko)).find(lines)) return fault;
  }
  return std::nullopt;
}

std::optional<PluginFault> check_scores(const KernelPlugin& plugin, const Inputs& inputs) {
  return MismatchFinder(plugin, ScoreChecker()).find(score_inputs(inputs));
}

}  // namespace hoshi::bench
