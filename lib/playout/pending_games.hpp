#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <vector>

namespace hoshi::detail::playout {

/// The games that one kernel owes, so that one which it loses or repeats is noticed.
class PendingGames {
 public:
  static constexpr std::uint64_t max_block = 128;

  /// Enters the games from `first` on: from 1 to `max_block` of them.
  void open(std::uint64_t first, std::uint64_t count) {
    blocks_.push_back({first, ~Games() >> (max_block - count)});
  }

  /// Strikes a game off. False if it was not owed.
  bool settle(std::uint64_t game) {
    // Games come back nearly in order, so it is in one of the last blocks.
    const auto block = std::find_if(blocks_.rbegin(), blocks_.rend(), [&](const Block& each) {
      return game - each.first < max_block && each.owed[game - each.first];
    });
    if (block == blocks_.rend()) return false;
    if (block->owed.reset(game - block->first).none()) blocks_.erase(std::next(block).base());
    return true;
  }

  template <class Visit>
  void for_each_owed(Visit visit) const {
    for (const Block& block : blocks_) {
      for (std::uint64_t i = 0; i < max_block; ++i) {
        if (block.owed[i]) visit(block.first + i);
      }
    }
  }

 private:
  using Games = std::bitset<max_block>;

  struct Block {
    std::uint64_t first;
    Games owed;
  };

  std::vector<Block> blocks_;
};

}  // namespace hoshi::detail::playout
