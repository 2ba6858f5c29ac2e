#include "dataset/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/random.hpp"
#include "core/text.hpp"
#include "io/charset.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 3> format_names{"npz", "leela-zero", "katago"};

}  // namespace

std::string_view name(ShardFormat format) { return format_names[static_cast<std::size_t>(format)]; }

Result<ShardFormat> parse_shard_format(std::string_view text) {
  return detail::parse_name<ShardFormat>("format", format_names, text);
}

Layout default_layout(ShardFormat format) {
  constexpr std::array layouts{Layout::hoshi, Layout::leela_zero, Layout::katago};
  return layouts[static_cast<std::size_t>(format)];
}

namespace detail::dataset {
namespace {

std::uint64_t shards_for(std::uint64_t games, const DatasetPlan& plan) {
  return games / plan.games_per_shard + (games % plan.games_per_shard != 0 ? 1 : 0);
}

std::uint64_t training_games(const DatasetPlan& plan) { return plan.games - plan.validation_games; }

std::uint64_t training_shards(const DatasetPlan& plan) {
  return shards_for(training_games(plan), plan);
}

bool can_be_stored(const std::string& text) {
  return text.size() <= max_setting_bytes && io::is_utf8(text);
}

}  // namespace

BoardSize Encoding::frame() const {
  if (format != ShardFormat::katago) return size;
  return *BoardSize::square(std::max(size.columns(), size.rows()));
}

std::uint64_t DatasetPlan::shards() const {
  return training_shards(*this) + shards_for(validation_games, *this);
}

bool DatasetPlan::is_validation(std::uint64_t shard) const {
  return shard >= training_shards(*this);
}

std::string_view DatasetPlan::split_of(std::uint64_t shard) const {
  return is_validation(shard) ? "validation" : "train";
}

GameRange DatasetPlan::games_of(std::uint64_t shard) const {
  const bool held_out = is_validation(shard);
  const std::uint64_t first =
      held_out ? training_games(*this) + (shard - training_shards(*this)) * games_per_shard
               : shard * games_per_shard;
  return {first, std::min(games_per_shard, (held_out ? games : training_games(*this)) - first)};
}

std::string DatasetPlan::file_of(std::uint64_t shard) const {
  return fmt::format("{}-{:05}.{}", split_of(shard),
                     is_validation(shard) ? shard - training_shards(*this) : shard,
                     encoding.format == ShardFormat::leela_zero ? "gz" : "npz");
}

std::map<std::string, std::string> settings_of(const DatasetPlan& plan) {
  std::map<std::string, std::string> settings{
      {"shard_format", std::string(name(plan.encoding.format))},
      {"layout", std::string(name(plan.encoding.layout))},
      {"size", to_string(plan.encoding.size)},
      {"symmetries", plan.encoding.symmetries ? "true" : "false"},
      {"games", std::to_string(plan.games)},
      {"validation_games", std::to_string(plan.validation_games)},
      {"games_per_shard", std::to_string(plan.games_per_shard)}};
  for (const auto& [key, value] : plan.source) settings["source." + key] = value;
  return settings;
}

std::uint64_t fingerprint(const DatasetPlan& plan) {
  std::uint64_t hash = 0;
  for (const auto& [key, value] : settings_of(plan)) {
    hash = mix(mix(hash + key.size()) + value.size());
    for (const unsigned char byte : key + value) hash = mix(hash + byte);
  }
  return hash;
}

Result<void> validate(const DatasetPlan& plan) {
  const Encoding& encoding = plan.encoding;
  if (encoding.format == ShardFormat::katago) {
    if (encoding.layout != Layout::katago)
      return Error{"KataGo's files hold its own planes: leave out `layout`, or use npz"};
    if (encoding.symmetries)
      return Error{"KataGo's trainer turns the positions itself: leave out `symmetries`"};
    if (plan.validation_games > 0) {
      return Error{
          "KataGo's shuffle.py would mix the held-out games with the rest: leave out `validation`, "
          "and let it hold out files"};
    }
  }
  if (encoding.format == ShardFormat::leela_zero &&
      (encoding.layout != Layout::leela_zero || encoding.size != BoardSize())) {
    return Error{"Leela Zero chunks hold 19x19 games in the leela-zero layout only: use npz"};
  }
  if (plan.games == 0) return Error{"a data set needs at least one game"};
  if (plan.validation_games > plan.games) return Error{"more games are held out than there are"};
  if (plan.games_per_shard == 0 || plan.games_per_shard > max_games_per_shard) {
    return Error{fmt::format("a shard holds 1 to {} games", max_games_per_shard)};
  }
  if (plan.shards() > max_shards) {
    return Error{fmt::format("{} shards are more than the limit of {}: put more games in each",
                             plan.shards(), max_shards),
                 ErrorKind::limit_exceeded};
  }
  if (plan.source.size() > max_source_settings) {
    return Error{fmt::format("there are more than {} settings", max_source_settings)};
  }
  for (const auto& [key, value] : plan.source) {
    if (!can_be_stored(key) || !can_be_stored(value)) {
      return Error{fmt::format("the setting {} must be UTF-8 of at most {} bytes", quote(key),
                               max_setting_bytes)};
    }
  }
  return {};
}

}  // namespace detail::dataset
}  // namespace hoshi
