// Reads amounts of work as people type them: parse_count() and parse_share().
#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "core/text.hpp"
#include "hoshi/share.hpp"

namespace hoshi {
namespace detail {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The digits of `text`. Commas must stand between thousands, as "1,5" may mean one and a half.
std::optional<std::string> without_separators(std::string_view text) {
  const bool has_commas = text.find(',') != std::string_view::npos;
  std::string digits;
  for (const std::string_view group : split(text, has_commas ? ',' : '_')) {
    const bool fits = digits.empty() ? group.size() <= 3 && !group.starts_with('0')  //
                                     : group.size() == 3;
    if (!is_digits(group) || (has_commas && !fits)) return std::nullopt;
    digits += group;
  }
  return digits;
}

/// Removes the ending of "2m" or "2e6", and returns its power of ten.
std::size_t take_power(std::string_view& text) {
  if (text.empty()) return 0;
  if (const std::size_t unit = std::string_view("kmgt").find(text.back());
      unit != std::string_view::npos) {
    text.remove_suffix(1);
    return 3 * (unit + 1);
  }
  const std::size_t e = text.find('e');
  if (e == std::string_view::npos) return 0;
  const auto power = parse_number<std::uint8_t>(text.substr(e + 1));
  if (power) text = text.substr(0, e);
  return power.value_or(0);
}

}  // namespace

std::optional<std::uint64_t> parse_count(std::string_view text) {
  const std::string lower = ascii_lower(trim(text));
  std::string_view rest = lower;
  if (rest.starts_with('+')) rest.remove_prefix(1);
  const std::size_t power = take_power(rest);

  // Without a unit there is no fraction, as "2.000" may mean two thousand.
  const std::size_t dot = std::min(rest.find('.'), rest.size());
  const std::string_view fraction = rest.substr(std::min(dot + 1, rest.size()));
  if (dot < rest.size() && (!is_digits(fraction) || fraction.size() > power)) return std::nullopt;

  std::optional<std::string> digits = without_separators(rest.substr(0, dot));
  if (!digits) return std::nullopt;
  return parse_number<std::uint64_t>(digits->append(fraction).append(power - fraction.size(), '0'));
}

}  // namespace detail

Result<Share> parse_share(std::string_view text) {
  constexpr std::uint64_t max_jobs = 1'000'000;
  const std::vector<std::string_view> pieces = detail::split(text, '/');
  const auto index = detail::parse_count(pieces.front());
  const auto count = detail::parse_count(pieces.back());
  if (pieces.size() != 2 || !index || !count || *count == 0 || *count > max_jobs) {
    return Error{fmt::format("invalid shard {}: use I/N such as 0/8, with N from 1 to {}",
                             detail::quote(text), max_jobs)};
  }
  if (*index >= *count) {
    return Error{fmt::format("invalid shard {0}: shards count from 0, so use 0/{1} to {2}/{1}",
                             detail::quote(text), *count, *count - 1)};
  }
  return Share{*index, *count};
}

}  // namespace hoshi
