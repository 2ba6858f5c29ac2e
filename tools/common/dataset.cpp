#include "common/dataset.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace hoshi::common {
namespace {

Result<bool> parse_estimate_dead(std::string_view text) {
  constexpr std::array<std::string_view, 2> names{"marked", "auto"};
  return detail::parse_name<bool>("source of dead stones", names, text);
}

std::vector<ResultKind> read_result_kinds(const OptionSource& source) {
  constexpr std::array<std::string_view, 5> names{"unknown", "counted", "resignation", "time",
                                                  "forfeit"};
  std::vector<ResultKind> kinds;
  if (const std::optional<std::string> list = source.text("result")) {
    for (const std::string_view word : detail::split(*list, ','))
      kinds.push_back(*detail::parse_name<ResultKind>("kind of result", names, word));
  }
  return kinds;
}

}  // namespace

ExportOptions read_export_options(const OptionSource& source) {
  const RecordOverrides overrides = read_overrides(source);
  const std::string labels = source.text("label_policy").value_or("tactical");
  const bool names_playouts = labels != "network" && labels != "none";
  const bool mix_sizes = source.text("size") == "all";
  return {.format = read(source, "format", parse_shard_format).value_or(ShardFormat::npz),
          .layout = read(source, "layout", parse_layout),
          .symmetries = source.flag("symmetries"),
          .validation = read_fraction(source, "validation").value_or(0),
          .seed = read_seed(source),
          .games_per_shard = read_number(source, "games_per_shard", 1),
          .charset = source.text("charset").value_or(""),
          .rules = overrides.set,
          .ko = overrides.ko,
          .suicide = overrides.suicide,
          .komi = overrides.komi,
          .size = mix_sizes ? std::nullopt : read(source, "size", parse_size),
          .mix_sizes = mix_sizes,
          .min_rank = source.text("min_rank").value_or(""),
          .max_rank = source.text("max_rank").value_or(""),
          .results = read_result_kinds(source),
          .drop_duplicates = source.flag("drop_duplicates"),
          .skip_damaged = source.flag("skip_damaged"),
          .estimate_dead = read(source, "dead", parse_estimate_dead).value_or(false),
          .network_labels = labels == "network" ? NetworkLabels::all
                            : labels == "none"  ? NetworkLabels::none
                                                : NetworkLabels::missing_ownership,
          .network = read_network(source),
          .label_playouts = read_int(source, "label_playouts").value_or(0),
          .label_policy = names_playouts ? *parse_playout_policy(labels) : PlayoutPolicy::tactical,
          .sources = source.text("sources").value_or(""),
          .share = read_shard(source),
          .threads = read_threads(source)};
}

nlohmann::ordered_json report_fields(const DatasetSummary& summary) {
  return {{"games", summary.games},
          {"positions", summary.positions},
          {"shards", summary.shards},
          {"complete", summary.complete}};
}

nlohmann::ordered_json report_fields(const ExportReport& report) {
  const Skipped& skipped = report.skipped;
  auto fields = report_fields(report.dataset);
  fields["skipped"] = skipped.total();
  fields["skipped_by_reason"] = {
      {"unreadable", skipped.unreadable}, {"illegal", skipped.illegal},
      {"other_size", skipped.other_size}, {"no_moves", skipped.no_moves},
      {"too_long", skipped.too_long},     {"no_winner", skipped.no_winner},
      {"other_rank", skipped.other_rank}, {"other_result", skipped.other_result},
      {"duplicate", skipped.duplicate},   {"undecodable", skipped.undecodable},
      {"damaged", skipped.damaged}};
  fields["known"] = {{"result", report.known.result},
                     {"score", report.known.score},
                     {"ownership", report.known.ownership}};
  return fields;
}

nlohmann::ordered_json report_fields(const DatasetCheck& check) {
  auto fields = report_fields(check.dataset);
  auto& problems = fields["problems"] = nlohmann::ordered_json::array();
  for (const auto& [kind, file, message] : check.problems) {
    problems.push_back({{"kind", name(kind)}, {"file", file}, {"message", message}});
  }
  return fields;
}

}  // namespace hoshi::common
