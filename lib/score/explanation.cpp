#include <fmt/format.h>

#include <array>
#include <cmath>

#include "board/game_setup.hpp"
#include "board/stones.hpp"
#include "hoshi/score.hpp"
#include "score/dunhuang.hpp"

namespace hoshi {
namespace {

std::string_view title(Color color) { return color == Color::black ? "Black" : "White"; }

/// "1 point", "2.5 points".
std::string amount(double number, std::string_view unit) {
  return fmt::format("{} {}{}", number, unit, number == 1 ? "" : "s");
}

/// A multiple of a quarter as it is said at the board: "180¼".
std::string in_quarters(double number) {
  constexpr std::array<std::string_view, 4> fractions{"", "¼", "½", "¾"};
  const long quarters = std::lround(4 * std::abs(number));
  const bool is_fraction = quarters > 0 && quarters < 4;
  return fmt::format("{}{}{}", number < 0 ? "−" : "",
                     is_fraction ? "" : std::to_string(quarters / 4), fractions.at(quarters % 4));
}

std::string in_stones(double number) {
  return in_quarters(number) + (number > 0 && number <= 1 ? " stone" : " stones");
}

/// "6 tens and 4 = 64".
std::string in_tens(int number) {
  if (number < 10) return std::to_string(number);
  const std::string rest = number % 10 == 0 ? "" : fmt::format(" and {}", number % 10);
  const int tens = number / 10;
  return fmt::format("{}{} = {}", amount(tens, "ten"), rest, number);
}

class Explanation {
 public:
  Explanation(const Ending& ending, const ScoreOptions& options, const Score& score)
      : ending_(ending), options_(options), score_(score) {}

  std::string write(Color counted) && {
    switch (options_.rules.counting) {
      case Counting::area:
        options_.rules.set == RuleSet::chinese&& options_.rules.tax == Tax::by_counting &&
                !options_.rules.button
            ? chinese_count(counted)
            : area_count();
        break;
      case Counting::territory: territory_count(); break;
      case Counting::prisoners: prisoner_count(); break;
    }
    return std::move(text_);
  }

 private:
  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    text_ += fmt::format(format, std::forward<Values>(values)...) + '\n';
  }

  double komi() const {
    return detail::board::HandicapSetup(options_.rules, options_.handicap, options_.komi)
        .komi.points();
  }
  int compensation() const {
    return compensation_points(options_.rules.compensation, options_.handicap);
  }
  int dead(Color color) const { return (ending_.stones[color] & ending_.dead).size(); }
  int living(Color color) const { return ending_.stones[color].size() - dead(color); }
  int unowned() const {
    return ending_.size.points() - score_.owned.black.size() - score_.owned.white.size();
  }

  void dead_stones() {
    if (ending_.dead.empty()) return line("No stone is dead.");
    line("Remove the dead stones: {} black and {} white.", dead(Color::black), dead(Color::white));
  }

  void chinese_count(Color color) {
    line("The Chinese count, of {}.", title(color));
    dead_stones();
    const double share = unowned() / 2.0;
    line("Empty points: {}.", in_tens(score_.territory[color].size()));
    line("Stones: {}.", in_tens(living(color)));
    if (share > 0)
      line("Shared points: {}, of which each side takes {}.", unowned(), in_quarters(share));
    double count = score_.owned[color].size() + share;
    line("{} has {}.", title(color), in_quarters(count));

    const auto give_white = [&](double stones) {
      const double change = color == Color::white ? stones : -stones;
      count += change;
      return fmt::format("{} {} {} = {}", in_quarters(count - change), change < 0 ? "−" : "+",
                         in_quarters(std::abs(change)), in_quarters(count));
    };
    if (komi() != 0) {
      line("Komi of {} is {}: {}.", amount(komi(), "point"), in_stones(komi() / 2),
           give_white(komi() / 2));
    }
    if (compensation() > 0) {
      line("For {} Black gives back {}: {}.", amount(options_.handicap, "handicap stone"),
           in_stones(compensation() / 2.0), give_white(compensation() / 2.0));
    }

    const double half = ending_.size.points() / 2.0;
    if (count == half) {
      line("That is exactly half the board, {}.", in_quarters(half));
      return tie();
    }
    line("Half the board is {}, so {} {} by {}, which is {}: {}.", in_quarters(half), title(color),
         count > half ? "wins" : "loses", in_stones(std::abs(count - half)),
         amount(2 * std::abs(count - half), "point"), result_text(score_));
  }

  void area_count() {
    line("The area count: stones, and the empty points that reach one colour alone.");
    excluded_points();
    if (unowned() > 0) line("Neutral points, which count for nobody: {}.", unowned());
    for (const Color color : {Color::black, Color::white}) {
      total(color, fmt::format("{} + {}", amount(living(color), "stone"),
                               amount(score_.territory[color].size(), "empty point")));
    }
    verdict("point");
  }

  void territory_count() {
    line("The territory count: surrounded points and prisoners.");
    excluded_points();
    for (const Color color : {Color::black, Color::white}) {
      total(color, territory_and_prisoners(color));
    }
    verdict("point");
  }

  void prisoner_count() {
    line("The Dunhuang count: prisoners, once both sides have equally many roads left.");
    excluded_points();
    const auto roads = [&](Color color) {
      return score_.territory[color].size() - score_.eye_points[color];
    };
    line("Roads, without the two eyes of each group: Black {} − {} = {}, White {} − {} = {}.",
         score_.territory.black.size(), score_.eye_points.black, roads(Color::black),
         score_.territory.white.size(), score_.eye_points.white, roads(Color::white));
    if (const int more = roads(Color::black) - roads(Color::white); more != 0) {
      line("The game stopped early: {} would run out first and give up {} (an inference).",
           title(more > 0 ? Color::white : Color::black), amount(std::abs(more), "stone"));
    } else if (roads(Color::black) > 0) {
      line("The game ended at equal roads, so only the prisoners decide.");
    } else {
      line("The game ended with both overflowing, so only the prisoners decide.");
    }
    for (const Color color : {Color::black, Color::white}) cannon_stones(color);
    for (const Color color : {Color::black, Color::white}) {
      const int back = score_.courtesy[color];
      total(color, fmt::format("{} + {}{}", amount(roads(color), "road"), prisoners(color),
                               back == 0 ? "" : fmt::format(" + {} by courtesy", back)));
    }
    verdict("prisoner");
    chips();
  }

  void cannon_stones(Color invader) {
    if (ending_.forced_answers[invader] == 0) return;
    line("{}'s cannon stones forced {} inside, each of which cost {} a road.", title(invader),
         amount(ending_.forced_answers[invader], "answer"), title(opponent(invader)));
    if (score_.courtesy[opponent(invader)] > 0) {
      line("By courtesy only {} of them count.", detail::scoring::courtesy_limit);
    }
  }

  void chips() {
    if (options_.dunhuang.win_only) return line("A win-only game gives no chips.");
    if (score_.margin == 0) return;
    if (!options_.dunhuang.claimed) return line("No chips were claimed, so there are none.");
    line("The first net prisoner earns 3 chips and each further three earn 1: {} chips.",
         score_.chips);
  }

  void excluded_points() {
    dead_stones();
    if (!score_.seki.empty()) line("No territory in seki: {}.", points(score_.seki));
    if (!score_.false_eyes.empty()) {
      line("False eyes that must be filled: {}.", points(score_.false_eyes));
    }
  }

  std::string points(const PointSet& set) const {
    return detail::board::point_list(set, ending_.size);
  }

  std::string prisoners(Color color) const {
    std::string all = amount(score_.prisoners[color], "prisoner");
    if (dead(opponent(color)) == 0) return all;
    return fmt::format("{} ({} taken, {} dead)", all, ending_.prisoners[color],
                       dead(opponent(color)));
  }

  std::string territory_and_prisoners(Color color) const {
    return fmt::format("{} of territory + {}", amount(score_.territory[color].size(), "point"),
                       prisoners(color));
  }

  void total(Color color, std::string terms) {
    if (score_.eye_points[color] > 0 && options_.rules.counting != Counting::prisoners) {
      terms += fmt::format(" − {} group tax", score_.eye_points[color]);
    }
    if (score_.cleanup[color] > 0)
      terms += fmt::format(" + {} for stones of the cleanup", score_.cleanup[color]);
    if (options_.rules.button && ending_.first_to_pass == color) terms += " + 0.5 for the button";
    if (color == Color::white && komi() != 0) {
      terms += fmt::format(" {} {} komi", komi() < 0 ? "−" : "+", std::abs(komi()));
    }
    if (color == Color::white && compensation() > 0) {
      terms +=
          fmt::format(" + {} for {}", compensation(), amount(options_.handicap, "handicap stone"));
    }
    line("{}: {} = {}.", title(color), terms, score_.points[color]);
  }

  void verdict(std::string_view unit) {
    if (score_.margin == 0) return tie();
    line("{} wins by {}: {}.", title(score_.margin > 0 ? Color::black : Color::white),
         amount(std::abs(score_.margin), unit), result_text(score_));
  }

  void tie() {
    if (!score_.winner) return line("The counts are equal, which is a draw: 0.");
    line("The counts are equal, and a tie goes to {}: {}.", title(*score_.winner),
         result_text(score_));
  }

  const Ending& ending_;
  const ScoreOptions& options_;
  const Score& score_;
  std::string text_;
};

}  // namespace

Result<std::string> explain_score(const Ending& ending, const ScoreOptions& options,
                                  Color counted) {
  const Result<Score> counts = score(ending, options);
  if (!counts) return counts.error();
  return Explanation(ending, options, *counts).write(counted);
}

}  // namespace hoshi
