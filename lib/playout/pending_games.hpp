// Detects games that a kernel loses or returns twice.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <vector>

namespace hoshi::detail::playout {

/// The games given to one kernel and not yet returned.
class PendingGames {
 public:
  static constexpr std::uint64_t max_block = 128;

  /// Adds `count` games, at most `max_block`, from `first` on.
  void add(std::uint64_t first, std::uint64_t count) {
    blocks_.push_back({first, ~Games() >> (max_block - count)});
  }

  /// Removes a game. False if it was not pending.
  bool complete(std::uint64_t game) {
    // Games come back nearly in order, so it is in one of the last blocks.
    const auto block = std::find_if(blocks_.rbegin(), blocks_.rend(), [&](const Block& each) {
      return game - each.first < max_block && each.pending[game - each.first];
    });
    if (block == blocks_.rend()) return false;
    if (block->pending.reset(game - block->first).none()) blocks_.erase(std::next(block).base());
    return true;
  }

  template <class Visit>
  void for_each_pending(Visit visit) const {
    for (const Block& block : blocks_) {
      for (std::uint64_t i = 0; i < max_block; ++i) {
        if (block.pending[i]) visit(block.first + i);
      }
    }
  }

 private:
  using Games = std::bitset<max_block>;

  struct Block {
    std::uint64_t first;
    Games pending;
  };

  std::vector<Block> blocks_;
};

}  // namespace hoshi::detail::playout
