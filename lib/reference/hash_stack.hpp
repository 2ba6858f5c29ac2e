// Finds the earlier positions of a game that have some hash, without a scan of them all.
#pragma once

#include <cstdint>
#include <vector>

namespace hoshi::reference {

/// A stack of hashes, numbered from 0, in a hash table with chaining.
class HashStack {
 public:
  void push(std::uint64_t hash) {
    entries_.push_back({hash, none});
    if (entries_.size() <= latest_.size()) return link(size() - 1);
    latest_.assign(8 * entries_.size(), none);
    for (int number = 0; number < size(); ++number) link(number);
  }

  void pop() {
    latest_[entries_.back().hash % latest_.size()] = entries_.back().previous;
    entries_.pop_back();
  }

  /// Whether `test` holds for the number of some entry with this hash.
  template <class Test>
  bool any_with(std::uint64_t hash, Test test) const {
    for (int number = latest_[hash % latest_.size()]; number != none;
         number = entries_[number].previous) {
      if (entries_[number].hash == hash && test(number)) return true;
    }
    return false;
  }

 private:
  static constexpr int none = -1;

  struct Entry {
    std::uint64_t hash;
    int previous;  // In the same bucket.
  };

  int size() const { return static_cast<int>(entries_.size()); }

  void link(int number) {
    int& latest = latest_[entries_[number].hash % latest_.size()];
    entries_[number].previous = latest;
    latest = number;
  }

  std::vector<Entry> entries_;
  std::vector<int> latest_ = std::vector<int>(256, none);  // By bucket.
};

}  // namespace hoshi::reference
