// check_dataset(): compares every shard with its footer and with the manifest.
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <mutex>
#include <set>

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

/// None if `on_progress` stops it.
std::vector<ShardState> inspect_shards(const std::string& folder, const DatasetPlan& plan,
                                       int threads, const DatasetProgress& on_progress) {
  std::vector<ShardState> states(plan.shards());
  std::mutex mutex;
  std::uint64_t done = 0;
  std::atomic<bool> stopped = false;
  detail::os::run_jobs(threads, states.size(), [&](std::size_t shard) {
    if (stopped) return;
    states[shard] = inspect_shard(folder, plan, shard, Depth::content);
    const std::scoped_lock lock(mutex);
    if (on_progress && !stopped && !on_progress(++done, states.size())) stopped = true;
  });
  if (stopped) states.clear();
  return states;
}

void check_shards(const std::vector<ShardState>& states, const Manifest& manifest,
                  DatasetCheck& check) {
  const DatasetPlan& plan = manifest.plan;
  std::vector<std::uint64_t> unwritten;
  for (std::uint64_t shard = 0; shard < states.size(); ++shard) {
    const ShardState& state = states[shard];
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
                                   const DatasetProgress& on_progress) {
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
  const std::vector<ShardState> states =
      inspect_shards(folder, manifest->plan, *count, on_progress);
  if (states.empty()) return Error{"the check was stopped"};
  check_shards(states, *manifest, check);
  find_strays(*listing, manifest->plan, check);
  return check;
}

}  // namespace hoshi
