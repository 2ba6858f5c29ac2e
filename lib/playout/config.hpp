#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "hoshi/playout.hpp"

namespace hoshi::detail::playout {

class StartFromRecord;

/// What the games of one handicap share.
struct HandicapSetup {
  int handicap;
  Komi komi;
  int compensation;
  PointSet stones;  ///< Empty where each game draws its own.
};

/// Where one game begins.
struct StartPosition {
  Stones stones;
  Color to_move;
};

/// Checked options, and everything about a game that follows from its number.
class PlayoutConfig {
 public:
  static Result<PlayoutConfig> from(const PlayoutOptions& options);

  const PlayoutOptions& options() const { return options_; }
  const std::vector<HandicapSetup>& terms() const { return terms_; }
  /// Null unless the games go on from a record, in which case they have no opening().
  const StartFromRecord* resumption() const { return resumption_.get(); }

  std::size_t terms_index(std::uint64_t game) const {
    return terms_.size() == 1 ? 0 : game % terms_.size();
  }
  /// The first state of the random numbers for the game's moves.
  std::uint64_t key(std::uint64_t game) const;
  StartPosition opening(std::uint64_t game) const;
  bool is_verified(std::uint64_t game) const;

  /// The stones that every game begins with.
  Stones common_stones() const;

 private:
  explicit PlayoutConfig(PlayoutOptions options) : options_(std::move(options)) {}

  Result<void> add_record();
  Result<void> add_named_stones();
  Result<void> add_handicaps();
  void add_terms(int handicap, const PointSet& stones);

  PlayoutOptions options_;
  std::vector<HandicapSetup> terms_;
  std::shared_ptr<const StartFromRecord> resumption_;
};

}  // namespace hoshi::detail::playout
