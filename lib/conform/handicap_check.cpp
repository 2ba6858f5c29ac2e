// The check of `fixed_handicap`: its points, the board after it, and whose turn it is.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "conform/minimize.hpp"
#include "conform/position_queries.hpp"
#include "conform/session.hpp"

namespace hoshi::detail::conform {
namespace {

/// The trial's setup holds the stones that the engine named.
Trial try_handicap(EngineUnderTest& engine, BoardSize size, int count) {
  std::optional<PointSet> placed;
  Trial trial = engine.run_script({size}, [&] {
    placed = engine.place_handicap(count);
    const std::optional<Stones> stones = placed ? ask_position(engine).stones : std::nullopt;
    // An engine that names no points is judged by its board, if it shows that.
    if (placed && placed->empty()) placed = stones ? std::optional(stones->black) : std::nullopt;
    if (!placed) return;
    const std::string command = engine.spelled(fmt::format("fixed_handicap {}", count));
    const Stones expected{*placed, {}};
    const PointSet empty = PointSet::all(size) - *placed;
    if (stones && stones != expected) {
      engine.conclude_wrong(
          "wrong-handicap-board",
          fmt::format("after {} it has {}", command, difference_text(*stones, expected, engine)));
    } else if (!empty.empty() && !engine.play({Color::white, *empty.begin()})) {
      engine.conclude_wrong("wrong-handicap-turn",
                            fmt::format("after {} it does not let White move", command));
    }
    engine.conclude(Answer::accepted);
  });
  if (placed) trial.line = {size, {*placed, {}}, Color::white};
  return trial;
}

struct HandicapGame {
  int count;
  Trial trial;

  PointSet expected(Placement placement) const {
    return *handicap_stones(trial.line.size, count, placement);
  }
  bool fits(Placement placement) const { return trial.line.setup.black == expected(placement); }
};

Trial wrong_points(const HandicapGame& game, Placement placement, const ConformOptions& options) {
  Trial trial = game.trial;
  const BoardSize size = trial.line.size;
  const auto points = [&](const PointSet& stones) {
    const std::string vertices = gtp::gtp_vertices(stones, size);
    return options.spell ? options.spell(vertices, size.columns()) : vertices;
  };
  trial.answer = Answer::wrong;
  trial.detail = fmt::format("on {} it puts {} stones on {}. The {} placement is {}",
                             to_string(size), game.count, points(trial.line.setup.black),
                             name(placement), points(game.expected(placement)));
  trial.commands.resize(3);  // Up to fixed_handicap.
  return trial;
}

}  // namespace

void check_handicap(Session& session) {
  if (!session.engine.has("fixed_handicap"))
    return session.give_up("the engine has no " + session.engine.called("fixed_handicap"));
  if (!try_position_queries(session)) return;
  Findings findings;
  std::vector<HandicapGame> games;
  std::string refused;
  for (const int side : session.capabilities.sides) {
    const BoardSize size = *BoardSize::square(side);
    std::string counts;
    for (int count = 2; count <= max_handicap(size, Placement::gtp) && !session.must_stop();
         ++count) {
      const Trial trial = try_handicap(session.engine, size, count);
      session.count_game(size, false);
      session.count_restart(trial);
      if (is_always_fault(trial.answer)) findings[trial.kind].add(trial);
      if (trial.answer == Answer::none) counts += fmt::format(" {}", count);
      if (trial.answer == Answer::accepted || trial.answer == Answer::wrong)
        games.push_back({count, trial});
    }
    if (!counts.empty())
      refused +=
          fmt::format("{}{} stones on {}", refused.empty() ? "" : ";", counts, to_string(size));
  }

  if (games.empty()) {
    session.give_up("the engine placed no fixed handicap: that needs a board of at least 7x7");
  } else {
    if (!refused.empty())
      session.report.notes.push_back("It refuses a fixed handicap of" + refused + '.');
    const auto fitting = [&](Placement placement) {
      return std::ranges::count_if(games,
                                   [&](const HandicapGame& game) { return game.fits(placement); });
    };
    const Placement placement = session.options.placement.value_or(std::ranges::max(
        std::array{Placement::gtp, Placement::japanese, Placement::chinese}, {}, fitting));
    session.report.placement = placement;
    for (const HandicapGame& game : games) {
      if (!game.fits(placement))
        findings["wrong-handicap-points"].add(wrong_points(game, placement, session.options));
    }
  }
  report_faults(session, std::move(findings), {});  // They have no moves, so none is replayed.
}

}  // namespace hoshi::detail::conform
