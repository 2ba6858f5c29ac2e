// The checks of the board after a move (captures and prisoners), and after `undo`.
#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "conform/fixed_cases.hpp"
#include "conform/minimize.hpp"
#include "conform/position_queries.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"
#include "hoshi/board.hpp"

namespace hoshi::detail::conform {
namespace {

/// How many moves of a game are taken back and played again.
constexpr std::size_t undo_depth = 12;

/// Returns a game in which one black stone takes four chains.
MoveSequence four_chain_capture(BoardSize size) {
  return corner_line(size, "B2 B3 D2 C2 B4 D3 D4 C4 A3 - C1 - E3 - C5 - C3");
}

/// White takes a chain that fills the board.
MoveSequence whole_board_capture(BoardSize size) {
  MoveSequence line{
      size, {PointSet::all(size) - PointSet{Point()}, {}}, Color::white, {{Color::white, Point()}}};
  return ko::played_out(line);
}

/// Gives each game of a check: the fixed ko cases, two rare captures, then random games.
class Games {
 public:
  explicit Games(const Session& session) : sizes_(sizes_to_search(session.capabilities.sides)) {
    const Capabilities& capabilities = session.capabilities;
    for (const JudgedCase& ko_case : fixed_cases(capabilities)) {
      const bool is_playable = ko_case.verdict({}) != Verdict::occupied &&
                               can_run(session.engine, capabilities, ko_case.line);
      if (is_playable && !ko_case.line.has_setup()) fixed_.push_back(ko_case.line);
    }
    if (const auto size = capabilities.smallest_board(5))
      fixed_.push_back(four_chain_capture(*size));
    fixed_.push_back(whole_board_capture(sizes_.front()));
  }

  /// The fixed games include one random game on each board, from a seed that never changes.
  int fixed_count() const { return static_cast<int>(fixed_.size() + sizes_.size()); }

  MoveSequence operator()(std::size_t index, Random& random) const {
    if (index < fixed_.size()) return fixed_[index];
    const BoardSize size = sizes_[index % sizes_.size()];
    return continued_at_random({size}, size.points() + random.below(size.points() - 1),
                               random.below(2) == 0, random);
  }

 private:
  std::vector<BoardSize> sizes_;
  std::vector<MoveSequence> fixed_;
};

/// Compares the engine's position with the rules' after each capture, and after the last move. The
/// trial's line ends with the move that went wrong. Which moves are legal is the ko check's
/// matter.
Trial compare_boards(EngineUnderTest& engine, const MoveSequence& line) {
  std::size_t played = 0;
  Trial trial = engine.run_script(line, [&] {
    Board board = *Board::from_stones(line.size, line.setup);
    ByColor<int> pass_stones;
    bool had_suicide = false;
    for (const Move& move : line.moves) {
      ++played;
      if ((move.point && board.at(*move.point)) || !engine.play(move)) return;
      const int stones_before = (board.stones().black | board.stones().white).size();
      move.point ? board.play_unchecked(move.color, *move.point) : board.pass();
      pass_stones[opponent(move.color)] += move.is_pass();
      had_suicide |= move.point && !board.at(*move.point);
      const bool has_removed =
          move.point && (board.stones().black | board.stones().white).size() <= stones_before;
      if (!has_removed && played < line.moves.size()) continue;

      const auto [stones, prisoners] = ask_position(engine);
      const std::string after =
          fmt::format("after move {}, {}, it has ", played, engine.spelled(move));
      if (stones && *stones != board.stones()) {
        return engine.conclude_wrong("wrong-board",
                                     after + difference_text(*stones, board.stones(), engine));
      }
      // Rule sets differ in who gets the stones of a suicide, and the AGA's adds one for each pass.
      const ByColor<int> taken = board.prisoners();
      const ByColor<int> with_passes{taken.black + pass_stones.black,
                                     taken.white + pass_stones.white};
      if (prisoners && !had_suicide && prisoners != taken && prisoners != with_passes) {
        return engine.conclude_wrong("wrong-prisoners", after + difference_text(*prisoners, taken));
      }
    }
  });
  trial.line.moves.resize(played);
  return trial;
}

/// Compares the engine with itself, so that no other fault is blamed on `undo`: a move that is
/// taken back must leave the same position, and the same verdict on the line's last move.
class UndoGame {
 public:
  UndoGame(EngineUnderTest& engine, Probe probe, const MoveSequence& line)
      : engine_(engine), probe_(probe), line_(line) {}

  Trial run() {
    const Trial plain = engine_.run(line_, probe_);
    if (plain.line != line_ || plain.answer > Answer::ended) return {line_};
    return engine_.run_script(line_, [&] {
      if (!play_undo_and_replay()) return;
      for (const Move& detour : detours()) {
        const EnginePosition before = ask_position(engine_);
        if (engine_.play(detour) && !undo(detour, before)) return;
      }
      compare_last_move(plain.answer != Answer::refused);
    });
  }

 private:
  /// Plays all moves but the last. GTP lets an engine limit how far it can go back.
  bool play_undo_and_replay() {
    const std::span<const Move> moves = std::span(line_.moves).first(line_.moves.size() - 1);
    std::vector<EnginePosition> positions;
    for (std::size_t index = 0; index < moves.size(); ++index) {
      if (moves.size() - index <= undo_depth) positions.push_back(ask_position(engine_));
      if (!engine_.play(moves[index])) return false;
    }
    std::size_t kept = moves.size();
    for (; !positions.empty() && undo(moves[kept - 1], positions.back()); --kept)
      positions.pop_back();
    return std::ranges::all_of(moves.subspan(kept), [&](const Move& move) {
      if (engine_.play(move)) return true;
      engine_.conclude_wrong(
          "refuses-after-undo",
          fmt::format("it took back {}, and then refused to play it again", engine_.spelled(move)));
      return false;
    });
  }

  bool undo(const Move& move, const EnginePosition& before) {
    if (!engine_.send("undo").success) return false;
    const auto [stones, prisoners] = ask_position(engine_);
    const std::string after = fmt::format("after taking back {} it has ", engine_.spelled(move));
    if (stones && before.stones && stones != before.stones) {
      engine_.conclude_wrong("wrong-board-after-undo",
                             after + difference_text(*stones, *before.stones, engine_));
    } else if (prisoners && before.prisoners && prisoners != before.prisoners) {
      engine_.conclude_wrong("wrong-prisoners-after-undo",
                             after + difference_text(*prisoners, *before.prisoners));
    }
    return true;
  }

  /// Moves to try in place of the last: another stone, and a pass unless that would end the game.
  std::vector<Move> detours() const {
    const MoveSequence rest = ko::restarted(line_, line_.moves.size() - 1);
    const Move& last = rest.moves.front();
    PointSet others = Board::from_stones(rest.size, rest.setup)->legal_moves(last.color);
    if (last.point) others.erase(*last.point);
    std::vector<Move> moves;
    if (!others.empty()) moves.push_back({last.color, *others.begin()});
    if (line_.moves.size() < 2 || line_.moves.end()[-2].point)
      moves.push_back(Move::pass(last.color));
    return moves;
  }

  void compare_last_move(bool was_accepted) {
    const Move& last = line_.moves.back();
    if (engine_.accepts(last, probe_) == was_accepted) return;
    engine_.conclude_wrong(
        was_accepted ? "refuses-after-undo" : "accepts-after-undo",
        fmt::format(
            "after moves were taken back it {} {}, which it {} in the same game without undo",
            was_accepted ? "refused" : "accepted", engine_.spelled(last),
            was_accepted ? "accepts" : "refuses"));
  }

  EngineUnderTest& engine_;
  Probe probe_;
  const MoveSequence& line_;
};

void search_and_report(Session& session, const std::function<Trial(const MoveSequence&)>& play) {
  const Games games(session);
  Findings findings = session.search(games.fixed_count(), [&](std::size_t index, Random& random) {
    return play(games(index, random));
  });
  report_faults(session, std::move(findings),
                [&](const JudgedCase& smaller, const Trial&) { return play(smaller.line); });
}

}  // namespace

void check_captures(Session& session) {
  const std::optional<EnginePosition> answered = try_position_queries(session);
  if (!answered) return;
  const EnginePosition& shown = *answered;
  if (!shown.stones && !shown.prisoners) {
    return session.give_up(fmt::format(
        "the engine does not show its board: give it {}{}", session.engine.called("list_stones"),
        session.options.spell ? "" : ", or a showboard of X, O and . in numbered rows"));
  }
  if (!shown.stones)
    session.report.notes.emplace_back(
        "It does not show its stones, so only its prisoners are checked.");
  if (!shown.prisoners)
    session.report.notes.push_back(
        fmt::format("It has no {}, so its count of prisoners is not checked.",
                    session.engine.called("captures")));
  search_and_report(session,
                    [&](const MoveSequence& line) { return compare_boards(session.engine, line); });
}

void check_undo(Session& session) {
  EngineUnderTest& engine = session.engine;
  const MoveSequence line =
      corner_line(*session.capabilities.smallest_board(smallest_corner_side), "A1 B2");
  bool can_undo = false;
  const Trial trial = engine.run_script(line, [&] {
    can_undo = engine.has("undo") && engine.play(line.moves[0]) && engine.play(line.moves[1]) &&
               engine.send("undo").success;
  });
  if (!can_undo && !is_fatal(trial.answer))
    return session.give_up(fmt::format("the engine has no {} that works", engine.called("undo")));
  if (!try_position_queries(session)) return;
  search_and_report(session, [&](const MoveSequence& game) {
    return UndoGame(engine, session.capabilities.direct_probe(), game).run();
  });
}

}  // namespace hoshi::detail::conform
