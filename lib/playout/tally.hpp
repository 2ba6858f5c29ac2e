// Exact integer sums over playouts, and the statistics that follow from them.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// How often each integer has occurred, in as much memory as their range needs.
class Histogram {
 public:
  void add(int value, std::uint64_t count = 1);

  /// Calls `visit(value, count)` in rising order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < counts_.size(); ++i)
      visit(lowest_ + static_cast<int>(i), counts_[i]);
  }

  /// NaN when there are no values.
  double median() const;

 private:
  int lowest_ = 0;
  std::vector<std::uint64_t> counts_;
};

/// The sums over some games. All are integers, so every split of a run adds up to the same.
struct Totals {
  /// The games of one handicap.
  struct Group {
    std::uint64_t games = 0;
    std::uint64_t capped = 0;
    std::uint64_t moves = 0;
    std::uint64_t verified = 0;
    Histogram leads;  ///< Before komi and compensation, without void games.
  };

  std::vector<Group> groups;            ///< One for each handicap.
  std::vector<std::int64_t> ownership;  ///< By point: Black's games minus White's.
  std::uint64_t ownership_games = 0;    ///< The games behind those sums.
  std::uint64_t signature = 0;
  std::uint64_t mismatches = 0;
  std::optional<Mismatch> first_mismatch;
};

/// Keeps the totals of a run's games.
class Tally {
 public:
  explicit Tally(const PlayoutConfig& config);

  void add(const FinishedPlayout& game);
  void add_verified(std::uint64_t game, const std::optional<Mismatch>& mismatch);
  void add_mismatch(const Mismatch& mismatch);
  /// Adds totals of the same run.
  void merge(const Totals& other);

  const Totals& totals() const { return totals_; }
  /// Leaves out how the games were run.
  PlayoutReport report() const;

 private:
  using Group = Totals::Group;

  void add_ownership(const ByColor<PointSet>& owned);
  void keep_if_first(const Mismatch& mismatch);

  const PlayoutConfig* config_;
  Totals totals_;
};

}  // namespace hoshi::detail::playout
