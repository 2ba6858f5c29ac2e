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

using detail::dataset::recovery_hint;
using detail::dataset::ShardState;
using Kind = DatasetProblem::Kind;

DatasetProblem manifest_problem(Kind kind, std::string message) {
  return {kind, std::string(detail::dataset::manifest_name), std::move(message)};
}

/// None if `on_progress` stops it.
std::vector<ShardState> inspect_shards(const std::string& folder,
                                       const detail::dataset::DatasetPlan& plan, int threads,
                                       const DatasetProgress& on_progress) {
  std::vector<ShardState> states(plan.shards());
  std::mutex mutex;
  std::uint64_t done = 0;
  std::atomic<bool> stopped = false;
  detail::os::run_jobs(threads, states.size(), [&](std::size_t shard) {
    if (stopped) return;
    states[shard] =
        detail::dataset::inspect_shard(folder, plan, shard, detail::dataset::Depth::content);
    const std::scoped_lock lock(mutex);
    if (on_progress && !stopped && !on_progress(++done, states.size())) stopped = true;
  });
  if (stopped) states.clear();
  return states;
}

void judge_shards(const std::vector<ShardState>& states, const detail::dataset::Manifest& manifest,
                  DatasetCheck& check) {
  const detail::dataset::DatasetPlan& plan = manifest.plan;
  std::vector<std::uint64_t> unwritten;
  for (std::uint64_t shard = 0; shard < states.size(); ++shard) {
    const ShardState& state = states[shard];
    const bool missing = state.kind == ShardState::Kind::missing;
    if (missing && !manifest.complete()) {
      unwritten.push_back(shard);
    } else if (state.kind != ShardState::Kind::sound) {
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

void find_strays(const detail::dataset::Listing& listing, const detail::dataset::DatasetPlan& plan,
                 DatasetCheck& check) {
  std::set<std::string> planned;
  for (std::uint64_t shard = 0; shard < plan.shards(); ++shard) planned.insert(plan.file_of(shard));
  for (const std::string& name : listing.shards) {
    if (planned.contains(name)) continue;
    check.problems.push_back({Kind::stray, name, "it is no part of this data set; move it away"});
  }
  for (const std::string& name : listing.drafts) {
    check.problems.push_back(
        {Kind::stray, name, "it is the draft of a run that was killed or is going on; remove it"});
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
  const Result<detail::dataset::Listing> listing = detail::dataset::list_folder(folder);
  if (!listing) return listing.error();
  const Result<std::optional<std::string>> text = detail::dataset::read_manifest_text(folder);
  if (!text) return text.error();

  DatasetCheck check;
  if (!*text) {
    if (listing->shards.empty()) return detail::dataset::no_manifest(folder);
    check.problems = {
        manifest_problem(Kind::missing, fmt::format("it is not there; {}", recovery_hint))};
    return check;
  }
  const Result<detail::dataset::Manifest> manifest = detail::dataset::parse_manifest(**text);
  if (!manifest) {
    const std::string& problem = manifest.error().message;
    if (detail::dataset::is_newer_manifest(**text)) {
      return Error{fmt::format("cannot use {}: {}",
                               detail::dataset::path_in(folder, detail::dataset::manifest_name),
                               problem)};
    }
    check.problems = {manifest_problem(
        Kind::damaged, fmt::format("{}; move it away and {}", problem, recovery_hint))};
    return check;
  }
  const std::vector<ShardState> states =
      inspect_shards(folder, manifest->plan, *count, on_progress);
  if (states.empty()) return Error{"the check was stopped"};
  judge_shards(states, *manifest, check);
  find_strays(*listing, manifest->plan, check);
  return check;
}

}  // namespace hoshi
