#include "dataset/dataset_writer.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "core/text.hpp"
#include "dataset/crc32.hpp"
#include "dataset/folder.hpp"
#include "dataset/shard_footer.hpp"
#include "os/files.hpp"

namespace hoshi {
namespace detail::dataset {
namespace {

Error cannot_write(const std::string& path, std::error_code error) {
  return {fmt::format("cannot write {}: {}; once that is put right, the same command goes on", path,
                      error.message()),
          ErrorKind::io};
}

/// Says how two plans differ, as in "layout is 'pgx' there and 'hoshi' here".
std::string differences(const DatasetPlan& there, const DatasetPlan& here) {
  std::map<std::string, std::pair<std::string, std::string>> values;
  for (const auto& [key, value] : settings_of(there)) values[key].first = value;
  for (const auto& [key, value] : settings_of(here)) values[key].second = value;
  constexpr int most = 4;
  int count = 0;
  std::string text;
  for (const auto& [key, pair] : values) {
    if (pair.first == pair.second || ++count > most) continue;
    text += fmt::format("{}{} is {} there and {} here", count > 1 ? "; " : "", printable(key),
                        quote(pair.first), quote(pair.second));
  }
  return count > most ? text + "; and more" : text;
}

/// Shards of this very plan may be there: another job's, or those of a manifest that was lost.
Result<void> require_no_other_data(const std::string& folder, const DatasetPlan& plan) {
  const Result<Listing> listing = list_folder(folder);
  if (!listing) return listing.error();
  for (const std::string& name : listing->shards) {
    const auto found = read_footer(path_in(folder, name), plan.encoding.format);
    if (!found || !*found || (*found)->footer.plan != fingerprint(plan)) {
      return Error{
          fmt::format("{} holds other data, such as {}: use another folder", folder, quote(name))};
    }
  }
  return {};
}

/// Of several runs that begin at once, one writes the manifest and the others read it.
Result<std::optional<Manifest>> begin_dataset(const std::string& folder, const Manifest& fresh) {
  if (const auto alone = require_no_other_data(folder, fresh.plan); !alone) return alone.error();
  const std::string path = path_in(folder, manifest_name);
  const std::error_code error = os::write_atomically(path, to_json(fresh), {.durable = true});
  if (error == std::errc::file_exists) return load_manifest(folder);
  if (error) return cannot_write(path, error);
  return std::optional(fresh);
}

/// Whether an export stopped at a damaged file, and `plan` differs from its own only in the games.
bool is_superseded(const Manifest& stopped, DatasetPlan plan) {
  if (!stopped.has_damaged_source || stopped.plan == plan) return false;
  plan.games = stopped.plan.games;
  plan.validation_games = stopped.plan.validation_games;
  const auto records = stopped.plan.source.find("records");
  if (records != stopped.plan.source.end()) plan.source["records"] = records->second;
  return plan == stopped.plan;
}

/// Every shard names its plan, so those of the stopped export cannot be kept.
Result<std::optional<Manifest>> begin_again(const std::string& folder, const Manifest& stopped,
                                            const Manifest& fresh) {
  for (std::uint64_t shard = 0; shard < stopped.plan.shards(); ++shard) {
    if (inspect_shard(folder, stopped.plan, shard, Depth::footer).kind == ShardState::Kind::valid)
      unlink(path_in(folder, stopped.plan.file_of(shard)).c_str());
  }
  const std::string path = path_in(folder, manifest_name);
  if (const auto error =
          os::write_atomically(path, to_json(fresh), {.replace = true, .durable = true}))
    return cannot_write(path, error);
  return std::optional(fresh);
}

}  // namespace

DatasetWriter::DatasetWriter(std::string folder, DatasetPlan plan, int version)
    : folder_(std::move(folder)), plan_(std::move(plan)), version_(version) {}

Result<DatasetWriter> DatasetWriter::open(const std::string& folder, const DatasetPlan& plan,
                                          bool has_damaged_source) {
  if (const auto valid = validate(plan); !valid) return valid.error();
  if (folder.empty()) return Error{"name a folder for the data set"};
  if (const auto made = os::make_folder(folder); !made) return made.error();
  Result<std::optional<Manifest>> found = load_manifest(folder);
  const Manifest fresh{.plan = plan, .has_damaged_source = has_damaged_source};
  if (found && !*found) found = begin_dataset(folder, fresh);
  if (found && *found && is_superseded(**found, plan)) found = begin_again(folder, **found, fresh);
  if (!found) return found.error();
  const Manifest manifest = std::move(*found).value_or(fresh);
  if (manifest.plan != plan) {
    return Error{fmt::format("{} holds a data set with other settings ({}): use another folder",
                             folder, differences(manifest.plan, plan))};
  }
  // The first shard may take an hour to make, so do not wait for it to find out.
  if (!manifest.complete() && access(folder.c_str(), W_OK) != 0) {
    return cannot_write(folder, {errno, std::generic_category()});
  }
  return DatasetWriter(folder, plan, manifest.version);
}

Result<bool> DatasetWriter::has(std::uint64_t shard) const {
  using enum ShardState::Kind;
  const ShardState state = inspect_shard(folder_, plan_, shard, Depth::content);
  if (state.kind == valid) return true;
  if (state.kind == missing || state.kind == damaged) return false;
  return Error{fmt::format("{}: {}", path_in(folder_, plan_.file_of(shard)), state.problem),
               ErrorKind::io};
}

Result<void> DatasetWriter::write(std::uint64_t shard, std::span<const EncodedGame> games) const {
  const Result<std::string> bytes = shard_bytes(plan_, shard, games, version_);
  if (!bytes) return bytes.error();
  return write_shard_file(shard, *bytes);
}

Result<void> DatasetWriter::store(std::uint64_t shard, std::string_view bytes) const {
  const std::optional<ShardFileInfo> file = parse_footer(bytes, plan_.encoding.format);
  if (!file || file->footer.plan != fingerprint(plan_) || file->footer.shard != shard ||
      file->crc != checksum(bytes)) {
    return Error{fmt::format("the bytes for shard {} are damaged, or were made with other settings "
                             "or another version of hoshi",
                             shard),
                 ErrorKind::malformed_input};
  }
  return write_shard_file(shard, bytes);
}

Result<void> DatasetWriter::write_shard_file(std::uint64_t shard, std::string_view bytes) const {
  const std::string path = path_in(folder_, plan_.file_of(shard));
  std::error_code error = os::write_atomically(path, bytes, {.durable = true});
  if (error == std::errc::file_exists) {
    const Result<bool> valid = has(shard);
    if (!valid) return valid.error();
    error = *valid ? std::error_code()
                   : os::write_atomically(path, bytes, {.replace = true, .durable = true});
  }
  if (error) return cannot_write(path, error);
  return {};
}

Result<DatasetSummary> DatasetWriter::finish() const {
  DatasetSummary summary;
  Manifest manifest{plan_, {}, version_};
  for (std::uint64_t shard = 0; shard < plan_.shards(); ++shard) {
    const ShardState state = inspect_shard(folder_, plan_, shard, Depth::footer);
    if (state.kind != ShardState::Kind::valid) continue;
    count_shard(summary, plan_, shard, state.entry);
    manifest.shards.push_back(state.entry);
  }
  summary.complete = summary.shards == plan_.shards();
  if (!summary.complete) return summary;

  if (const auto found = load_manifest(folder_); !found || *found != manifest) {
    const std::string path = path_in(folder_, manifest_name);
    const auto error =
        os::write_atomically(path, to_json(manifest), {.replace = true, .durable = true});
    if (error) return cannot_write(path, error);
  }
  const Result<Listing> listing = list_folder(folder_);
  if (!listing) return listing.error();
  for (const std::string& temp_file : listing->temp_files)
    unlink(path_in(folder_, temp_file).c_str());
  return summary;
}

}  // namespace detail::dataset

Result<DatasetSummary> finish_dataset(const std::string& folder) {
  const Result<detail::dataset::Manifest> manifest = detail::dataset::require_manifest(folder);
  if (!manifest) return manifest.error();
  const Result<DatasetCheck> check = check_dataset(folder);
  if (!check) return check.error();
  for (const auto& [kind, file, message] : check->problems) {
    if (kind != DatasetProblem::Kind::damaged) continue;
    return Error{fmt::format("{} is damaged: {}", detail::dataset::path_in(folder, file), message),
                 ErrorKind::damaged};
  }
  const auto writer = detail::dataset::DatasetWriter::open(folder, manifest->plan);
  if (!writer) return writer.error();
  return writer->finish();
}

}  // namespace hoshi
