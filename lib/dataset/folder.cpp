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

Result<std::optional<Manifest>> read_manifest(const std::string& folder) {
  const std::string path = path_in(folder, manifest_name);
  if (is_absent(path)) return std::optional<Manifest>();
  // Opening a pipe would block.
  if (const auto probe = os::read_part(path, 0, 0); !probe) return probe.error();
  const Result<std::string> text = os::read_file(path, max_manifest_bytes);
  Result<Manifest> manifest = text ? parse_manifest(*text) : text.error();
  if (!manifest) return manifest.error();
  return std::optional(std::move(*manifest));
}

bool is_damage(const Error& error) {
  return error.kind == ErrorKind::malformed_input || error.kind == ErrorKind::limit_exceeded;
}

Error manifest_error(const std::string& folder, const Error& error) {
  return {fmt::format("cannot {} {}: {}{}", error.kind == ErrorKind::io ? "read" : "use",
                      path_in(folder, manifest_name), error.message,
                      is_damage(error) ? "; move it away, or use another folder" : ""),
          error.kind};
}

Result<std::optional<Manifest>> load_manifest(const std::string& folder) {
  Result<std::optional<Manifest>> manifest = read_manifest(folder);
  return manifest ? std::move(manifest) : manifest_error(folder, manifest.error());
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
    if (os::is_temp_file(name)) listing.temp_files.push_back(name);
    if (!name.starts_with('.') && (name.ends_with(".npz") || name.ends_with(".gz"))) {
      listing.shards.push_back(name);
    }
  }
  if (error)
    return Error{fmt::format("cannot read the folder {}: {}", folder, error.message()),
                 ErrorKind::io};
  std::sort(listing.shards.begin(), listing.shards.end());
  std::sort(listing.temp_files.begin(), listing.temp_files.end());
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
  const Result<std::optional<ShardFileInfo>> found = read_footer(path, plan.encoding.format);
  if (!found) return failure(found.error());
  if (!*found) return fault(no_footer, "it is cut short, damaged at its end, or no shard at all");
  const ShardFileInfo& file = **found;
  if (file.footer.plan != fingerprint(plan))
    return fault(foreign, "it was made with other settings");
  if (file.footer.shard != shard) return fault(foreign, "it is another shard under this name");
  if (depth == Depth::content) {
    const Result<std::uint32_t> crc = checksum_of_file(path);
    if (!crc) return failure(crc.error());
    if (*crc != file.crc) return fault(damaged, "its checksum is wrong");
  }
  return {valid, {file.footer.positions, file.bytes, file.crc}};
}

void count_shard(DatasetSummary& summary, const DatasetPlan& plan, std::uint64_t shard,
                 const ShardEntry& entry) {
  summary.games += plan.games_of(shard).count;
  summary.positions += entry.positions;
  ++summary.shards;
}

}  // namespace hoshi::detail::dataset
