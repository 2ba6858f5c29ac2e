#include "common/playout.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

namespace hoshi::common {
namespace {

void start_from(Record record, const OptionSource& source, PlayoutOptions& options) {
  refuse_setup_options(source, record.size);
  options.size = record.size;
  options.rules = record.rules.value_or(Rules());
  options.from = std::move(record);
}

nlohmann::ordered_json statistics_fields(const PlayoutStatistics& statistics) {
  return {{"games", statistics.games},
          {"black_win_rate", statistics.black_win_rate},
          {"interval", {statistics.interval_low, statistics.interval_high}},
          {"mean_score", statistics.mean_score},
          {"mean_moves", statistics.mean_moves},
          {"capped", statistics.capped}};
}

}  // namespace

PlayoutOptions read_playout_options(const OptionSource& source, std::optional<Record> from,
                                    std::optional<PolicyWeights> weights) {
  PlayoutOptions options{.weights = std::move(weights)};
  from ? start_from(std::move(*from), source, options) : read_game_setup(source, options);
  options.games = read_number(source, "games", 1).value_or(options.games);
  options.first_game = read_number(source, "first_game").value_or(options.first_game);
  options.seed = read_seed(source);
  options.threads = read_threads(source);
  options.backend = read_backend(source);
  options.verify = read(source, "verify", parse_verify).value_or(options.verify);
  options.policy = read(source, "policy", parse_playout_policy);
  options.stream = read_int(source, "stream", 1);
  options.ownership = source.flag("ownership");
  return *shard_of(options, read_shard(source));
}

std::string signature_text(const PlayoutReport& report) {
  return fmt::format("{:016x}", report.signature);
}

nlohmann::ordered_json report_fields(const PlayoutReport& report) {
  using Json = nlohmann::ordered_json;
  Json rows = Json::array();
  for (const HandicapStatistics& row : report.by_handicap) {
    Json& entry = rows.emplace_back(Json{{"handicap", row.handicap}, {"komi", row.komi.points()}});
    entry.update(statistics_fields(row));
    entry.update({{"median_lead", row.median_lead}, {"verified", row.verified}});
  }
  Json fields = statistics_fields(report);
  fields.update({{"backend", name(report.backend)},
                 {"threads", report.threads},
                 {"seconds", report.seconds},
                 {"verified", report.verified},
                 {"scores_checked", report.scores_checked},
                 {"mismatches", report.mismatches},
                 {"signature", signature_text(report)},
                 {"policy", name(report.policy)},
                 {"stream", report.stream},
                 {"weights", report.weights ? Json(*report.weights) : Json()},
                 {"by_handicap", rows}});
  return fields;
}

}  // namespace hoshi::common
