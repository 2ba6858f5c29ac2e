#include "conform/capabilities.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "conform/genmove_probe.hpp"
#include "conform/sampling.hpp"

namespace hoshi::detail::conform {
namespace {

class Discovery {
 public:
  Discovery(EngineUnderTest& engine, const Runner& run) : engine_(engine), run_(run) {}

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
    check_two_passes();
    check_setups();
    return std::move(found_);
  }

 private:
  bool has_board() const {
    return !found_.sides.empty() && found_.sides.back() >= smallest_corner_side;
  }

  /// Downwards, since an engine that crashes on a small board will on the smaller ones too.
  void try_sides(std::vector<int> sides) {
    std::ranges::sort(sides, std::greater());
    for (const int side : sides) {
      const Answer answer = run_(corner_line(*BoardSize::square(side), "A1"), Probe::play).answer;
      if (is_fatal(answer) && !found_.sides.empty()) return;
      if (is_fatal(answer) || answer == Answer::none) continue;
      found_.sides.insert(std::ranges::lower_bound(found_.sides, side), side);
    }
  }

  /// Whether the engine accepts every move of a line but the last.
  bool stops_at_end(const MoveSequence& line, Probe probe) const {
    const Trial trial = run_(line, probe);
    return trial.answer == Answer::refused && trial.line == line;
  }

  bool chooses_stones() const {
    for (int variant = 0; variant < ko::variant_count; variant += 3) {
      const MoveSequence capture = ko::variant_of(corner_line(size_, "A2 A1 B1"), variant);
      const Trial trial = run_(as_genmove_probe(*judge(capture)), Probe::genmove);
      if (trial.answer == Answer::accepted && !trial.line.moves.back().is_pass()) return true;
    }
    return false;
  }

  std::optional<Probe> choose_probe() {
    const MoveSequence retake = corner_line(size_, "A2 A1 pass B2 pass C1 B1 A1");
    const MoveSequence occupied = corner_line(size_, "B2 B2");
    const MoveSequence suicide = corner_line(size_, "B1 pass A2 A1");
    const bool can_ask = engine_.has("is_legal");

    if (can_ask && stops_at_end(retake, Probe::is_legal)) return Probe::is_legal;
    if (stops_at_end(retake, Probe::play)) {
      // An `is_legal` that refuses an occupied point is no stub, so it is tested.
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
    const bool enforces = stops_at_end(suicide, Probe::play) || stops_at_end(occupied, Probe::play);
    return enforces ? std::optional(Probe::play) : std::nullopt;
  }

  void check_two_passes() {
    const Trial trial = run_(corner_line(size_, "C3 pass pass B2"), found_.direct_probe());
    if (trial.answer == Answer::accepted) return;
    found_.plays_on_after_two_passes = false;
    found_.notes.emplace_back("It does not play on after two passes, so such games are left out.");
  }

  /// A setup command works if afterwards White can play on an empty point, but not on a stone.
  bool sets_up(const MoveSequence& start) const {
    MoveSequence line = start;
    line.moves = {corner_line(size_, "pass C3").moves.back()};
    if (run_(line, found_.direct_probe()).answer != Answer::accepted) return false;
    line.moves.back().point = *start.setup.black.begin();
    return found_.probe == Probe::genmove || stops_at_end(line, found_.direct_probe()) ||
           !stops_at_end(ko::played_out(line), found_.direct_probe());
  }

  void check_setups() {
    const auto check = [&](const std::string& command, std::string_view moves) {
      const MoveSequence line = corner_line(size_, moves);
      if (!engine_.has(command) || sets_up(ko::restarted(line, line.moves.size()))) return;
      engine_.disable(command);
      found_.notes.push_back(fmt::format("Its {} did not work, and is not used.", command));
    };
    check("set_free_handicap", "A1 pass B2");
    check("loadsgf", "A1 C1 B2");
  }

  EngineUnderTest& engine_;
  const Runner& run_;
  Capabilities found_;
  BoardSize size_;
};

}  // namespace

Capabilities discover_capabilities(EngineUnderTest& engine, const Runner& run,
                                   std::optional<int> side, std::optional<Probe> probe) {
  return Discovery(engine, run).find(side, probe);
}

std::optional<BoardSize> Capabilities::smallest_board(int side) const {
  const auto found = std::ranges::lower_bound(sides, side);
  return found == sides.end() ? std::nullopt : std::optional(*BoardSize::square(*found));
}

bool can_run(const EngineUnderTest& engine, const Capabilities& capabilities,
             const MoveSequence& line) {
  const auto limit = capabilities.move_limits.find(line.size.columns());
  if (limit != capabilities.move_limits.end() && line.moves.size() >= limit->second) return false;
  return (capabilities.plays_on_after_two_passes || !line.has_two_passes()) &&
         (!line.has_setup() || engine.setup_command(line));
}

}  // namespace hoshi::detail::conform
