#include "dataset/manifest.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/json.hpp"

namespace hoshi::detail::dataset {
namespace {

using Json = nlohmann::json;
using io::JsonField;

constexpr std::string_view format_name = "hoshi-dataset";
constexpr std::int64_t largest_shard = std::int64_t{1} << 40;  // So that sums cannot overflow.

[[noreturn]] void fail(std::string problem) {
  throw BadResult({std::move(problem), ErrorKind::malformed_input});
}

DatasetPlan read_plan(const JsonField& settings) {
  const auto side = [&](const char* key) {
    return static_cast<int>(settings[key].integer(1, max_side));
  };
  const auto count = [&](const char* key) {
    return static_cast<std::uint64_t>(settings[key].integer());
  };
  DatasetPlan plan{
      {*parse_shard_format(settings["shard_format"].text()),
       *parse_layout(settings["layout"].text()), *BoardSize::of(side("columns"), side("rows")),
       settings["symmetries"].boolean()},
      count("games"),
      count("validation_games"),
      count("games_per_shard")};
  const JsonField source = settings["source"];
  source.require(source.json().is_object(), "an object");
  for (const auto& item : source.json().items())
    plan.source[item.key()] = source[item.key()].text();
  validate(plan).value();
  return plan;
}

Json json_of(const Manifest& manifest) {
  const DatasetPlan& plan = manifest.plan;
  const Encoding& encoding = plan.encoding;
  Json json;
  json["format"] = format_name;
  json["version"] = manifest.version;
  json["complete"] = manifest.complete();
  if (manifest.has_damaged_source) json["damaged_source"] = true;

  Json& settings = json["settings"];
  settings["shard_format"] = name(encoding.format);
  settings["layout"] = name(encoding.layout);
  settings["columns"] = encoding.size.columns();
  settings["rows"] = encoding.size.rows();
  settings["shape"] = shape(encoding.layout, encoding.frame());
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
  const auto format = json.find("format");
  if (format == json.end() || *format != format_name) fail("it is not that of a hoshi data set");
  const JsonField root(json);
  const std::int64_t version = root["version"].integer(1);
  if (version > manifest_version) {
    throw BadResult(
        {fmt::format("it has version {}, and this hoshi reads up to {}: use a newer hoshi", version,
                     manifest_version),
         ErrorKind::unsupported});
  }
  Manifest manifest{read_plan(root["settings"]), {}, static_cast<int>(version)};
  manifest.has_damaged_source = json.contains("damaged_source") && root["damaged_source"].boolean();
  const std::vector<JsonField> shards = root["shards"].items();
  if (!shards.empty() && shards.size() != manifest.plan.shards()) {
    fail(fmt::format("it lists {} shards of {}", shards.size(), manifest.plan.shards()));
  }
  for (const JsonField& shard : shards) {
    manifest.shards.push_back(
        {static_cast<std::uint64_t>(shard["positions"].integer(0, largest_shard)),
         static_cast<std::uint64_t>(shard["bytes"].integer(0, largest_shard)),
         static_cast<std::uint32_t>(shard["crc32"].integer(0, 0xffff'ffff))});
  }
  require_fields(json, json_of(manifest), "");
  return manifest;
}

}  // namespace

std::string to_json(const Manifest& manifest) { return json_of(manifest).dump(2) + '\n'; }

Result<Manifest> parse_manifest(std::string_view text) {
  try {
    return read_manifest(*io::parse_json(text));
  } catch (const BadResult& failure) {
    const bool is_bad_value = failure.kind() == ErrorKind::invalid_argument;
    return Error{failure.what(), is_bad_value ? ErrorKind::malformed_input : failure.kind()};
  }
}

}  // namespace hoshi::detail::dataset
