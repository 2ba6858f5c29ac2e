#include "ko/engine_test/capabilities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ko/engine_test/genmove_probe.hpp"
#include "ko/engine_test/sampling.hpp"

namespace hoshi::detail::ko {
namespace {

class Discovery {
 public:
  Discovery(EngineUnderTest& subject, const Runner& run) : subject_(subject), run_(run) {}

  Capabilities find(std::optional<int> side, std::optional<Probe> probe) && {
    if (side) {
      try_sides({*side});
    } else {
      try_sides({usual_sides.begin(), usual_sides.end()});
      for (int other = max_side; other > smallest_corner_side && !has_board(); --other) {
        if (std::ranges::count(usual_sides, other) == 0) try_sides({other});
      }
    }
    if (!has_board()) return {};
    const std::vector<BoardSize> sizes = sizes_to_search(found_.sides);
    size_ = *std::ranges::find_if(
        sizes, [](BoardSize size) { return size.columns() >= smallest_corner_side; });

    found_.probe = probe ? probe : choose_probe();
    if (found_.probe) {
      check_two_passes();
      check_setups();
    }
    return std::move(found_);
  }

 private:
  bool has_board() const {
    return !found_.sides.empty() && found_.sides.back() >= smallest_corner_side;
  }

  /// Downwards, since an engine that breaks down on a small board will on the smaller ones too.
  void try_sides(std::vector<int> sides) {
    std::ranges::sort(sides, std::greater());
    for (const int side : sides) {
      const Answer answer = run_(corner_line(*BoardSize::square(side), "A1"), Probe::play).answer;
      if (is_breakdown(answer) && !found_.sides.empty()) return;
      if (is_breakdown(answer) || answer == Answer::none) continue;
      found_.sides.insert(std::ranges::lower_bound(found_.sides, side), side);
    }
  }

  /// Whether the engine goes along with a line up to its last move, and refuses that.
  bool stops_at_end(const board::MoveSequence& line, Probe probe) const {
    const Outcome outcome = run_(line, probe);
    return outcome.answer == Answer::refused && outcome.line == line;
  }

  bool chooses_stones() const {
    for (int variant = 0; variant < board::variant_count; variant += 3) {
      const board::MoveSequence capture =
          board::variant_of(corner_line(size_, "A2 A1 B1"), variant);
      const Outcome outcome = run_(as_genmove_probe(*judge(capture)), Probe::genmove);
      if (outcome.answer == Answer::accepted && !outcome.line.moves.back().is_pass()) return true;
    }
    return false;
  }

  std::optional<Probe> choose_probe() {
    const board::MoveSequence retake = corner_line(size_, "A2 A1 pass B2 pass C1 B1 A1");
    const board::MoveSequence occupied = corner_line(size_, "B2 B2");
    const board::MoveSequence suicide = corner_line(size_, "B1 pass A2 A1");
    const bool can_ask = subject_.has("is_legal");

    if (can_ask && stops_at_end(retake, Probe::is_legal)) return Probe::is_legal;
    if (stops_at_end(retake, Probe::play)) {
      // An `is_legal` that knows a taken point is meant seriously, and is held to account.
      return can_ask && stops_at_end(occupied, Probe::is_legal) ? Probe::is_legal : Probe::play;
    }
    // Either it has no ko rule, or its `play` trusts the controller, as GTP allows.
    if (can_ask && stops_at_end(occupied, Probe::is_legal)) return Probe::is_legal;
    if (chooses_stones()) {
      found_.notes.emplace_back(
          "Its play accepts a ko retaken at once, so it is judged by the moves that it chooses. "
          "They cannot show a legal move that it would refuse.");
      return Probe::genmove;
    }
    return stops_at_end(suicide, Probe::play) ? std::optional(Probe::play) : std::nullopt;
  }

  /// The probe for a question of legality; under `genmove`, the little that `play` enforces.
  Probe direct_probe() const {
    return found_.probe == Probe::is_legal ? Probe::is_legal : Probe::play;
  }

  void check_two_passes() {
    if (found_.probe == Probe::genmove) {  // It may well take the game to be over, and pass.
      found_.plays_on_after_two_passes = false;
      return;
    }
    const Outcome outcome = run_(corner_line(size_, "C3 pass pass B2"), direct_probe());
    if (outcome.answer == Answer::accepted) return;
    found_.plays_on_after_two_passes = false;
    found_.notes.emplace_back("It does not play on after two passes, so such games are left out.");
  }

  /// A setup command works if afterwards White can play on an empty point, but not on a stone.
  bool sets_up(const board::MoveSequence& start) const {
    board::MoveSequence line = start;
    line.moves = {corner_line(size_, "pass C3").moves.back()};
    if (run_(line, direct_probe()).answer != Answer::accepted) return false;
    line.moves.back().point = *start.setup.black.begin();
    return found_.probe == Probe::genmove || stops_at_end(line, direct_probe()) ||
           !stops_at_end(board::played_out(line), direct_probe());
  }

  void check_setups() {
    const auto check = [&](const std::string& command, std::string_view moves) {
      const board::MoveSequence line = corner_line(size_, moves);
      if (!subject_.has(command) || sets_up(board::restarted(line, line.moves.size()))) return;
      subject_.do_without(command);
      found_.notes.push_back(fmt::format("Its {} did not work, and is not used.", command));
    };
    check("set_free_handicap", "A1 pass B2");
    check("loadsgf", "A1 C1 B2");
  }

  EngineUnderTest& subject_;
  const Runner& run_;
  Capabilities found_;
  BoardSize size_;
};

}  // namespace

Capabilities discover_abilities(EngineUnderTest& subject, const Runner& run,
                                std::optional<int> side, std::optional<Probe> probe) {
  return Discovery(subject, run).find(side, probe);
}

bool can_run(const EngineUnderTest& subject, const Capabilities& abilities,
             const board::MoveSequence& line) {
  return (abilities.plays_on_after_two_passes || !line.has_two_passes()) &&
         (!line.has_setup() || subject.setup_command(line));
}

}  // namespace hoshi::detail::ko
