// check_dataset(): compares every shard with its footer and with the manifest.
#include <fmt/format.h>

#include <array>
#include <optional>
#include <set>

#include "core/progress.hpp"
#include "dataset/folder.hpp"
#include "hoshi/dataset.hpp"
#include "os/threads.hpp"

namespace hoshi {
namespace {

using namespace detail::dataset;
using Kind = DatasetProblem::Kind;

DatasetProblem manifest_problem(Kind kind, std::string message) {
  return {kind, std::string(manifest_name), std::move(message)};
}

/// A shard has no state if the check was stopped before it was read.
void check_shards(const std::vector<std::optional<ShardState>>& states, const Manifest& manifest,
                  DatasetCheck& check) {
  const DatasetPlan& plan = manifest.plan;
  std::vector<std::uint64_t> unwritten;
  for (std::uint64_t shard = 0; shard < states.size(); ++shard) {
    if (!states[shard]) continue;
    const ShardState& state = *states[shard];
    const bool missing = state.kind == ShardState::Kind::missing;
    if (missing && !manifest.complete()) {
      unwritten.push_back(shard);
    } else if (state.kind != ShardState::Kind::valid) {
      check.problems.push_back(
          {missing ? Kind::missing : Kind::damaged, plan.file_of(shard), state.problem});
    } else if (manifest.complete() && state.entry != manifest.shards[shard]) {
      check.problems.push_back(
          {Kind::damaged, plan.file_of(shard),
           fmt::format("it is not as the manifest lists it; move it away and {}", recovery_hint)});
    } else {
      count_shard(check.dataset, plan, shard, state.entry);
    }
  }

  if (check.dataset.interrupted) return;
  check.dataset.complete = manifest.complete() && check.problems.empty();
  if (manifest.complete()) return;
  check.problems.push_back(manifest_problem(
      Kind::unfinished,
      unwritten.empty()
          ? "every shard is there, but none is listed yet; run hoshi dataset finish"
          : fmt::format("{} of {} shards are not written, the first being {} (number {}); {}",
                        unwritten.size(), states.size(), plan.file_of(unwritten.front()),
                        unwritten.front(), recovery_hint)));
}

void find_strays(const Listing& listing, const DatasetPlan& plan, DatasetCheck& check) {
  std::set<std::string> planned;
  for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) planned.insert(plan.file_of(shard));
  for (const std::string& name : listing.shards) {
    if (planned.contains(name)) continue;
    check.problems.push_back({Kind::stray, name, "it is no part of this data set; move it away"});
  }
  for (const std::string& name : listing.temp_files) {
    check.problems.push_back(
        {Kind::stray, name,
         "it is a temporary file of a run that was killed or is going on; remove it"});
  }
}

}  // namespace

std::string_view name(DatasetProblem::Kind kind) {
  constexpr std::array<std::string_view, 4> names{"damaged", "missing", "stray", "unfinished"};
  return names[static_cast<std::size_t>(kind)];
}

Result<DatasetCheck> check_dataset(const std::string& folder, int threads,
                                   const ProgressCallback& on_progress) {
  const Result<int> count = detail::os::thread_count(threads);
  if (!count) return count.error();
  const Result<Listing> listing = list_folder(folder);
  if (!listing) return listing.error();
  const Result<std::optional<Manifest>> found = read_manifest(folder);
  DatasetCheck check;
  if (!found) {
    if (!is_damage(found.error())) return manifest_error(folder, found.error());
    check.problems = {manifest_problem(
        Kind::damaged,
        fmt::format("{}; move it away and {}", found.error().message, recovery_hint))};
    return check;
  }
  const std::optional<Manifest>& manifest = *found;
  if (!manifest) {
    if (listing->shards.empty()) return no_manifest(folder);
    check.problems = {
        manifest_problem(Kind::missing, fmt::format("it is not there; {}", recovery_hint))};
    return check;
  }
  std::vector<std::optional<ShardState>> states(manifest->plan.shards());
  detail::Progress progress(on_progress, states.size());
  detail::os::run_jobs(*count, states.size(), [&](std::size_t shard) {
    if (!progress.poll()) return;
    states[shard] = inspect_shard(folder, manifest->plan, shard, Depth::content);
    progress.add();
  });
  check.dataset.interrupted = progress.is_stopped();
  check_shards(states, *manifest, check);
  find_strays(*listing, manifest->plan, check);
  return check;
}

}  // namespace hoshi
