#include "ko/cases/generate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "core/random.hpp"
#include "ko/cases/search.hpp"
#include "ko/cases/shrink.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::ko {
namespace {

// The search runs in rounds of a fixed number of jobs, each a function of the seed and its number,
// and takes their cases in order. So threads change nothing.
constexpr int jobs_per_round = 16;
constexpr int walks_per_job = 48;
constexpr int ko_fields_per_job = 6;
/// The search has run dry after this many rounds in a row without a new case.
constexpr int timeout = 16;
/// Even with enough cases it goes on for this many rounds, while some kind has none.
constexpr int rounds_for_rare_kinds = 8;

/// What a suite should vary: the size, the kind, the length, which ko rules part, whether the cycle
/// has passes, and whether the suicide rule alone can bar the last move.
using Traits = std::array<int, 6>;

/// The ko rules that bar the last move, as bits. Cases that some rule cannot judge all get -1, as
/// they tell less and must not fill a suite with their many variants.
int split_of(const KoCase& ko_case) {
  int split = 0;
  for (const KoRule rule : all_ko_rules) {
    const std::optional<Verdict> verdict = ko_case.verdict({rule, SuicideRule::any});
    if (!verdict) return -1;
    split = 2 * split + (verdict == Verdict::legal ? 0 : 1);
  }
  return split;
}

Traits traits_of(const KoCase& ko_case) {
  const BoardSize size = ko_case.line.size;
  const KoClass& type = ko_case.classification;
  return {size.columns() * (max_side + 1) + size.rows(),
          static_cast<int>(type.kind),
          length_band(type.cycle_length),
          split_of(ko_case),
          type.passes > 0,
          ko_case.verdict({KoRule::simple, SuicideRule::forbidden}) == Verdict::suicide};
}

struct Found {
  KoCase ko_case;
  std::string identity;
};

/// Judges, filters and shrinks the lines that the searches of one job propose.
class Job {
 public:
  explicit Job(const GenerateOptions& options) : options_(options) {}

  std::vector<Found> exhaust(BoardSize size, int part) && {
    search_exhaustively(size, part, jobs_per_round, [&](const board::MoveSequence& line) {
      if (const auto ko_case = wanted(line)) keep(*ko_case);
    });
    return std::move(found_);
  }

  std::vector<Found> explore(BoardSize size, Random random) && {
    // Shrinking costs more than finding, so a job keeps one case of each sort.
    std::set<Traits> sorts;
    const LineSink sink = [&](const board::MoveSequence& line) {
      const auto ko_case = wanted(line);
      if (ko_case && sorts.insert(traits_of(*ko_case)).second) keep(*ko_case);
    };
    for (int walk = 0; walk < walks_per_job; ++walk) {
      seek_repetitions(size, random, options_.hash_mask, sink);
    }
    for (int field = 0; field < ko_fields_per_job; ++field) {
      walk_through_kos(size, random, options_.hash_mask, sink);
    }
    return std::move(found_);
  }

 private:
  std::optional<KoCase> wanted(const board::MoveSequence& line) const {
    std::optional<KoCase> ko_case = judge(board::played_out(line), options_.hash_mask);
    if (!ko_case) return std::nullopt;
    const KoClass& type = ko_case->classification;
    const bool fits = type.cycle_length >= options_.min_cycle &&
                      std::ranges::count(options_.kinds, type.kind) > 0;
    // An earlier repetition can leave no superko rule to judge the last one.
    const bool tells = !is_superko(type.kind) ||
                       std::ranges::count(ko_case->verdicts, std::optional(Verdict::superko)) > 0;
    return fits && tells ? ko_case : std::nullopt;
  }

  void keep(const KoCase& start) {
    // A smaller case may be playable under more rules, but must change no verdict.
    const auto is_alike = [&](const KoCase& other) {
      return other.classification == start.classification &&
             std::ranges::all_of(all_move_rules, [&](MoveRules rules) {
               return !start.verdict(rules) || start.verdict(rules) == other.verdict(rules);
             });
    };
    KoCase small =
        shrink(start, is_alike,
               {.fixed_moves = start.classification.cycle_length, .hash_mask = options_.hash_mask});
    if (small.line.moves.front().is_pass()) {  // Then White may as well be Black.
      const board::MoveSequence swapped =
          board::with_colors_swapped(board::restarted(small.line, 1));
      const std::optional<KoCase> shorter = judge(swapped, options_.hash_mask);
      if (shorter && is_alike(*shorter)) small = *shorter;
    }
    std::string key = identity(small);
    found_.push_back({std::move(small), std::move(key)});
  }

  const GenerateOptions& options_;
  std::vector<Found> found_;
};

/// The distinct cases found so far, by their traits.
class Pool {
 public:
  int size() const { return static_cast<int>(identities_.size()); }

  bool has(KoKind kind) const { return kinds_.contains(kind); }

  /// Runs `job(0)` to `job(jobs_per_round - 1)` and adds their cases.
  void add_round(int threads, const std::function<std::vector<Found>(int)>& job) {
    std::array<std::vector<Found>, jobs_per_round> results;
    os::run_jobs(threads, results.size(),
                 [&](std::size_t index) { results[index] = job(static_cast<int>(index)); });
    for (std::vector<Found>& result : results) {
      for (Found& found : result) {
        if (!identities_.insert(std::move(found.identity)).second) continue;
        kinds_.insert(found.ko_case.classification.kind);
        shelves_[traits_of(found.ko_case)].cases.push_back(std::move(found.ko_case));
      }
    }
  }

  /// Each case comes from the shelf whose traits have so far been taken least.
  std::vector<KoCase> take(int count) && {
    std::array<std::map<int, int>, Traits().size()> uses;
    for (auto& [traits, shelf] : shelves_) {
      for (std::size_t i = 0; i < traits.size(); ++i) shelf.uses[i] = &uses[i][traits[i]];
    }
    std::vector<KoCase> cases;
    while (std::ssize(cases) < count && !shelves_.empty()) {
      const auto best = std::ranges::max_element(
          shelves_, {}, [](const auto& entry) { return entry.second.novelty(); });
      Shelf& shelf = best->second;
      cases.push_back(std::move(shelf.cases[shelf.taken++]));
      for (int* const use : shelf.uses) ++*use;
      if (shelf.taken == shelf.cases.size()) shelves_.erase(best);
    }
    return cases;
  }

 private:
  struct Shelf {
    std::vector<KoCase> cases;
    std::size_t taken = 0;
    std::array<int*, Traits().size()> uses{};  // How many cases taken share each trait.

    std::int64_t novelty() const {
      constexpr std::int64_t scale = std::int64_t{1} << 40;
      std::int64_t sum = scale / 4 / static_cast<std::int64_t>(1 + taken);
      for (const int* const use : uses) sum += scale / (1 + *use);
      return sum;
    }
  };

  std::unordered_set<std::string> identities_;
  std::set<KoKind> kinds_;
  std::map<Traits, Shelf> shelves_;
};

GenerateOptions with_defaults(GenerateOptions options) {
  if (options.sizes.empty()) {
    for (const int side : {2, 3, 4, 5, 7, 9, 13, 19}) {
      options.sizes.push_back(*BoardSize::square(side));
    }
  }
  if (options.kinds.empty()) {
    options.kinds = all_ko_kinds();
    std::erase_if(options.kinds, [](KoKind kind) { return !is_superko(kind); });
  }
  if (!options.on_progress) options.on_progress = [](int) { return true; };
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

Result<std::vector<KoCase>> generate_ko_cases(const GenerateOptions& given) {
  if (given.count < 1 || given.count > max_ko_cases) {
    return Error{fmt::format("invalid count {}: use 1 to {}", given.count, max_ko_cases)};
  }
  const Result<int> threads = os::thread_count(given.threads);
  if (!threads) return threads.error();
  const GenerateOptions options = with_defaults(given);

  Pool pool;
  for (const BoardSize size : options.sizes) {
    if (size.points() > max_exhaustive_points) continue;
    pool.add_round(*threads, [&](int part) { return Job(options).exhaust(size, part); });
  }
  // The tiny boards alone could fill the pool, so only what the walks add counts towards enough.
  const int enough = pool.size() + options.count;
  const auto lacks_a_kind = [&] {
    return !std::ranges::all_of(options.kinds, [&](KoKind kind) { return pool.has(kind); });
  };
  for (int round = 0, idle = 0; idle < timeout; ++round) {
    if (pool.size() >= enough && (round >= rounds_for_rare_kinds || !lacks_a_kind())) break;
    const int before = pool.size();
    pool.add_round(*threads, [&](int index) {
      const std::uint64_t job = round * jobs_per_round + index;
      const BoardSize size = options.sizes[job % options.sizes.size()];
      return Job(options).explore(size, Random(key_of(options.seed, job)));
    });
    idle = pool.size() > before ? 0 : idle + 1;
    if (!options.on_progress(std::clamp(pool.size() - enough + options.count, 0, options.count))) {
      break;
    }
  }
  return std::move(pool).take(options.count);
}

}  // namespace hoshi::detail::ko
