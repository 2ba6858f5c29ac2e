#include "dataset_common.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace hoshi::cli {

double read_validation(const Arguments& arguments) {
  const std::string given = arguments.get("--validation").value_or("0");
  const bool in_percent = given.ends_with('%');
  const auto number =
      detail::parse_number<double>(given.substr(0, given.size() - (in_percent ? 1 : 0)));
  const double share = number.value_or(-1) / (in_percent ? 100 : 1);
  if (!(share >= 0 && share <= 1)) {
    throw BadResult({fmt::format("invalid --validation {}: use 0 to 1, such as 0.05, or 5%",
                                 detail::quote(given))});
  }
  return share;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

Json summary_json(const DatasetSummary& summary) {
  Json json;
  json["games"] = summary.games;
  json["positions"] = summary.positions;
  json["shards"] = summary.shards;
  json["complete"] = summary.complete;
  return json;
}

void print_summary(const std::string& folder, const DatasetSummary& summary) {
  fmt::print("{}: {} of {} in {}{}\n", detail::printable(folder),
             counted(summary.positions, "position"), counted(summary.games, "game"),
             counted(summary.shards, "shard"), summary.complete ? "" : " so far; it is unfinished");
}

}  // namespace hoshi::cli
