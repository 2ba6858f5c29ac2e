#include "ko/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/progress.hpp"
#include "core/random.hpp"
#include "ko/search.hpp"
#include "ko/shrink.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::ko {
namespace {

// The search runs in rounds of a fixed number of jobs, each a function of the seed and its number,
// and takes their cases in order. So threads change nothing.
constexpr int jobs_per_round = 16;
constexpr int walks_per_job = 48;
constexpr int ko_walks_per_job = 6;
/// The search gives up after this many rounds in a row without a new case.
constexpr int max_idle_rounds = 16;
/// Even with enough cases it goes on for this many rounds, while some kind has none.
constexpr int rounds_for_rare_kinds = 8;

/// What a suite should vary: the size, the kind, the length, which ko rules forbid the move,
/// whether the cycle has passes, and whether the suicide rule alone can bar the last move.
using Traits = std::array<int, 6>;

/// The ko rules that bar the last move, as bits. Cases that some rule cannot judge all get -1, as
/// they test fewer rules and must not fill a suite with their many variants.
int forbidding_rules(const JudgedCase& ko_case) {
  int mask = 0;
  for (const KoRule rule : all_ko_rules) {
    const std::optional<Verdict> verdict = ko_case.verdict({rule, SuicideRule::any});
    if (!verdict) return -1;
    mask = 2 * mask + (verdict == Verdict::legal ? 0 : 1);
  }
  return mask;
}

Traits traits_of(const JudgedCase& ko_case) {
  const BoardSize size = ko_case.line.size;
  const KoClass& type = ko_case.classification;
  return {size.columns() * (max_side + 1) + size.rows(),
          static_cast<int>(type.kind),
          length_band(type.cycle_length),
          forbidding_rules(ko_case),
          type.passes > 0,
          ko_case.verdict({KoRule::simple, SuicideRule::forbidden}) == Verdict::suicide};
}

struct Found {
  JudgedCase ko_case;
  std::string canonical_key;
};

/// Judges, filters and shrinks the lines that the searches of one job propose.
class Job {
 public:
  explicit Job(const KoCaseOptions& options) : options_(options) {}

  std::vector<Found> exhaust(BoardSize size, int part) && {
    search_exhaustively(size, part, jobs_per_round, [&](const MoveSequence& line) {
      if (const auto ko_case = judge_if_wanted(line)) shrink_and_add(*ko_case);
    });
    return std::move(found_);
  }

  std::vector<Found> explore(BoardSize size, Random random) && {
    // Shrinking costs more than finding, so a job keeps one case for each set of traits.
    std::set<Traits> seen_traits;
    const LineSink sink = [&](const MoveSequence& line) {
      const auto ko_case = judge_if_wanted(line);
      if (ko_case && seen_traits.insert(traits_of(*ko_case)).second) shrink_and_add(*ko_case);
    };
    for (int walk = 0; walk < walks_per_job; ++walk) {
      walk_with_captures(size, random, sink);
    }
    for (int layout = 0; layout < ko_walks_per_job; ++layout) {
      walk_through_kos(size, random, sink);
    }
    return std::move(found_);
  }

 private:
  std::optional<JudgedCase> judge_if_wanted(const MoveSequence& line) const {
    std::optional<JudgedCase> ko_case = judge(played_out(line));
    if (!ko_case) return std::nullopt;
    const KoClass& type = ko_case->classification;
    const bool fits = type.cycle_length >= options_.min_cycle &&
                      std::ranges::count(options_.kinds, type.kind) > 0;
    // An earlier repetition can leave no superko rule to judge the last one.
    const bool is_decisive =
        !is_superko(type.kind) ||
        std::ranges::count(ko_case->verdicts, std::optional(Verdict::superko)) > 0;
    return fits && is_decisive ? ko_case : std::nullopt;
  }

  void shrink_and_add(const JudgedCase& start) {
    // A smaller case may be playable under more rules, but must change no verdict.
    const auto is_equivalent = [&](const JudgedCase& other) {
      return other.classification == start.classification &&
             std::ranges::all_of(all_move_rules, [&](MoveRules rules) {
               return !start.verdict(rules) || start.verdict(rules) == other.verdict(rules);
             });
    };
    JudgedCase small =
        shrink(start, is_equivalent, {.fixed_moves = start.classification.cycle_length});
    if (small.line.moves.front().is_pass()) {  // Drop the pass, and swap the colours.
      const MoveSequence swapped = with_colors_swapped(restarted(small.line, 1));
      const std::optional<JudgedCase> shorter = judge(swapped);
      if (shorter && is_equivalent(*shorter)) small = *shorter;
    }
    std::string key = canonical_key(small);
    found_.push_back({std::move(small), std::move(key)});
  }

  const KoCaseOptions& options_;
  std::vector<Found> found_;
};

/// The distinct cases found so far, by their traits.
class Pool {
 public:
  int size() const { return static_cast<int>(keys_.size()); }

  bool has(KoKind kind) const { return kinds_.contains(kind); }

  /// Runs `job(0)` to `job(jobs_per_round - 1)` and adds their cases. Jobs that a stop precedes are
  /// left out.
  void add_round(int threads, Progress& progress,
                 const std::function<std::vector<Found>(int)>& job) {
    std::array<std::vector<Found>, jobs_per_round> results;
    os::run_jobs(threads, results.size(), [&](std::size_t index) {
      if (progress.poll()) results[index] = job(static_cast<int>(index));
    });
    for (std::vector<Found>& result : results) {
      for (Found& found : result) {
        if (!keys_.insert(std::move(found.canonical_key)).second) continue;
        kinds_.insert(found.ko_case.classification.kind);
        buckets_[traits_of(found.ko_case)].cases.push_back(std::move(found.ko_case));
      }
    }
  }

  /// Greedily takes each case from the bucket whose traits are least represented so far.
  std::vector<JudgedCase> take(int count) && {
    std::array<std::map<int, int>, Traits().size()> uses;
    for (auto& [traits, bucket] : buckets_) {
      for (std::size_t i = 0; i < traits.size(); ++i) bucket.uses[i] = &uses[i][traits[i]];
    }
    std::vector<JudgedCase> cases;
    while (std::ssize(cases) < count && !buckets_.empty()) {
      const auto best = std::ranges::max_element(
          buckets_, {}, [](const auto& entry) { return entry.second.novelty(); });
      Bucket& bucket = best->second;
      cases.push_back(std::move(bucket.cases[bucket.taken++]));
      for (int* const use : bucket.uses) ++*use;
      if (bucket.taken == bucket.cases.size()) buckets_.erase(best);
    }
    return cases;
  }

 private:
  struct Bucket {
    std::vector<JudgedCase> cases;
    std::size_t taken = 0;
    std::array<int*, Traits().size()> uses{};  // How many cases taken share each trait.

    std::int64_t novelty() const {
      constexpr std::int64_t scale = std::int64_t{1} << 40;
      std::int64_t sum = scale / 4 / static_cast<std::int64_t>(1 + taken);
      for (const int* const use : uses) sum += scale / (1 + *use);
      return sum;
    }
  };

  std::unordered_set<std::string> keys_;
  std::set<KoKind> kinds_;
  std::map<Traits, Bucket> buckets_;
};

KoCaseOptions with_defaults(KoCaseOptions options) {
  if (options.sizes.empty()) {
    for (const int side : {2, 3, 4, 5, 7, 9, 13, 19}) {
      options.sizes.push_back(*BoardSize::square(side));
    }
  }
  if (options.kinds.empty()) {
    options.kinds = all_ko_kinds();
    std::erase_if(options.kinds, [](KoKind kind) { return !is_superko(kind); });
  }
  return options;
}

}  // namespace

std::vector<KoKind> all_ko_kinds() {
  std::vector<KoKind> kinds(static_cast<std::size_t>(KoKind::other));
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    kinds[index] = static_cast<KoKind>(index);
  }
  return kinds;
}

Result<JudgedCases> generate(const KoCaseOptions& given) {
  if (given.count < 1 || given.count > KoCaseOptions::max_count) {
    return Error{
        fmt::format("invalid count {}: use 1 to {}", given.count, KoCaseOptions::max_count)};
  }
  const Result<int> threads = os::thread_count(given.threads);
  if (!threads) return threads.error();
  const KoCaseOptions options = with_defaults(given);

  Pool pool;
  int found = 0;
  Progress progress(options.on_progress, options.count);
  for (const BoardSize size : options.sizes) {
    if (size.points() > max_exhaustive_points) continue;
    pool.add_round(*threads, progress, [&](int part) { return Job(options).exhaust(size, part); });
  }
  // The tiny boards alone could fill the pool, so only what the walks add counts towards enough.
  const int exhausted = pool.size();
  const auto lacks_a_kind = [&] {
    return !std::ranges::all_of(options.kinds, [&](KoKind kind) { return pool.has(kind); });
  };
  for (int round = 0, idle = 0; !progress.is_stopped() && idle < max_idle_rounds; ++round) {
    if (found == options.count && (round >= rounds_for_rare_kinds || !lacks_a_kind())) break;
    const int before = pool.size();
    pool.add_round(*threads, progress, [&](int index) {
      const std::uint64_t job = round * jobs_per_round + index;
      const BoardSize size = options.sizes[job % options.sizes.size()];
      return Job(options).explore(size, Random(key_of(options.seed, job)));
    });
    idle = pool.size() > before ? 0 : idle + 1;
    found = std::min(pool.size() - exhausted, options.count);
    progress.set(found, options.count);
  }
  return JudgedCases{std::move(pool).take(options.count), progress.is_stopped()};
}

}  // namespace hoshi::detail::ko
