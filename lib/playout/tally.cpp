#include "playout/tally.hpp"

#include <bit>
#include <limits>
#include <numeric>

#include "core/random.hpp"
#include "core/wilson.hpp"
#include "hoshi/outcome.hpp"

namespace hoshi::detail::playout {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

template <class Integer>
double mean(Integer sum, std::uint64_t count) {
  return count == 0 ? not_a_number : static_cast<double>(sum) / static_cast<double>(count);
}

std::uint64_t signature_of(const FinishedPlayout& game, BoardSize size) {
  std::uint64_t hash = mix(game.number) + game.move_count;
  for (int row = 0; row < size.rows(); ++row) {
    const std::uint64_t stones =
        std::uint64_t{game.stones.black.row(row)} << 32 | game.stones.white.row(row);
    hash = (std::rotl(hash, 29) ^ stones) * 0x9e3779b97f4a7c15;
  }
  return mix(hash);
}

struct Sums {
  std::uint64_t games = 0;
  std::uint64_t capped = 0;
  std::uint64_t moves = 0;
  std::uint64_t scored = 0;
  std::uint64_t half_wins = 0;
  std::int64_t half_points = 0;

  void add_scores(int half_score, std::uint64_t count, const Rules& rules, int handicap) {
    scored += count;
    half_wins +=
        count * (1 + outcome_of(rules, handicap, half_score / 2.0).value_for(Color::black));
    half_points += static_cast<std::int64_t>(count) * half_score;
  }

  PlayoutStatistics statistics() const {
    const double rate = mean(half_wins, 2 * scored);
    const auto [low, high] = wilson_interval(rate, static_cast<double>(scored));
    return {.games = games,
            .capped = capped,
            .black_win_rate = rate,
            .interval_low = low,
            .interval_high = high,
            .mean_score = mean(half_points, 2 * scored),
            .mean_moves = mean(moves, games)};
  }
};

}  // namespace

void Histogram::add(int value, std::uint64_t count) {
  if (counts_.empty()) lowest_ = value;
  if (value < lowest_) {
    counts_.insert(counts_.begin(), lowest_ - value, 0);
    lowest_ = value;
  }
  const std::size_t place = value - lowest_;
  if (place >= counts_.size()) counts_.resize(place + 1);
  counts_[place] += count;
}

double Histogram::median() const {
  const std::uint64_t total = std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
  if (total == 0) return not_a_number;
  const auto value_at = [&](std::uint64_t rank) {
    std::size_t place = 0;
    for (; rank >= counts_[place]; ++place) rank -= counts_[place];
    return lowest_ + static_cast<int>(place);
  };
  return (value_at((total - 1) / 2) + value_at(total / 2)) / 2.0;
}

Tally::Tally(const PlayoutConfig& config) : config_(&config) {
  totals_.groups.resize(config.setup().handicaps().size());
  if (config.options().ownership) totals_.ownership.resize(config.options().size.points());
}

void Tally::add(const FinishedPlayout& game) {
  const PlayoutOptions& options = config_->options();
  Group& group = totals_.groups[config_->setup().index_of(game.number)];
  group.games += 1;
  group.capped += game.capped ? 1 : 0;
  group.moves += game.move_count;
  totals_.signature += signature_of(game, options.size);
  if (is_void(options.rules, game.capped)) return;
  group.leads.add(game.lead);
  if (options.ownership) add_ownership(game.area.owned);
}

void Tally::add_ownership(const ByColor<PointSet>& owned) {
  const BoardSize size = config_->options().size;
  totals_.ownership_games += 1;
  for (int index = 0, row = 0; row < size.rows(); ++row) {
    for (int column = 0; column < size.columns(); ++column) {
      const auto bit = [&](const PointSet& set) -> std::int64_t {
        return set.row(row) >> column & 1;
      };
      totals_.ownership[index++] += bit(owned.black) - bit(owned.white);
    }
  }
}

void Tally::add_verified(std::uint64_t game, const std::optional<Mismatch>& mismatch) {
  totals_.groups[config_->setup().index_of(game)].verified += 1;
  if (mismatch) add_mismatch(*mismatch);
}

void Tally::add_mismatch(const Mismatch& mismatch) {
  totals_.mismatches += 1;
  keep_if_first(mismatch);
}

void Tally::keep_if_first(const Mismatch& mismatch) {
  std::optional<Mismatch>& first = totals_.first_mismatch;
  if (!first || mismatch.game < first->game) first = mismatch;
}

void Tally::merge(const Totals& other) {
  for (std::size_t i = 0; i < totals_.groups.size(); ++i) {
    Group& group = totals_.groups[i];
    const Group& more = other.groups[i];
    group.games += more.games;
    group.capped += more.capped;
    group.moves += more.moves;
    group.verified += more.verified;
    more.leads.for_each([&](int lead, std::uint64_t count) { group.leads.add(lead, count); });
  }
  for (std::size_t i = 0; i < totals_.ownership.size(); ++i)
    totals_.ownership[i] += other.ownership[i];
  totals_.ownership_games += other.ownership_games;
  totals_.signature += other.signature;
  totals_.mismatches += other.mismatches;
  if (other.first_mismatch) keep_if_first(*other.first_mismatch);
}

PlayoutReport Tally::report() const {
  PlayoutReport report;
  Sums overall;
  for (std::size_t i = 0; i < totals_.groups.size(); ++i) {
    const Group& group = totals_.groups[i];
    const board::HandicapSetup& handicap = config_->setup().handicaps()[i];
    if (group.games == 0) continue;

    Sums own;
    for (Sums* const sums : {&own, &overall}) {
      sums->games += group.games;
      sums->capped += group.capped;
      sums->moves += group.moves;
      group.leads.for_each([&](int lead, std::uint64_t count) {
        sums->add_scores(2 * (lead - handicap.compensation) - handicap.komi.half_points(), count,
                         config_->options().rules, handicap.handicap);
      });
    }
    report.by_handicap.push_back({own.statistics(), handicap.handicap, handicap.komi,
                                  group.leads.median() - handicap.compensation, group.verified});
    report.verified += group.verified;
  }
  static_cast<PlayoutStatistics&>(report) = overall.statistics();
  for (const std::int64_t sum : totals_.ownership)
    report.ownership.push_back(mean(sum, totals_.ownership_games));
  report.scores_checked =
      config_->options().verify == Verify::scores ? report.games : report.verified;
  report.policy = config_->stream().policy;
  report.stream = config_->stream().number;
  if (const auto& weights = config_->options().weights) report.weights = weights->name();
  report.signature = totals_.signature;
  report.mismatches = totals_.mismatches;
  report.first_mismatch = totals_.first_mismatch;
  return report;
}

}  // namespace hoshi::detail::playout
