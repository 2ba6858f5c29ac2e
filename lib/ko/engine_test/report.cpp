#include "ko/engine_test/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/sgf.hpp"
#include "io/xml.hpp"

namespace hoshi::detail::ko {
namespace {

constexpr std::size_t line_width = 96;
constexpr std::string_view junit_head =
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"hoshi ko test: ";

std::string rules_text(MoveRules rules) {
  return fmt::format("ko {}, suicide {}", name(rules.ko), name(rules.suicide));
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

std::string what_it_repeats(const JudgedCase& ko_case) {
  const int length = ko_case.classification.cycle_length;
  if (length == 0) return "";
  if (length == 1) return " It leaves the board as it is.";
  const auto move = std::ssize(ko_case.line.moves) - length;
  return fmt::format(" It restores the board {}, in a cycle of {} moves ({}).",
                     move == 0 ? "of the start" : fmt::format("after move {}", move), length,
                     name(ko_case.classification.kind));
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

std::string moves_text(const board::MoveSequence& line) {
  std::string text = fmt::format("On {}", to_string(line.size));
  for (const Color color : {Color::black, Color::white}) {
    if (line.setup[color].empty()) continue;
    text += fmt::format(", {} on {}", name(color), io::gtp_vertices(line.setup[color], line.size));
  }
  for (const Move& move : line.moves) {
    text += (&move == &line.moves.front() ? ": " : ", ") + to_string(move, line.size);
  }
  return text;
}

std::string diagram(const board::MoveSequence& line) {
  const Stones stones = board::restarted(line, line.moves.size() - 1).setup;
  std::string text =
      fmt::format("  Before {} (X is black):\n", to_string(line.moves.back(), line.size));
  const std::string rows = to_text({line.size, stones});
  for (const char c : rows) text += text.back() == '\n' ? std::string("  ") + c : std::string(1, c);
  return text;
}

std::string refusals_text(const EngineTestReport& report) {
  if (report.longest_cycle_refused > 0) {
    return fmt::format("the longest that it refused had {}", report.longest_cycle_refused);
  }
  const bool retakes = std::ranges::count(report.faults, "accepts-ko", &EngineFault::kind) > 0;
  return retakes ? "it refused none, so it has no ko rule at all" : "it was seen to refuse none";
}

/// One of the two rules, and whether it was given or inferred.
template <class Rule>
std::string rule_row(std::string_view label, const EngineTestReport& report, Rule MoveRules::*rule,
                     bool is_given) {
  const Rule found = *report.rules.*rule;
  const bool is_settled =
      std::ranges::count(report.also_fits, found, rule) == std::ssize(report.also_fits);
  const bool fits = std::ranges::all_of(report.faults, [](const EngineFault& fault) {
    return is_protocol_fault(fault.example.answer);
  });
  const char* const source = is_given     ? "given"
                             : !fits      ? "the nearest"
                             : is_settled ? "inferred"
                                          : "the strictest that fits";
  return fmt::format("{:<10}{} ({})\n", label, name(found), source);
}

}  // namespace

std::string explain(const EngineFault& fault, const EngineTestReport& report) {
  const Outcome& example = fault.example;
  std::string text = example.detail + '.';
  if (text.starts_with("it ")) text.front() = 'I';
  if (example.answer == Answer::contradiction) text += " Its is_legal had allowed that move.";

  const std::optional<JudgedCase> ko_case = judge(example.line);
  if (ko_case && !is_protocol_fault(example.answer)) {
    const MoveRules rules = report.rules.value_or(MoveRules());
    const Verdict verdict = ko_case->verdict(rules).value_or(Verdict::legal);
    text += fmt::format(
        " Under {}, move {} is {}.{}", rules_text(rules), example.line.moves.size(),
        verdict == Verdict::legal ? "legal" : fmt::format("illegal ({})", name(verdict)),
        what_it_repeats(*ko_case));
  }
  if (fault.is_reproduced == false) {
    text += " A new process did not do so: it depends on earlier games, or on chance.";
  }
  return text;
}

std::string fault_sgf(const EngineFault& fault, const EngineTestReport& report) {
  const board::MoveSequence& line = fault.example.line;
  return to_sgf({.size = line.size,
                 .rules = record_rules(report.rules.value_or(MoveRules())),
                 .setup = line.setup,
                 .to_move = line.to_move,
                 .moves = line.moves,
                 .comment = fmt::format("{}: {}", fault.kind, explain(fault, report))});
}

bool needs_setup_file(const EngineFault& fault) {
  return std::ranges::count(fault.example.commands, "loadsgf") > 0;
}

std::string fault_transcript(const EngineFault& fault, const EngineTestReport& report,
                             std::string_view setup_path) {
  std::string text;
  for (const std::string& command : fault.example.commands) {
    text +=
        command == "loadsgf" ? fmt::format("loadsgf {}\n", printable(setup_path)) : command + '\n';
  }
  return text + wrapped(explain(fault, report), "# ");
}

std::string fault_text(const EngineFault& fault, const EngineTestReport& report) {
  std::string text =
      fmt::format("{} ({} game{})\n", fault.kind, fault.games, fault.games == 1 ? "" : "s");
  text += wrapped(explain(fault, report), "  ");
  const board::MoveSequence& line = fault.example.line;
  if (line.moves.empty()) return text;
  return text + wrapped(moves_text(line), "  ", ',') + diagram(line);
}

std::string summary_text(const EngineTestReport& report) {
  std::string text =
      fmt::format("engine    {}\n", report.engine.empty() ? "no name" : report.engine);
  if (report.rules) {
    text += rule_row("ko", report, &MoveRules::ko, report.is_ko_given);
    text += rule_row("suicide", report, &MoveRules::suicide, report.is_suicide_given);
  }
  for (const MoveRules rules : report.also_fits) {
    text += fmt::format("or        {}: no answer told them apart\n", rules_text(rules));
  }
  if (report.probe && report.games > 0) {
    std::string sides;
    for (const BoardSize size : report.sizes) sides += ' ' + to_string(size);
    text += fmt::format("probes    {} by {}, in {} games on{}\n", report.probes,
                        name(*report.probe), report.games, sides);
    text += fmt::format("cycles    of up to {} moves; {}\n", report.longest_cycle,
                        refusals_text(report));
  }
  for (const std::string& note : report.notes) {
    text += wrapped(note, "          ").replace(0, 4, "note");
  }
  return text;
}

bool is_junit_report(std::string_view head) { return head.starts_with(junit_head); }

std::string to_junit(const EngineTestReport& report) {
  const auto test_case = [](std::string_view name, std::string_view content) {
    return fmt::format("<testcase classname=\"hoshi.ko\" name=\"{}\">{}</testcase>\n", name,
                       content);
  };
  std::string cases = report.faults.empty() ? test_case("follows-the-rules", "") : "";
  for (const EngineFault& fault : report.faults) {
    const std::string body = fmt::format("{}\n{}\n{}", fault_text(fault, report),
                                         fault_sgf(fault, report), fault_transcript(fault, report));
    cases += test_case(fault.kind,
                       fmt::format("<failure type=\"{}\" message=\"{}\">{}</failure>", fault.kind,
                                   io::xml_text(explain(fault, report)), io::xml_text(body)));
  }
  return fmt::format(
      "{}{}\" tests=\"{}\" failures=\"{}\" errors=\"0\">\n"
      "{}<system-out>{}</system-out>\n</testsuite>\n</testsuites>\n",
      junit_head, io::xml_text(report.engine), std::max<std::size_t>(report.faults.size(), 1),
      report.faults.size(), cases, io::xml_text(summary_text(report)));
}

}  // namespace hoshi::detail::ko
