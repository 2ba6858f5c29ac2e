#include <fmt/format.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <utility>

#include "arrays.hpp"
#include "interruptible.hpp"
#include "opening.hpp"
#include "playout/partial_result_json.hpp"
#include "playout/runner.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

void read_start(const Keywords& keywords, PlayoutOptions& options) {
  for (const char* const name : {"size", "handicap", "placement", "stones"}) {
    if (keywords.has(name)) {
      throw BadResult({fmt::format("start sets the board and the handicap: leave out {}", name)});
    }
  }
  Record& record = options.from.emplace(read_record(keywords.get("start")));
  options.rules = settle_terms(record, keywords);
}

PlayoutOptions read_playout_options(const nb::kwargs& given) {
  const Keywords keywords(given);
  PlayoutOptions options;
  keywords.has("start") ? read_start(keywords, options) : read_opening(keywords, options);
  options.games = keywords.number("games", 1).value_or(options.games);
  options.first_game = keywords.number("first_game").value_or(options.first_game);
  options.seed = read_seed(keywords);
  options.threads = read_threads(keywords);
  options.backend = read_backend(keywords);
  options.verify = keywords.read("verify", parse_verify).value_or(options.verify);
  options.ownership = keywords.flag("ownership");
  return *detail::playout::shard_of(options,
                                    keywords.read("shard", detail::parse_shard).value_or(Share()));
}

detail::playout::PartialResult play(PlayoutOptions options) {
  return *interruptibly([&](const StopFlag& stop) {
    options.on_progress = [&](std::uint64_t) { return !stop; };
    return detail::playout::play(*detail::playout::PlayoutConfig::from(options));
  });
}

Fields statistics_fields(const PlayoutStatistics& statistics) {
  Fields fields;
  fields["games"] = statistics.games;
  fields["capped"] = statistics.capped;
  fields["black_win_rate"] = statistics.black_win_rate;
  fields["interval"] = nb::make_tuple(statistics.interval_low, statistics.interval_high);
  fields["mean_score"] = statistics.mean_score;
  fields["mean_moves"] = statistics.mean_moves;
  return fields;
}

Fields handicap_fields(const HandicapStatistics& row) {
  Fields fields = statistics_fields(row);
  fields["verified"] = row.verified;
  fields["handicap"] = row.handicap;
  fields["komi"] = row.komi.points();
  fields["fair_komi"] = row.fair_komi;
  return fields;
}

Fields report_fields(const detail::playout::PlayoutConfig& plan,
                     const detail::playout::PartialResult& part) {
  PlayoutReport report = detail::playout::report_of(plan, part);
  const BoardSize size = plan.options().size;
  Fields fields = statistics_fields(report);
  fields["verified"] = report.verified;
  fields["by_handicap"] = to_tuple(report.by_handicap, handicap_fields);
  fields["mismatches"] = report.mismatches;
  fields["signature"] = fmt::format("{:016x}", report.signature);
  fields["stream"] = playout_stream;
  fields["backend"] = name(report.backend);
  fields["threads"] = report.threads;
  fields["seconds"] = report.seconds;
  if (report.first_mismatch) fields["mismatch_sgf"] = to_str(report.first_mismatch->sgf);
  if (plan.options().ownership) {
    fields["ownership"] = to_array(std::move(report.ownership), shape(size.rows(), size.columns()));
  }
  return fields;
}

}  // namespace

void bind_playout(nb::module_& module) {
  module.def("playout", [](const nb::kwargs& given) {
    const PlayoutOptions options = read_playout_options(given);
    return report_fields(*detail::playout::PlayoutConfig::from(options), play(options));
  });
  module.def("count_playouts",
             [](const nb::kwargs& given) { return read_playout_options(given).games; });
  module.def("playout_part", [](const nb::kwargs& given) {
    const PlayoutOptions options = read_playout_options(given);
    return detail::playout::to_json(*detail::playout::PlayoutConfig::from(options), play(options));
  });
  module.def("merge_playouts", [](const std::vector<std::string>& texts, const nb::kwargs& given) {
    const detail::playout::PlayoutConfig plan =
        *detail::playout::PlayoutConfig::from(read_playout_options(given));
    std::vector<detail::playout::PartialResult> parts;
    parts.reserve(texts.size());
    for (const std::string& text : texts) parts.push_back(*detail::playout::parse_part(plan, text));
    return report_fields(plan, *detail::playout::merge(plan, std::move(parts)));
  });
}

}  // namespace hoshi::python
