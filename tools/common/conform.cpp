#include "common/conform.hpp"

#include <initializer_list>
#include <nlohmann/json.hpp>

namespace hoshi::common {
namespace {

/// The name of an option's value, or null if that is not known.
template <class Enum>
nlohmann::ordered_json name_or_null(std::optional<Enum> value) {
  return value ? nlohmann::ordered_json(name(*value)) : nullptr;
}

nlohmann::ordered_json fault_json(const ConformFault& fault) {
  nlohmann::ordered_json json{{"kind", fault.kind},       {"check", name(fault.check)},
                              {"message", fault.message}, {"games", fault.games},
                              {"moves", fault.moves},     {"reproduced", nullptr},
                              {"sgf", fault.sgf},         {"gtp", fault.gtp}};
  json["cause"] = fault.cause.empty() ? nullptr : nlohmann::ordered_json(fault.cause);
  json["history"] = fault.history ? nlohmann::ordered_json(*fault.history) : nullptr;
  if (fault.reproduced) json["reproduced"] = *fault.reproduced;
  if (!fault.setup_sgf.empty()) json["setup_sgf"] = fault.setup_sgf;
  return json;
}

}  // namespace

ConformOptions read_conform_options(const OptionSource& source) {
  ConformOptions options;
  options.checks = read(source, "check", parse_conform_checks).value_or(options.checks);
  const Rules rules = read_rules(source);
  const bool has_set = source.has("rules");
  if (has_set || source.has("ko")) options.ko = rules.ko;
  if (has_set || source.has("suicide")) options.suicide = rules.suicide;
  if (has_set || source.flag("no_basic_ko")) options.basic_ko = !source.flag("no_basic_ko");
  if (has_set || source.flag("repetition_ends_game"))
    options.repetition_ends_game = source.flag("repetition_ends_game");
  if (has_set) options.scoring = ScoringRules::of(rules);
  options.placement = read(source, "placement", parse_placement);
  options.probe = read(source, "probe", parse_probe);
  options.size = read(source, "size", parse_size);
  options.games = read_number(source, "games", 1);
  if (options.games || source.has("seconds")) options.time = read_seconds(source, "seconds");
  options.timeout = read_seconds(source, "timeout").value_or(options.timeout);
  options.seed = read_seed(source);
  return options;
}

nlohmann::ordered_json conform_json(const ConformReport& report) {
  using Object = nlohmann::ordered_json;
  const auto& rules = report.rules;
  const ScoringRules& scoring = report.scoring;
  Object json{{"engine", report.engine},
              {"ko", rules ? Object(name(rules->ko)) : Object()},
              {"suicide", rules ? Object(name(rules->suicide)) : Object()},
              {"basic_ko", rules ? Object(rules->basic_ko) : Object()},
              {"repetition_ends_game", rules ? Object(report.repetition_ends_game) : Object()},
              {"also_fits", Object::array()},
              {"counting", scoring.counting
                               ? Object(scoring.counting == Counting::area ? "area" : "territory")
                               : Object()},
              {"tax", name_or_null(scoring.tax)},
              {"compensation", name_or_null(scoring.compensation)},
              {"button", scoring.button ? Object(*scoring.button) : Object()},
              {"placement", name_or_null(report.placement)},
              {"checks", Object::object()},
              {"untested", Object::object()},
              {"probe", name_or_null(report.probe)},
              {"probes", report.probes},
              {"games", report.games},
              {"fixed_games", report.fixed_games},
              {"sizes", Object::array()},
              {"longest_cycle", report.longest_cycle},
              {"longest_cycle_refused", report.longest_cycle_refused},
              {"interrupted", report.interrupted},
              {"notes", report.notes},
              {"faults", Object::array()}};
  for (const ConformReport::Legality other : report.also_fits) {
    json["also_fits"].push_back({{"ko", name(other.ko)}, {"suicide", name(other.suicide)}});
  }
  for (const auto& [check, games] : report.games_by_check)
    json["checks"][std::string(name(check))] = games;
  for (const auto& [check, reason] : report.untested)
    json["untested"][std::string(name(check))] = reason;
  for (const BoardSize size : report.sizes) json["sizes"].push_back(to_string(size));
  for (const ConformFault& fault : report.faults) json["faults"].push_back(fault_json(fault));
  return json;
}

}  // namespace hoshi::common
