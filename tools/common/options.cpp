#include "common/options.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"

namespace hoshi::common {

BadResult invalid_value(const OptionSource& source, const std::string& name,
                        std::string_view valid) {
  return BadResult({fmt::format("invalid {} {}: use {}", source.spelling(name),
                                detail::quote(source.text(name).value_or("")), valid)});
}

std::optional<std::uint64_t> read_number(const OptionSource& source, const std::string& name,
                                         std::uint64_t least, std::uint64_t most) {
  const std::optional<std::string> text = source.text(name);
  if (!text) return std::nullopt;
  const auto number = detail::parse_count(*text);
  if (number && *number >= least && *number <= most) return number;
  throw invalid_value(source, name, fmt::format("a whole number from {} to {}", least, most));
}

std::optional<int> read_int(const OptionSource& source, const std::string& name, int least,
                            int most) {
  return read_number(source, name, least, most);
}

std::optional<double> read_real(const OptionSource& source, const std::string& name) {
  const std::optional<std::string> text = source.text(name);
  if (!text) return std::nullopt;
  const auto number = detail::parse_number<double>(*text);
  if (number && std::isfinite(*number)) return number;
  throw invalid_value(source, name, "a number");
}

std::optional<double> read_fraction(const OptionSource& source, const std::string& name) {
  std::optional<std::string> text = source.text(name);
  if (!text) return std::nullopt;
  const bool in_percent = text->ends_with('%');
  if (in_percent) text->pop_back();
  const double fraction = detail::parse_number<double>(*text).value_or(-1) / (in_percent ? 100 : 1);
  if (fraction >= 0 && fraction <= 1) return fraction;
  throw invalid_value(source, name, "0 to 1, such as 0.05, or 5%");
}

std::optional<std::chrono::duration<double>> read_seconds(const OptionSource& source,
                                                          const std::string& name) {
  const std::optional<std::string> text = source.text(name);
  if (!text) return std::nullopt;
  const double seconds = detail::parse_number<double>(*text).value_or(0);
  if (seconds > 0 && seconds <= 1e6) return std::chrono::duration<double>(seconds);
  throw invalid_value(source, name, "seconds above 0 and up to 1000000");
}

Result<PointSet> parse_points(std::string_view text, BoardSize size) {
  PointSet points;
  for (const std::string_view piece : detail::split(text, ',')) {
    const Result<Point> point = parse_point(piece, size);
    if (!point) return point.error();
    if (points.contains(*point)) {
      return Error{fmt::format("{} is named twice: name distinct points", to_string(*point, size))};
    }
    points.insert(*point);
  }
  return points;
}

std::optional<PointSet> read_points(const OptionSource& source, const std::string& name,
                                    BoardSize size) {
  if (auto listed = source.point_list(name, size)) return listed;
  const std::optional<std::string> text = source.text(name);
  return text ? std::optional(*parse_points(*text, size)) : std::nullopt;
}

BoardSize read_size(const OptionSource& source) {
  return read(source, "size", parse_size).value_or(BoardSize());
}

RecordOverrides read_overrides(const OptionSource& source) {
  return {read(source, "rules", parse_rule_set), read(source, "ko", parse_ko_rule),
          read(source, "suicide", parse_suicide_rule), read(source, "komi", parse_komi)};
}

Rules read_rules(const OptionSource& source) {
  return read_overrides(source).rules_over(std::nullopt);
}

Placement read_placement(const OptionSource& source) {
  return read(source, "placement", parse_placement).value_or(Placement::gtp);
}

std::optional<PointSet> read_named_stones(const OptionSource& source, BoardSize size) {
  if (source.has("stones") && source.has("placement") &&
      read_placement(source) != Placement::free) {
    throw BadResult({fmt::format("{0} is free placement: use {1} free, or leave out {1}",
                                 source.spelling("stones"), source.spelling("placement"))});
  }
  return read_points(source, "stones", size);
}

HandicapRange read_handicaps(const OptionSource& source, const PointSet& named_stones) {
  const std::optional<HandicapRange> range = read(source, "handicap", parse_handicaps);
  const int count = named_stones.size();
  if (range && count > 0 && (range->first != count || range->last != count)) {
    throw BadResult({fmt::format("{0} names {1} points: use {2} {1}, or leave out {2}",
                                 source.spelling("stones"), count, source.spelling("handicap"))});
  }
  return range.value_or(HandicapRange());
}

void refuse_setup_options(const OptionSource& source, BoardSize record_size) {
  for (const char* const name : {"handicap", "placement", "stones"}) {
    if (source.has(name)) {
      throw BadResult({fmt::format("the record to start from sets the handicap: leave out {}",
                                   source.spelling(name))});
    }
  }
  if (source.has("size") && read_size(source) != record_size) {
    throw BadResult({fmt::format("the record to start from is on a {} board: leave out {}",
                                 to_string(record_size), source.spelling("size"))});
  }
}

Network read_network(const OptionSource& source) {
  if (std::optional<Network> given = source.network("network")) return *std::move(given);
  const std::optional<std::string> path = source.text("network");
  return path ? *Network::load(*path) : Network();
}

void read_search(const OptionSource& source, SearchPlayer& player) {
  player.evaluator = read_network(source);
  if (const auto playouts = read_int(source, "playouts", 1, SearchOptions::max_playouts))
    player.search = gumbel_options(*playouts);
}

KoCaseOptions read_ko_case_options(const OptionSource& source) {
  KoCaseOptions options{.seed = read_seed(source), .threads = read_threads(source)};
  options.count = read_int(source, "count", 1, KoCaseOptions::max_count).value_or(options.count);
  if (const auto sizes = source.text("size")) {
    for (const std::string_view size : detail::split(*sizes, ','))
      options.sizes.push_back(*parse_size(size));
  }
  options.kinds = read(source, "kind", parse_ko_kinds).value_or(options.kinds);
  options.min_cycle = read_int(source, "min_cycle", 0, KoCaseOptions::max_min_cycle).value_or(0);
  return options;
}

Backend read_backend(const OptionSource& source) {
  return read(source, "backend", parse_backend).value_or(Backend::automatic);
}

std::uint64_t read_seed(const OptionSource& source) {
  return read_number(source, "seed").value_or(1);
}

Share read_shard(const OptionSource& source) {
  return read(source, "shard", parse_share).value_or(Share());
}

int read_threads(const OptionSource& source) {
  return read_int(source, "threads", 1, max_threads).value_or(0);
}

}  // namespace hoshi::common
