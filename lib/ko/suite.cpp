#include "ko/suite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "hoshi/sgf.hpp"
#include "ko/folder.hpp"

namespace hoshi::detail::ko {
namespace {

RuleSet decisive_rule_set(const JudgedCase& ko_case) {
  using enum RuleSet;
  for (const Verdict wanted : {Verdict::superko, Verdict::ko, Verdict::suicide, Verdict::legal}) {
    for (const RuleSet set : {chinese, aga, new_zealand, tromp_taylor, japanese}) {
      const Rules rules = Rules::of(set);
      if (ko_case.verdict({rules.ko, rules.suicide}) == wanted) return set;
    }
  }
  return chinese;
}

std::string sgf_name(std::span<const JudgedCase> cases, std::size_t index) {
  const JudgedCase& ko_case = cases[index];
  return fmt::format("{:04}-{}-{}.sgf", index + 1, to_string(ko_case.line.size),
                     name(ko_case.classification.kind));
}

std::string legality_table(std::span<const JudgedCase> cases) {
  std::string text = "file\tko\tsuicide\tverdict\twhat it tests\n";
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const std::string file = sgf_name(cases, index);
    const std::string description = describe(cases[index]);
    for (const MoveRules rules : all_move_rules) {
      if (const std::optional<Verdict> verdict = cases[index].verdict(rules)) {
        text += fmt::format("{}\t{}\t{}\t{}\t{}\n", file, name(rules.ko), name(rules.suicide),
                            name(*verdict), description);
      }
    }
  }
  return text;
}

std::string class_table(std::span<const JudgedCase> cases) {
  std::string text = "file\tsize\tkind\tmoves\tcycle\tpasses\tsuicides";
  for (const KoRule rule : all_ko_rules) text += fmt::format("\t{}", name(rule));
  text += '\n';
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const JudgedCase& ko_case = cases[index];
    const auto& [kind, cycle_length, passes, suicides] = ko_case.classification;
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}", sgf_name(cases, index),
                        to_string(ko_case.line.size), name(kind), ko_case.line.moves.size(),
                        cycle_length, passes, suicides);
    for (const KoRule rule : all_ko_rules) {
      const std::optional<Verdict> verdict = ko_case.verdict({rule, SuicideRule::any});
      text += fmt::format("\t{}", verdict ? name(*verdict) : "-");
    }
    text += '\n';
  }
  return text;
}

bool fits_gtp(const JudgedCase& ko_case) { return ko_case.line.size.is_square(); }

std::string regression_test(std::span<const JudgedCase> cases, MoveRules rules) {
  std::string text = fmt::format("# hoshi-ko-suite {}: ko {}, suicide {}\n", ko_suite_version,
                                 name(rules.ko), name(rules.suicide));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const MoveSequence& line = cases[index].line;
    const std::optional<Verdict> verdict = cases[index].verdict(rules);
    if (!verdict || !fits_gtp(cases[index])) continue;
    text += fmt::format("\n# {}\nboardsize {}\nclear_board\n", sgf_name(cases, index),
                        line.size.columns());
    for (const Move& move : std::span(line.moves).first(line.moves.size() - 1)) {
      text += fmt::format("play {}\n", to_string(move, line.size));
    }
    text += fmt::format("{} is_legal {}\n#? [{}]\n", index + 1,
                        to_string(line.moves.back(), line.size), verdict == Verdict::legal ? 1 : 0);
  }
  return text;
}

}  // namespace

std::string case_sgf(const JudgedCase& ko_case, std::string_view comment) {
  Record game;
  game.size = ko_case.line.size;
  game.rules = Rules::of(decisive_rule_set(ko_case));
  game.setup = ko_case.line.setup;
  game.to_move = ko_case.line.to_move;
  game.moves = ko_case.line.moves;
  game.comment = comment;
  return to_sgf(game);
}

Result<void> write_suite(std::span<const JudgedCase> cases, const std::string& folder,
                         const KoSuiteRun& run) {
  std::vector<PlannedFile> files;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const JudgedCase& ko_case = cases[index];
    files.push_back({sgf_name(cases, index), [&] { return case_sgf(ko_case, describe(ko_case)); }});
  }
  if (std::ranges::any_of(cases, fits_gtp)) {
    for (const MoveRules rules : all_move_rules) {
      files.push_back({fmt::format("ko-{}.suicide-{}.tst", name(rules.ko), name(rules.suicide)),
                       [=] { return regression_test(cases, rules); }});
    }
  }
  files.push_back({"FORMAT", [] { return fmt::format("hoshi-ko-suite {}\n", ko_suite_version); }});
  files.push_back({"cases.tsv", [&] { return class_table(cases); }});
  // Last, so that it names no file that is missing.
  files.push_back({"legality.tsv", [&] { return legality_table(cases); }});
  return fill_folder(folder, files, run);
}

}  // namespace hoshi::detail::ko
