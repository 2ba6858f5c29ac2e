#include "options.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>

#include "core/text.hpp"
#include "hoshi/handicap.hpp"
#include "os/threads.hpp"

namespace hoshi::cli {

std::optional<std::uint64_t> read_number(const Arguments& arguments, const std::string& flag,
                                         std::uint64_t least, std::uint64_t most) {
  const std::optional<std::string> text = arguments.get(flag);
  if (!text) return std::nullopt;
  const auto number = detail::parse_count(*text);
  if (!number || *number < least || *number > most) {
    throw BadResult({fmt::format("invalid {} {}: use a whole number from {} to {}", flag,
                                 detail::quote(*text), least, most)});
  }
  return number;
}

std::optional<std::chrono::duration<double>> read_seconds(const Arguments& arguments,
                                                          const std::string& flag) {
  const std::optional<std::string> text = arguments.get(flag);
  if (!text) return std::nullopt;
  const double seconds = detail::parse_number<double>(*text).value_or(0);
  if (seconds > 0 && seconds <= 1e6) return std::chrono::duration<double>(seconds);
  throw BadResult({fmt::format("invalid {} {}: use seconds above 0 and up to 1000000", flag,
                               detail::quote(*text))});
}

BoardSize read_size(const Arguments& arguments) {
  return read(arguments, "--size", parse_size).value_or(BoardSize());
}

detail::io::RecordOverrides read_overrides(const Arguments& arguments) {
  return {read(arguments, "--rules", parse_rule_set), read(arguments, "--ko", parse_ko_rule),
          read(arguments, "--suicide", parse_suicide_rule), read(arguments, "--komi", parse_komi)};
}

Rules read_rules(const Arguments& arguments) {
  return read_overrides(arguments).rules_over(std::nullopt);
}

Backend read_backend(const Arguments& arguments) {
  return read(arguments, "--backend", parse_backend).value_or(Backend::automatic);
}

std::uint64_t read_seed(const Arguments& arguments) {
  return read_number(arguments, "--seed").value_or(1);
}

Share read_shard(const Arguments& arguments) {
  return read(arguments, "--shard", detail::parse_shard).value_or(Share());
}

int read_threads(const Arguments& arguments) {
  const auto threads = read_number(arguments, "--threads", 1, detail::os::max_threads);
  if (!threads) return 0;
  // The library leaves the limit of the whole process alone; this program owns the process.
  static const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *threads);
  return static_cast<int>(*threads);
}

std::optional<PointSet> read_named_stones(const Arguments& arguments, BoardSize size) {
  const std::optional<std::string> text = arguments.get("--stones");
  if (!text) return std::nullopt;
  if (read(arguments, "--placement", parse_placement).value_or(Placement::free) !=
      Placement::free) {
    throw BadResult({"--stones is free placement: use --placement free, or leave it out"});
  }
  return *parse_points(*text, size);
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

}  // namespace hoshi::cli
