#include "conform/causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <set>
#include <span>
#include <utility>

#include "hoshi/board.hpp"

namespace hoshi::detail::conform {
namespace {

using Cycle = Observation::Cycle;

Effect effect(bool is_sure, bool is_possible = false) {
  return is_sure ? Effect::sure : is_possible ? Effect::maybe : Effect::none;
}

/// A mistake that makes an engine miss some of the repetitions that `rules` forbid.
template <class Misses>
Cause blind_spot(MoveRules rules, std::string kind, std::string text, Misses misses) {
  return {std::move(kind), std::move(text), [=](const Observation& seen) {
            return seen.verdict(rules) == Verdict::superko
                       ? misses(seen.cycles[static_cast<int>(rules.ko)], seen.category)
                       : Effect::none;
          }};
}

/// The blind spots that have no number to them, the narrower before the wider.
std::vector<Cause> plain_blind_spots(MoveRules rules) {
  using Move = const CaseCategory&;
  return {
      blind_spot(rules, "accepts-suicide-repetition", "Suicides bypass its superko check.",
                 [](const Cycle&, Move move) { return effect(move.ends_in_suicide); }),
      blind_spot(rules, "accepts-suicide-repetition",
                 "Suicides bypass its superko check in part: it misses only cycles with a suicide "
                 "in them, as if a shortcut took captures for the only way to remove stones.",
                 [](const Cycle& cycle, Move) { return effect(false, cycle.has_suicide); }),
      blind_spot(rules, "accepts-setup-repetition",
                 "Its history starts at the first move, without the position that was set up.",
                 [](const Cycle& cycle, Move move) {
                   return effect(move.has_setup && cycle.position == 0);
                 }),
      blind_spot(rules, "accepts-repetition-without-capture",
                 "It checks superko only for moves that capture.",
                 [](const Cycle&, Move move) { return effect(!move.ends_in_capture); }),
      blind_spot(rules, "accepts-repetition-across-pass", "A pass clears its history.",
                 [](const Cycle& cycle, Move) {
                   return effect(cycle.stones < cycle.moves, cycle.follows_pass);
                 })};
}

Cause suicide_as_ko(MoveRules rules) {
  return {
      "refuses-after-suicide",
      "It takes a one-stone suicide for the capture of a ko, and bars the opponent from the point.",
      [=](const Observation& seen) {
        return effect(seen.is_on_suicide_point && seen.verdict(rules) == Verdict::legal);
      }};
}

/// Only an engine that has a superko check can have blind spots in it. Enough of them would
/// otherwise explain one that has none.
bool has_superko(const Observations& observations) {
  return std::ranges::any_of(observations, [](const auto& entry) {
    const CaseCategory& category = entry.first.category;
    return is_refusal(entry.first.answer) && category.length > 2 && !category.has_passes &&
           !category.ends_in_suicide;
  });
}

Cause other_ko_rule(MoveRules rules, KoRule followed) {
  const MoveRules other{followed, rules.suicide, rules.basic_ko};
  const bool omits_passes =
      rules.ko == KoRule::situational && followed == KoRule::natural_situational;
  return {omits_passes ? "accepts-repetition-across-pass" : "",
          fmt::format("{}It follows another ko rule: {}.",
                      omits_passes ? "A pass adds nothing to its history. " : "", name(followed)),
          [=](const Observation& seen) {
            return effect(seen.verdict(other) && (seen.verdict(other) == Verdict::legal) !=
                                                     (seen.verdict(rules) == Verdict::legal));
          }};
}

/// A history of limited size. An engine sees a repetition if it keeps `least` positions or, should
/// its passes take up room too, `most`.
struct LimitedHistory {
  const char* kind;
  const char* text;
  int (*least)(const Cycle&);
  int (*most)(const Cycle&);
};

constexpr int one_past_position(const Cycle& cycle) { return cycle.position + 1; }
constexpr int last_move(const Cycle& cycle) { return cycle.position + cycle.moves; }

constexpr std::array limited_histories{
    LimitedHistory{"accepts-long-repetition", "It remembers only the last {} positions.",
                   [](const Cycle& cycle) { return cycle.stones; },
                   [](const Cycle& cycle) { return cycle.moves; }},
    LimitedHistory{"accepts-late-repetition",
                   "Its history is full after {} positions, and it remembers no later one.",
                   one_past_position, one_past_position},
    LimitedHistory{"accepts-late-repetition",
                   "Its superko check breaks down after move {}, as if its history overflowed.",
                   last_move, last_move}};

/// Adds a cause for each size that the history may have: the most that a refusal needed, and the
/// next few below that, since `genmove` can avoid a move by chance.
void add_limited_histories(std::vector<Cause>& causes, const LimitedHistory& history,
                           const Observations& observations, MoveRules rules) {
  constexpr int sizes_to_try = 4;
  constexpr int smallest_size = 3;  // Simple ko is a history of two positions.
  std::set<int, std::greater<>> seen;
  std::set<int> missed;
  for (const auto& [observation, finding] : observations) {
    if (observation.verdict(rules) != Verdict::superko) continue;
    const Cycle& cycle = observation.cycles[static_cast<int>(rules.ko)];
    if (is_refusal(observation.answer)) seen.insert(history.least(cycle));
    if (observation.answer == Answer::accepted) missed.insert(history.most(cycle));
  }
  for (int tried = 0; const int size : seen) {
    if (size < smallest_size || ++tried > sizes_to_try) return;
    const auto first_missed = missed.upper_bound(size);
    if (first_missed == missed.end()) continue;
    std::string sizes = std::to_string(size);
    if (*first_missed > size + 1) sizes += " to " + std::to_string(*first_missed - 1);
    causes.push_back(blind_spot(rules, history.kind, fmt::format(fmt::runtime(history.text), sizes),
                                [=](const Cycle& cycle, const CaseCategory&) {
                                  return effect(history.least(cycle) > size,
                                                history.most(cycle) > size);
                                }));
    causes.back().history = size;
  }
}

/// How a cause stands to the answers, in games.
struct Fit {
  std::int64_t explained = 0;     ///< Departures that no earlier cause explains.
  std::int64_t certain = 0;       ///< Those of them that are sure under the cause.
  std::int64_t contradicted = 0;  ///< Right answers that the cause would have made wrong.
  std::int64_t missed = 0;        ///< Wrongly accepted moves that are still without a cause.

  /// A few contradictions may come from another mistake, or from the chances of `genmove`. A cause
  /// with little support might fit by accident, unless it leaves nothing to explain.
  bool is_good() const {
    return explained > 0 && 4 * contradicted <= explained && (certain >= 3 || missed == 0);
  }
  std::int64_t score() const { return is_good() ? explained - contradicted : 0; }
};

Fit fit_of(const Cause& cause, const Diagnosis& so_far, const Observations& observations) {
  Fit fit;
  for (const auto& [seen, finding] : observations) {
    if (!seen.verdict(so_far.rules) || so_far.cause_of(seen) != nullptr) continue;
    const auto games = static_cast<std::int64_t>(finding.games);
    const Effect expected = cause.effect(seen);
    if (!seen.departs_from(so_far.rules)) {
      const bool is_judgement = seen.answer == Answer::accepted || is_refusal(seen.answer);
      if (is_judgement && expected == Effect::sure) fit.contradicted += games;
    } else if (expected != Effect::none) {
      fit.explained += games;
      if (expected == Effect::sure) fit.certain += games;
    } else if (seen.answer == Answer::accepted) {
      fit.missed += games;
    }
  }
  return fit;
}

}  // namespace

Observation Observation::of(const JudgedCase& ko_case, Answer answer) {
  const std::vector<Move>& moves = ko_case.line.moves;
  const int count = static_cast<int>(moves.size());
  Observation seen{CaseCategory::of(ko_case), answer};
  if (ko_case.verdict({KoRule::simple, SuicideRule::any}) == Verdict::occupied) return seen;

  Board board = *Board::from_stones(ko_case.line.size, ko_case.line.setup);
  int last_suicide = 0;
  for (int number = 1; const auto& [color, point] : moves) {
    if (point) board.play_unchecked(color, *point);
    if (point && !board.at(*point)) {
      last_suicide = number;
      seen.is_on_suicide_point |=
          number == count - 1 && board.captured_count() == 1 && point == moves.back().point;
    }
    ++number;
  }
  std::ranges::transform(ko_case.forbidden_cycle, seen.cycles.begin(), [&](int length) {
    if (length == 0) return Cycle();
    const int position = count - length;
    const auto passes = std::ranges::count_if(std::span(moves).last(length), &Move::is_pass);
    return Cycle{position, length, length - static_cast<int>(passes), last_suicide > position,
                 position > 0 && moves[position - 1].is_pass()};
  });
  return seen;
}

bool Observation::departs_from(MoveRules rules) const {
  if (!verdict(rules)) return false;
  return verdict(rules) == Verdict::legal ? is_refusal(answer) : answer == Answer::accepted;
}

Diagnosis Diagnosis::of(const Observations& observations, MoveRules rules, bool is_ko_given) {
  std::vector<Cause> candidates;
  for (const KoRule other : ko::all_ko_rules) {
    if (is_ko_given && other != rules.ko) candidates.push_back(other_ko_rule(rules, other));
  }
  candidates.push_back(suicide_as_ko(rules));
  if (has_superko(observations)) {
    std::ranges::move(plain_blind_spots(rules), std::back_inserter(candidates));
    for (const LimitedHistory& history : limited_histories)
      add_limited_histories(candidates, history, observations, rules);
  }

  Diagnosis diagnosis{rules};
  while (true) {
    std::vector<Fit> fits;
    fits.reserve(candidates.size());
    for (const Cause& cause : candidates) fits.push_back(fit_of(cause, diagnosis, observations));
    const auto best = std::ranges::max_element(fits, {}, &Fit::score);
    if (best == fits.end() || !best->is_good()) return diagnosis;

    Cause cause = candidates[best - fits.begin()];
    if (best->contradicted > 0) {
      cause.text +=
          fmt::format(" That fits {} answers, and not {}.", best->explained, best->contradicted);
    }
    std::erase_if(candidates, [&](const Cause& other) { return other.kind == cause.kind; });
    diagnosis.causes.push_back(std::move(cause));
  }
}

const Cause* Diagnosis::cause_of(const Observation& observation) const {
  if (!observation.departs_from(rules)) return nullptr;
  const auto found = std::ranges::find_if(
      causes, [&](const Cause& cause) { return cause.effect(observation) != Effect::none; });
  return found == causes.end() ? nullptr : &*found;
}

}  // namespace hoshi::detail::conform
