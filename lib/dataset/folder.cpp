#include "dataset/folder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "dataset/shard_footer.hpp"
#include "os/files.hpp"

namespace hoshi::detail::dataset {
namespace {

namespace fs = std::filesystem;

bool is_absent(const std::string& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored).type() == fs::file_type::not_found;
}

}  // namespace

std::string path_in(const std::string& folder, std::string_view name) {
  return fs::path(folder) / name;
}

Result<std::optional<std::string>> read_manifest_text(const std::string& folder) {
  const std::string path = path_in(folder, manifest_name);
  if (is_absent(path)) return std::optional<std::string>();
  Result<std::string> text = os::read_part(path, 0, max_manifest_bytes + 1);
  if (!text) return Error{fmt::format("cannot read {}: {}", path, text.error().message)};
  return std::optional(std::move(*text));
}

Result<std::optional<Manifest>> load_manifest(const std::string& folder) {
  const Result<std::optional<std::string>> text = read_manifest_text(folder);
  if (!text) return text.error();
  if (!*text) return std::optional<Manifest>();
  Result<Manifest> manifest = parse_manifest(**text);
  if (!manifest) {
    return Error{
        fmt::format("cannot use {}: {}{}", path_in(folder, manifest_name), manifest.error().message,
                    is_newer_manifest(**text) ? "" : "; move it away, or use another folder")};
  }
  return std::optional(std::move(*manifest));
}

Error no_manifest(const std::string& folder) {
  return {fmt::format(
      "{} holds no data set, as it has no {}: name a folder that selfplay or export wrote", folder,
      manifest_name)};
}

Result<Manifest> require_manifest(const std::string& folder) {
  Result<std::optional<Manifest>> found = load_manifest(folder);
  if (!found) return found.error();
  if (!*found) return no_manifest(folder);
  return std::move(**found);
}

Result<Listing> list_folder(const std::string& folder) {
  Listing listing;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (os::is_temp_file(name)) listing.drafts.push_back(name);
    if (!name.starts_with('.') && (name.ends_with(".npz") || name.ends_with(".gz"))) {
      listing.shards.push_back(name);
    }
  }
  if (error) return Error{fmt::format("cannot read the folder {}: {}", folder, error.message())};
  std::sort(listing.shards.begin(), listing.shards.end());
  std::sort(listing.drafts.begin(), listing.drafts.end());
  return listing;
}

ShardState inspect_shard(const std::string& folder, const DatasetPlan& plan, std::uint64_t shard,
                         Depth depth) {
  using enum ShardState::Kind;
  const auto fault = [](ShardState::Kind kind, std::string_view problem) {
    const char* const first = kind == missing || kind == damaged ? "" : "move it away and ";
    return ShardState{kind, {}, fmt::format("{}; {}{}", problem, first, recovery_hint)};
  };
  const auto failure = [](const Error& error) {
    return ShardState{unreadable, {}, "it cannot be read: " + error.message};
  };

  const std::string path = path_in(folder, plan.file_of(shard));
  if (is_absent(path)) return fault(missing, "it is not there");
  const Result<std::optional<SealedFile>> found = read_seal(path, plan.encoding.format);
  if (!found) return failure(found.error());
  if (!*found) return fault(unsealed, "it is cut short, damaged at its end, or no shard at all");
  const SealedFile& file = **found;
  if (file.seal.plan != fingerprint(plan)) return fault(foreign, "it was made with other settings");
  if (file.seal.shard != shard) return fault(foreign, "it is another shard under this name");
  if (depth == Depth::content) {
    const Result<std::uint32_t> crc = checksum_of_file(path);
    if (!crc) return failure(crc.error());
    if (*crc != file.crc) return fault(damaged, "its checksum is wrong");
  }
  return {sound, {file.seal.positions, file.bytes, file.crc}};
}

void count_shard(DatasetSummary& summary, const DatasetPlan& plan, std::uint64_t shard,
                 const ShardEntry& entry) {
  summary.games += plan.games_of(shard).count;
  summary.positions += entry.positions;
  ++summary.shards;
}

}  // namespace hoshi::detail::dataset
