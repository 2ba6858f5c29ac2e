// The check of `final_score`: exact on settled games, and for any answer at all on unfinished ones.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "conform/minimize.hpp"
#include "conform/report.hpp"
#include "conform/sampling.hpp"
#include "conform/session.hpp"
#include "conform/settled_games.hpp"
#include "core/text.hpp"

namespace hoshi::detail::conform {
namespace {

enum class Input : std::uint8_t { playout, large_eyes, handicap, seki, unfinished };

/// Unfinished games are short and cheap, and few of them show a fault.
constexpr std::array input_cycle{Input::playout,    Input::large_eyes, Input::handicap,
                                 Input::seki,       Input::unfinished, Input::unfinished,
                                 Input::unfinished, Input::unfinished};
constexpr int fixed_scoring_games = 12 * input_cycle.size();
/// The games are kept until the rules are known. Beyond these, only hangs and crashes are sought.
constexpr std::size_t most_scored_games = 20'000;
/// An engine that plays an unfinished game out takes long on a larger board.
constexpr int largest_unfinished_side = 7;

/// Black's margin in a result such as "W+3.5" or "0". It is infinite for a bare "B+" or "W+".
std::optional<double> parse_margin(std::string_view result) {
  const std::string text = ascii_lower(result);
  if (text == "draw" || text == "jigo" || parse_number<double>(text) == 0) return 0;
  if (!text.starts_with("b+") && !text.starts_with("w+")) return std::nullopt;
  const std::optional<double> size =
      text.size() == 2 ? INFINITY : parse_number<double>(text.substr(2));
  if (!size || std::isnan(*size)) return std::nullopt;
  return text[0] == 'b' ? *size : -*size;
}

/// Every combination that agrees with what is given, the commonest first.
std::vector<ScoringRules> candidates_within(const ScoringRules& given) {
  std::vector<ScoringRules> all;
  for (const bool button : {false, true}) {
    for (const Counting counting : {Counting::area, Counting::territory}) {
      for (const Tax tax : {Tax::none, Tax::seki, Tax::all}) {
        for (const Compensation points :
             {Compensation::none, Compensation::n, Compensation::n_minus_one}) {
          if (given.counting.value_or(counting) != counting || given.tax.value_or(tax) != tax ||
              given.compensation.value_or(points) != points ||
              given.button.value_or(button) != button)
            continue;
          all.push_back({counting, tax, points, button});
        }
      }
    }
  }
  return all;
}

/// A game, and the engine's lead for Black before komi.
struct ScoredGame {
  Trial trial;
  std::optional<ScoreParts> parts;  // Empty for an unfinished game.
  std::optional<double> lead;
};

class ScoringCheck {
 public:
  explicit ScoringCheck(Session& session)
      : session_(session), engine_(session.engine), capabilities_(session.capabilities) {}

  void run() {
    Findings findings =
        session_.search(fixed_scoring_games, [&](std::size_t index, Random& random) {
          ScoredGame game = score(draw(index, random));
          has_hung_unfinished_ |= !game.parts && game.trial.answer == Answer::hang;
          if (game.lead && games_.size() < most_scored_games) games_.push_back(game);
          return game.trial;
        });
    if (games_.empty()) {
      session_.give_up(fmt::format(
          "the engine scored none of the games: it needs {}, and a board of at least 5x5",
          engine_.called("final_score")));
    }
    const ScoringRules rules = infer();
    for (const ScoredGame& game : games_) {
      if (const Trial trial = judged(game, rules); trial.answer == Answer::wrong)
        findings[trial.kind].add(trial);
    }
    report_faults(
        session_, std::move(findings), [&](const JudgedCase& smaller, const Trial& example) {
          const bool is_usable = example.answer != Answer::wrong || settled_score(smaller.line);
          return is_usable && can_set_up(smaller.line) ? judged(score(smaller.line), rules)
                                                       : Trial();
        });
  }

 private:
  /// Only a handicap command tells an engine that there is a handicap.
  bool can_set_up(const MoveSequence& line) const {
    return !line.has_setup() || engine_.setup_command(line).value_or("loadsgf") != "loadsgf";
  }

  /// One round of games is on the largest board, and the others on small ones.
  MoveSequence draw(std::size_t index, Random& random) {
    const std::size_t round = index / input_cycle.size();
    const BoardSize largest = *BoardSize::square(capabilities_.sides.back());
    const auto board = [&](int side) {
      return capabilities_.smallest_board(side).value_or(largest);
    };
    const BoardSize small = board(5);
    const BoardSize size = round == 1 ? largest : board(round % 3 == 2 ? 9 : 7);
    const auto playout = [&](const MoveSequence& start) {
      return settled_playout(start, random).value_or(MoveSequence{start.size});
    };

    const Input input = input_cycle[index % input_cycle.size()];
    if (input == Input::seki && size.columns() >= 7) {
      const auto variant = static_cast<int>(round * 9 % ko::variant_count);
      return round % 3 == 1 ? three_group_game(size, variant) : seki_game(size, variant);
    }
    if (input == Input::handicap) {
      if (const auto start =
              handicap_start(round == 1 ? largest : board(9), 2 + static_cast<int>(round % 3)))
        return playout(*start);
    }
    if (input == Input::unfinished && small.columns() <= largest_unfinished_side &&
        !has_hung_unfinished_) {
      MoveSequence line = continued_at_random(
          {small}, small.points() / 2 + random.below(small.points()), false, random);
      if (line.moves.back().is_pass()) line.moves.pop_back();
      return line;
    }
    const MoveSequence line =
        playout({round % 2 == 0 || input == Input::unfinished ? small : size});
    return input == Input::large_eyes && !line.moves.empty() ? with_larger_eyes(line, random)
                                                             : line;
  }

  std::optional<MoveSequence> handicap_start(BoardSize size, int count) {
    std::optional<PointSet> stones;
    if (engine_.has("set_free_handicap")) {
      stones = *handicap_stones(size, count, size.columns() < 7 ? Placement::free : Placement::gtp);
    } else if (engine_.has("fixed_handicap")) {
      engine_.run_script({size}, [&] { stones = engine_.place_handicap(count); });
    }
    if (!stones || stones->size() != count) return std::nullopt;
    return MoveSequence{size, {*stones, {}}, Color::white};
  }

  ScoredGame score(const MoveSequence& line) {
    ScoredGame game{.parts = settled_score(line)};
    constexpr std::array komis{6.5, 0.0, -2.5, 7.0};
    const double komi = engine_.has("komi") ? komis[line.moves.size() / 2 % komis.size()] : 0;
    game.trial = engine_.run_script(line, [&] {
      if (line.moves.empty() || (engine_.has("komi") && !set_komi(komi)) || !play_to_the_end(line))
        return;
      const std::optional<double> margin = ask_margin();
      if (!margin || !game.parts || (game.parts->has_seki && sees_dead_stones())) return;
      game.lead = std::isinf(*margin) ? lead_by_bisection() : *margin + komi;
    });
    game.trial.komi = *Komi::of(komi);
    return game;
  }

  bool set_komi(double komi) { return engine_.send(fmt::format("komi {}", komi)).success; }

  bool play_to_the_end(const MoveSequence& line) {
    const auto play = [&](const Move& move) { return engine_.play(move); };
    const Color last = line.moves.back().color;
    return std::ranges::all_of(line.moves, play) && play(Move::pass(opponent(last))) &&
           play(Move::pass(last));
  }

  std::optional<double> ask_margin() {
    const gtp::GtpResponse response =
        engine_.send("final_score", EngineUnderTest::slow_timeout_factor);
    if (!response.success) return std::nullopt;
    const std::optional<double> margin = parse_margin(response.text);
    if (!margin) engine_.conclude(Answer::nonsense, engine_.exchange_text("final_score", response));
    return margin;
  }

  /// To misread a seki is a matter of strength, not of rules.
  bool sees_dead_stones() {
    if (!engine_.has("final_status_list")) return false;
    const gtp::GtpResponse dead =
        engine_.send("final_status_list dead", EngineUnderTest::slow_timeout_factor);
    return dead.success && !dead.text.empty();
  }

  /// Finds the komi at which the winner changes, for an engine that names only the winner.
  std::optional<double> lead_by_bisection() {
    int high = 2 * engine_.size().points();
    for (int low = -high; low < high;) {
      const int middle = low + (high - low) / 2;
      const std::optional<double> margin = set_komi(middle + 0.5) ? ask_margin() : std::nullopt;
      if (!margin) return std::nullopt;
      *margin > 0 ? low = middle + 1 : high = middle;
    }
    return high;
  }

  /// The rules that fit most games. The report gets those parts on which all such rules agree.
  ScoringRules infer() {
    std::vector<ScoringRules> best;
    std::ptrdiff_t most = -1;
    for (const ScoringRules& rules : candidates_within(session_.options.scoring)) {
      const auto fits = std::ranges::count_if(
          games_, [&](const ScoredGame& game) { return game.lead == game.parts->lead(rules); });
      if (fits > most) best.clear();
      if (fits >= most) best.push_back(rules);
      most = std::max(most, fits);
    }
    ScoringRules& found = session_.report.scoring = best.front();
    for (const ScoringRules& other : best) {
      if (other.counting != found.counting) found.counting.reset();
      if (other.tax != found.tax) found.tax.reset();
      if (other.compensation != found.compensation) found.compensation.reset();
      if (other.button != found.button) found.button.reset();
    }
    const auto note_if_none = [&](auto has, const char* note) {
      const auto shows = [&](const ScoredGame& game) { return (*game.parts).*has != 0; };
      if (!games_.empty() && std::ranges::none_of(games_, shows))
        session_.report.notes.emplace_back(note);
    };
    note_if_none(
        &ScoreParts::in_seki,
        "It scored no seki: that needs a board of 7x7, and no stone there taken for dead.");
    note_if_none(&ScoreParts::handicap,
                 "It scored no handicap game, so its compensation is not checked.");
    return best.front();
  }

  static Trial judged(const ScoredGame& game, const ScoringRules& rules) {
    Trial trial = game.trial;
    if (!game.parts || !game.lead || game.lead == game.parts->lead(rules)) return trial;
    const double komi = trial.komi->points();
    trial.answer = Answer::wrong;
    trial.kind = game.parts->handicap > 0   ? "wrong-handicap-score"
                 : game.parts->has_seki     ? "wrong-seki-score"
                 : game.parts->has_captures ? "wrong-score-with-prisoners"
                                            : "wrong-score";
    trial.detail = fmt::format("with komi {} it scores the game {}. By {}, it is {}", komi,
                               result_text(*game.lead - komi), scoring_text(rules),
                               result_text(game.parts->lead(rules) - komi));
    return trial;
  }

  Session& session_;
  EngineUnderTest& engine_;
  const Capabilities& capabilities_;
  std::vector<ScoredGame> games_;  // The settled ones that it has scored.
  bool has_hung_unfinished_ = false;
};

}  // namespace

void check_scoring(Session& session) {
  if (!session.engine.has("final_score"))
    return session.give_up("the engine has no " + session.engine.called("final_score"));
  ScoringCheck(session).run();
}

}  // namespace hoshi::detail::conform
