#include "conform/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"

namespace hoshi::detail::conform {
namespace {

constexpr std::size_t line_width = 96;

using Legality = ConformReport::Legality;

MoveRules move_rules(const std::optional<Legality>& rules) {
  return rules ? MoveRules{rules->ko, rules->suicide, rules->basic_ko} : MoveRules();
}

std::string rules_text(MoveRules rules) {
  return fmt::format("ko {}{}, suicide {}", name(rules.ko),
                     rules.basic_ko ? "" : " without basic ko", name(rules.suicide));
}

/// The nearest named rule set, so that a reader of the record judges it alike.
Rules record_rules(MoveRules rules) {
  using enum RuleSet;
  const auto similarity = [&](RuleSet set) {
    const Rules named = Rules::of(set);
    const bool bans_alike =
        (named.suicide == SuicideRule::forbidden) == (rules.suicide == SuicideRule::forbidden);
    return 4 * bans_alike + 2 * (named.ko == rules.ko) + (named.suicide == rules.suicide);
  };
  constexpr std::array sets{aga, chinese, japanese, new_zealand, tromp_taylor};
  return Rules::of(*std::ranges::max_element(sets, {}, similarity));
}

/// Names the earlier position that counts under the rule, which need not be the latest one.
std::string what_it_repeats(const JudgedCase& ko_case, KoRule rule) {
  const int latest = ko_case.classification.cycle_length;
  const int forbidden = ko_case.forbidden_cycle[static_cast<int>(rule)];
  const int length = forbidden > 0 && ko_case.verdict({rule, SuicideRule::any}) != Verdict::ko
                         ? forbidden
                         : latest;
  if (length == 0) return "";
  if (length == 1) return " It leaves the board as it is.";
  const auto move = std::ssize(ko_case.line.moves) - length;
  return fmt::format(
      " It restores the board {}, in a cycle of {} moves{}.",
      move == 0 ? "of the start" : fmt::format("after move {}", move), length,
      length == latest ? fmt::format(" ({})", name(ko_case.classification.kind)) : "");
}

/// The named rule set that counts most alike.
Rules record_rules(const ScoringRules& rules) {
  if (rules.counting == Counting::territory) return Rules::of(RuleSet::japanese);
  if (rules.compensation == Compensation::n) return Rules::of(RuleSet::chinese);
  return Rules::of(rules.compensation == Compensation::n_minus_one ? RuleSet::aga
                                                                   : RuleSet::tromp_taylor);
}

/// The words of `text` in lines that fit a terminal.
std::string wrapped(std::string_view text, std::string_view indent, char separator = ' ') {
  std::string lines;
  std::size_t column = 0;
  const std::vector<std::string_view> pieces = split(text, separator);
  for (const std::string_view& piece : pieces) {
    if (column > 0 && column + piece.size() > line_width) {
      lines += '\n';
      column = 0;
    }
    const bool keeps_separator = separator != ' ' && &piece != &pieces.back();
    const std::string word = fmt::format("{}{}{}", column == 0 ? indent : " ", piece,
                                         std::string(keeps_separator ? 1 : 0, separator));
    lines += word;
    column += word.size();
  }
  return lines + '\n';
}

/// The moves, or for an engine with words of its own the calls. Of a long game, only the last.
std::string moves_text(const Trial& example, const ConformOptions& options) {
  constexpr std::ptrdiff_t most_steps = 100;
  const MoveSequence& line = example.line;
  std::string text = fmt::format("On {}", to_string(line.size));
  std::vector<std::string> steps;
  if (options.spell) {
    for (const std::string& command : example.commands)
      steps.push_back(options.spell(command, line.size.columns()));
    std::erase(steps, "");
  } else {
    for (const Color color : {Color::black, Color::white}) {
      if (line.setup[color].empty()) continue;
      text +=
          fmt::format(", {} on {}", name(color), gtp::gtp_vertices(line.setup[color], line.size));
    }
    for (const Move& move : line.moves) steps.push_back(to_string(move, line.size));
  }
  if (std::ssize(steps) > most_steps) {
    steps.erase(steps.begin(), steps.end() - most_steps / 2);
    text += ", ending";
  }
  const char separator = options.spell ? ';' : ',';
  return wrapped(fmt::format("{}: {}", text, fmt::join(steps, std::string{separator, ' '})), "  ",
                 separator);
}

std::string diagram(const MoveSequence& line, bool is_final) {
  const Stones stones = ko::restarted(line, line.moves.size() - (is_final ? 0 : 1)).setup;
  std::string text = fmt::format("  {} {} (X is black):\n", is_final ? "After" : "Before",
                                 to_string(line.moves.back(), line.size));
  const std::string rows = to_text({line.size, stones});
  for (const char c : rows) text += text.back() == '\n' ? std::string("  ") + c : std::string(1, c);
  return text;
}

std::string refusals_text(const Session& session) {
  const ConformReport& report = session.report;
  if (report.longest_cycle_refused > 0) {
    return fmt::format("the longest that it refused had {}", report.longest_cycle_refused);
  }
  const bool retakes = std::ranges::count(session.faults, "accepts-ko", &Fault::kind) > 0;
  return retakes ? "it refused none, so it has no ko rule at all" : "it was seen to refuse none";
}

/// Writes the ko rule or the suicide rule, and says whether it was given or inferred.
template <class Rule>
std::string rule_row(std::string_view label, const Session& session, Rule Legality::*rule,
                     bool is_given) {
  const ConformReport& report = session.report;
  const Rule found = *report.rules.*rule;
  const bool is_settled =
      std::ranges::count(report.also_fits, found, rule) == std::ssize(report.also_fits);
  const bool fits = std::ranges::all_of(session.faults, [](const Fault& fault) {
    return is_always_fault(fault.example.answer) || !fault.cause.empty();
  });
  const char* const source = is_given     ? "given"
                             : !fits      ? "the nearest"
                             : is_settled ? "inferred"
                                          : "the strictest that fits";
  return fmt::format("{:<10}{} ({})\n", label, name(found), source);
}

/// Says in a sentence or two what the engine did, and what the rules say.
std::string explain(const Fault& fault, const ConformReport& report) {
  const Trial& example = fault.example;
  std::string text = example.detail + '.';
  text.front() = static_cast<char>(std::toupper(text.front()));
  if (example.answer == Answer::contradiction) text += " Its is_legal had allowed that move.";

  const std::optional<JudgedCase> ko_case = judge(example.line);
  if (ko_case && !is_always_fault(example.answer)) {
    const MoveRules rules = move_rules(report.rules);
    const Verdict verdict = ko_case->verdict(rules).value_or(Verdict::legal);
    text += fmt::format(
        " Under {}, move {} is {}.{}", rules_text(rules), example.line.moves.size(),
        verdict == Verdict::legal ? "legal" : fmt::format("illegal ({})", name(verdict)),
        what_it_repeats(*ko_case, rules.ko));
  }
  if (fault.is_reproduced == false) {
    text += " It did not do so after a new start: it depends on earlier games, or on chance.";
  }
  return text;
}

std::string fault_sgf(const Fault& fault, const ConformReport& report) {
  const MoveSequence& line = fault.example.line;
  const bool is_scored = fault.check == ConformCheck::scoring;
  const bool has_handicap = is_scored || fault.check == ConformCheck::handicap;
  return to_sgf(
      {.size = line.size,
       .rules = is_scored ? record_rules(report.scoring) : record_rules(move_rules(report.rules)),
       .komi = fault.example.komi,
       .handicap = has_handicap ? line.setup.black.size() : 0,
       .setup = line.setup,
       .to_move = line.to_move,
       .moves = line.moves,
       .comment = fmt::format("{}: {}", fault.kind, explain(fault, report))});
}

std::string fault_transcript(const Fault& fault, const ConformReport& report) {
  std::string text;
  for (const std::string& command : fault.example.commands)
    text += command + (command == "loadsgf" ? " setup.sgf\n" : "\n");
  return text + wrapped(explain(fault, report), "# ");
}

std::string fault_text(const Fault& fault, const Session& session) {
  std::string text =
      fmt::format("{}{} ({} game{})\n",
                  fault.check == ConformCheck::ko ? "" : fmt::format("{}: ", name(fault.check)),
                  fault.kind, fault.games, fault.games == 1 ? "" : "s");
  if (!fault.cause.empty()) text += wrapped("Cause: " + fault.cause, "  ");
  text += wrapped(explain(fault, session.report), "  ");
  const MoveSequence& line = fault.example.line;
  if (line.moves.empty()) return text;
  return text + moves_text(fault.example, session.options) +
         diagram(line, fault.check == ConformCheck::scoring);
}

std::string summary_text(const Session& session) {
  const ConformReport& report = session.report;
  std::string text =
      fmt::format("engine    {}\n", report.engine.empty() ? "no name" : report.engine);
  if (report.rules) {
    text += rule_row("ko", session, &Legality::ko, session.options.ko.has_value());
    text += rule_row("suicide", session, &Legality::suicide, session.options.suicide.has_value());
  }
  for (const Legality rules : report.also_fits) {
    text += fmt::format("or        {}: no answer told them apart\n", rules_text(move_rules(rules)));
  }
  if (report.rules && !report.rules->basic_ko)
    text += "basic ko  none: a ko may be retaken at once where superko allows it\n";
  if (report.repetition_ends_game)
    text += "superko   is no ban: such a repetition is played, and ends the game\n";
  if (const std::string scoring = scoring_text(report.scoring); !scoring.empty()) {
    text += wrapped(scoring, "          ").replace(0, 7, "scoring");
  }
  if (report.placement) text += fmt::format("handicap  {} placement\n", name(*report.placement));
  if (report.probe && report.games_by_check.contains(ConformCheck::ko)) {
    std::string sides;
    for (const BoardSize size : report.sizes) sides += ' ' + to_string(size);
    text += fmt::format("probes    {} by {}, in {} games on{}\n", report.probes,
                        name(*report.probe), report.games_by_check.at(ConformCheck::ko), sides);
    text += fmt::format("cycles    of up to {} moves; {}\n", report.longest_cycle,
                        refusals_text(session));
  }
  if (report.games_by_check.size() > report.games_by_check.count(ConformCheck::ko)) {
    std::string counts;
    for (const auto& [check, games] : report.games_by_check)
      counts += fmt::format("{}{} {}", counts.empty() ? "" : ", ", name(check), games);
    text += "games     " + counts + '\n';
  }
  for (const auto& [check, reason] : report.untested) {
    text +=
        wrapped(fmt::format("{}: {}", name(check), reason), "          ").replace(0, 8, "untested");
  }
  for (const std::string& note : report.notes) {
    text += wrapped(note, "          ").replace(0, 4, "note");
  }
  return text;
}

}  // namespace

std::string scoring_text(const ScoringRules& rules) {
  constexpr std::array compensations{"nothing for handicap stones",
                                     "N points for N handicap stones",
                                     "N-1 points for N handicap stones"};
  if (!rules.counting) return "";
  std::string text = rules.counting == Counting::area ? "area counting" : "territory counting";
  if (rules.tax == Tax::none) text += ", with the eyes in seki";
  if (rules.tax == Tax::seki) text += ", without the eyes in seki";
  if (rules.tax == Tax::all) text += ", less two points for each group";
  if (rules.compensation)
    text += fmt::format(", {}", compensations.at(static_cast<int>(*rules.compensation)));
  return rules.button == true ? text + ", half a point for the first pass" : text;
}

ConformReport written_report(const Session& session) {
  ConformReport report = session.report;
  report.summary = summary_text(session);
  for (const Fault& fault : session.faults) {
    const bool is_loaded = std::ranges::count(fault.example.commands, "loadsgf") > 0;
    report.faults.push_back({.check = fault.check,
                             .kind = fault.kind,
                             .message = explain(fault, report),
                             .cause = fault.cause,
                             .history = fault.history,
                             .games = fault.games,
                             .moves = fault.example.line.moves.size(),
                             .reproduced = fault.is_reproduced,
                             .text = fault_text(fault, session),
                             .sgf = fault_sgf(fault, report),
                             .gtp = fault_transcript(fault, report),
                             .setup_sgf = is_loaded ? setup_sgf(fault.example.line) : ""});
  }
  return report;
}

}  // namespace hoshi::detail::conform
