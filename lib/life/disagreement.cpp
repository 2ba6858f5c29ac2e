#include "life/disagreement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "board/game_setup.hpp"
#include "core/text.hpp"

namespace hoshi::detail::life {

std::string explain_disagreement(double recorded, const RecordScore& counted,
                                 const Ending& unfinished, const ScoreOptions& options) {
  constexpr std::array usual_komis{0.0, 0.5, 4.5, 5.0, 5.5, 6.0, 6.5, 7.0, 7.5, 8.0};
  ScoreOptions given = options;
  given.komi = board::HandicapSetup(options.rules, options.handicap, options.komi).komi;

  std::vector<std::string> changes;
  std::vector<std::string> double_changes;
  const auto komi_that_agrees = [&](double margin) -> std::optional<double> {
    const double komi = given.komi->points() + margin - recorded;
    return std::ranges::count(usual_komis, komi) > 0 ? std::optional(komi) : std::nullopt;
  };
  if (const auto komi = komi_that_agrees(counted.score.margin))
    changes.push_back(fmt::format("komi {}", *komi));
  if (score(unfinished, given)->margin == recorded) changes.emplace_back("no finishing moves");

  // Rule sets that count this game alike are named once.
  std::vector<double> seen{counted.score.margin};
  for (const RuleSet set :
       {RuleSet::japanese, RuleSet::chinese, RuleSet::aga, RuleSet::new_zealand}) {
    ScoreOptions other = given;
    other.rules = Rules::of(set);
    const double margin = score(counted.ending, other)->margin;
    if (std::ranges::count(seen, margin) > 0) continue;
    seen.push_back(margin);
    if (margin == recorded) {
      changes.push_back(fmt::format("{} rules", name(set)));
    } else if (const auto komi = komi_that_agrees(margin)) {
      double_changes.push_back(fmt::format("{} rules and komi {}", name(set), *komi));
    }
  }

  const std::vector<std::string>& fewest = changes.empty() ? double_changes : changes;
  const std::vector<std::string_view> names(fewest.begin(), fewest.end());
  return fmt::format("the count is not the recorded {}; {}", result_text(recorded),
                     names.empty() ? "no usual rules or komi would agree"
                                   : "it would agree with " + alternatives(names));
}

}  // namespace hoshi::detail::life
