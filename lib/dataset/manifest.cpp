#include "dataset/manifest.hpp"

#include <fmt/format.h>

#include <limits>
#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace hoshi::detail::dataset {
namespace {

using Json = nlohmann::json;
using Type = Json::value_t;

constexpr std::string_view format_name = "hoshi-dataset";
constexpr std::uint64_t largest_shard = std::uint64_t{1} << 40;  // So that sums cannot overflow.

[[noreturn]] void fail(std::string problem) { throw BadResult({std::move(problem)}); }

/// Bounds what the parser would build, before it does.
void require_modest(std::string_view text) {
  if (text.size() > max_manifest_bytes) {
    fail(fmt::format("it is larger than {} MiB", max_manifest_bytes >> 20));
  }
  int depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    in_string ^= c == '"';
    if (in_string) {
      at += c == '\\' ? 1 : 0;
    } else if (c == ']' || c == '}') {
      --depth;
    } else if ((c == '[' || c == '{') && ++depth > max_manifest_nesting) {
      fail(fmt::format("it is nested more than {} deep", max_manifest_nesting));
    } else if ((c == '[' || c == '{' || c == ',') && ++values > max_manifest_values) {
      fail(fmt::format("it has more than {} values", max_manifest_values));
    }
  }
}

const Json& field(const Json& object, const char* key, Type type) {
  const auto found = object.find(key);
  if (found == object.end() || found->type() != type) {
    fail(fmt::format("the field {} is missing or of the wrong type", quote(key)));
  }
  return *found;
}

const std::string& text_field(const Json& object, const char* key) {
  return field(object, key, Type::string).get_ref<const std::string&>();
}

std::uint64_t number_field(const Json& object, const char* key,
                           std::uint64_t most = std::numeric_limits<std::int64_t>::max()) {
  const auto number = field(object, key, Type::number_unsigned).get<std::uint64_t>();
  if (number > most) fail(fmt::format("the field {} is more than {}", quote(key), most));
  return number;
}

Json parse_any_version(std::string_view text) {
  require_modest(text);
  Json json;
  try {
    json = Json::parse(text);
  } catch (const Json::parse_error& error) {
    fail(fmt::format("it is not JSON from byte {} on", error.byte));
  } catch (const Json::out_of_range&) {
    fail("it has a number that is too large");
  }
  const auto format = json.find("format");
  if (format == json.end() || *format != format_name) fail("it is not that of a hoshi data set");
  return json;
}

DatasetPlan read_plan(const Json& settings) {
  const auto side = [&](const char* key) {
    return static_cast<int>(number_field(settings, key, max_side));
  };
  DatasetPlan plan{
      {*parse_shard_format(text_field(settings, "shard_format")),
       *parse_layout(text_field(settings, "layout")), *BoardSize::of(side("columns"), side("rows")),
       field(settings, "symmetries", Type::boolean).get<bool>()},
      number_field(settings, "games"),
      number_field(settings, "validation_games"),
      number_field(settings, "games_per_shard")};
  for (const auto& item : field(settings, "source", Type::object).items()) {
    if (!item.value().is_string()) {
      fail(fmt::format("the setting {} is no text", quote(item.key())));
    }
    plan.source[item.key()] = item.value().get<std::string>();
  }
  validate(plan).value();
  return plan;
}

Json json_of(const Manifest& manifest) {
  const DatasetPlan& plan = manifest.plan;
  const Encoding& encoding = plan.encoding;
  Json json;
  json["format"] = format_name;
  json["version"] = manifest_version;
  json["complete"] = manifest.complete();

  Json& settings = json["settings"];
  settings["shard_format"] = name(encoding.format);
  settings["layout"] = name(encoding.layout);
  settings["columns"] = encoding.size.columns();
  settings["rows"] = encoding.size.rows();
  settings["shape"] = shape(encoding.layout, encoding.size);
  settings["symmetries"] = encoding.symmetries;
  settings["games"] = plan.games;
  settings["validation_games"] = plan.validation_games;
  settings["games_per_shard"] = plan.games_per_shard;
  settings["source"] = plan.source;

  std::uint64_t positions = 0;
  Json& shards = json["shards"] = Json::array();
  for (std::uint64_t number = 0; number < manifest.shards.size(); ++number) {
    const ShardEntry& entry = manifest.shards[number];
    Json& shard = shards.emplace_back();
    shard["file"] = plan.file_of(number);
    shard["split"] = plan.split_of(number);
    shard["games"] = plan.games_of(number).count;
    shard["positions"] = entry.positions;
    shard["bytes"] = entry.bytes;
    shard["crc32"] = entry.crc;
    positions += entry.positions;
  }
  json["positions"] = positions;
  return json;
}

/// Other readers use fields that follow from the rest, such as file names, so those must be right.
void require_fields(const Json& found, const Json& expected, const std::string& key) {
  if (expected.is_object() && found.is_object()) {
    for (const auto& item : expected.items()) {
      const auto value = found.find(item.key());
      if (value == found.end()) fail(fmt::format("the field {} is missing", quote(item.key())));
      require_fields(*value, item.value(), item.key());
    }
  } else if (expected.is_array() && found.is_array() && expected.size() == found.size()) {
    for (std::size_t at = 0; at < found.size(); ++at) require_fields(found[at], expected[at], key);
  } else if (found != expected) {
    fail(fmt::format("the field {} does not agree with the others", quote(key)));
  }
}

Manifest read_manifest(const Json& json) {
  if (const std::uint64_t version = number_field(json, "version"); version > manifest_version) {
    fail(fmt::format("it has version {}, and this hoshi reads up to {}: use a newer hoshi", version,
                     manifest_version));
  }
  Manifest manifest{read_plan(field(json, "settings", Type::object))};
  const Json& shards = field(json, "shards", Type::array);
  if (!shards.empty() && shards.size() != manifest.plan.shards()) {
    fail(fmt::format("it lists {} shards of {}", shards.size(), manifest.plan.shards()));
  }
  for (const Json& shard : shards) {
    manifest.shards.push_back(
        {number_field(shard, "positions", largest_shard),
         number_field(shard, "bytes", largest_shard),
         static_cast<std::uint32_t>(number_field(shard, "crc32", 0xffff'ffff))});
  }
  require_fields(json, json_of(manifest), "");
  return manifest;
}

}  // namespace

std::string to_json(const Manifest& manifest) { return json_of(manifest).dump(2) + '\n'; }

Result<Manifest> parse_manifest(std::string_view text) {
  try {
    return read_manifest(parse_any_version(text));
  } catch (const BadResult& failure) {
    return Error{failure.what()};
  }
}

bool is_newer_manifest(std::string_view text) {
  try {
    return number_field(parse_any_version(text), "version") > manifest_version;
  } catch (const BadResult&) {
    return false;
  }
}

}  // namespace hoshi::detail::dataset
