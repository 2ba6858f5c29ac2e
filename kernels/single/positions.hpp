// Finds earlier positions by a hash of their stones. The caller confirms every match.
#pragma once

#include <cstdint>

#include "single/board.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

/// The hash of a position is the sum of its rows, each times a key. So it follows a move by one
/// addition for each stone, and whole planes take a few vector multiplications.
class Hash {
 public:
  Hash() = default;
  explicit Hash(const Planes& stones) : sum_(0) {
    for (int side = black; side <= white; ++side) {
      for (int row = 0; row < max_side; ++row)
        sum_ += std::uint64_t{stones.of[side].row[row]} * keys.of[side].row[row];
    }
  }

  void add(unsigned point, int side) { sum_ += term(point, side); }
  void remove(unsigned point, int side) { sum_ -= term(point, side); }
  std::uint32_t mixed() const { return static_cast<std::uint32_t>(sum_ * multiplier >> 32); }

 private:
  static constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
  static constexpr Planes keys = [] {
    Planes all{};
    std::uint64_t state = 1;
    for (Plane& plane : all.of) {
      for (std::uint32_t& key : plane.row) {
        state = (state ^ state >> 29) * multiplier + 1;
        key = static_cast<std::uint32_t>(state >> 32);
      }
    }
    return all;
  }();

  static std::uint64_t term(unsigned point, int side) {
    return std::uint64_t{keys.of[side].row[(point - origin) / stride]} << point % stride;
  }

  std::uint64_t sum_;
};

/// An array on the heap that is used again and again.
template <class T>
class Scratch {
 public:
  Scratch() = default;
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { delete[] items_; }

  /// Its contents are lost.
  void make_room(std::size_t size) {
    if (size <= size_) return;
    T* const larger = new T[size];
    delete[] items_;
    items_ = larger;
    size_ = size;
  }

  T& operator[](std::size_t index) const { return items_[index]; }

 private:
  T* items_ = nullptr;
  std::size_t size_ = 0;
};

/// A hash table of the numbers 1, 2, 3 and so on, in the order in which they are added.
class HashIndex {
 public:
  /// Empties it, and makes room for `count` hashes.
  void reset(std::size_t count) {
    const std::size_t buckets = std::size_t{4} << (63 - __builtin_clzll(count | 1));
    latest_.make_room(buckets);
    links_.make_room(count + 1);
    __builtin_memset(&latest_[0], 0, buckets * sizeof latest_[0]);
    mask_ = buckets - 1;
    size_ = 0;
  }

  void add(std::uint32_t hash) {
    links_[++size_] = {hash, latest_[hash & mask_]};
    latest_[hash & mask_] = static_cast<std::uint32_t>(size_);
  }

  /// Whether `matches(number)` holds for a number with this hash.
  template <class Matches>
  bool any(std::uint32_t hash, Matches matches) const {
    for (std::size_t number = latest_[hash & mask_]; number != 0; number = links_[number].next) {
      if (links_[number].hash == hash && matches(number)) return true;
    }
    return false;
  }

 private:
  struct Link {
    std::uint32_t hash;
    std::uint32_t next;  // The number before it in its bucket, or 0.
  };

  Scratch<std::uint32_t> latest_;  // By bucket.
  Scratch<Link> links_;            // By number.
  std::size_t mask_ = 0;
  std::size_t size_ = 0;
};

inline bool are_equal(const Planes& a, const Planes& b) {
  return __builtin_memcmp(&a, &b, sizeof a) == 0;
}

/// The positions before a start. They are hashed when first asked for, which most games never do.
class EarlierPositions {
 public:
  /// Whether `counts(entry)` holds for an entry before `last` with these stones.
  template <class Counts>
  bool contain(const HistoryEntry& last, const Planes& stones, Hash hash, Counts counts) {
    if (indexed_ != &last) index(last);
    return index_.any(hash.mixed(), [&](std::size_t number) {
      return counts(*entries_[number]) && are_equal(entries_[number]->stones, stones);
    });
  }

 private:
  [[gnu::noinline]] void index(const HistoryEntry& last) {
    std::size_t count = 0;
    for (const HistoryEntry* entry = last.previous; entry != nullptr; entry = entry->previous)
      ++count;
    index_.reset(count);
    entries_.make_room(count + 1);
    entries_[0] = &last;
    for (std::size_t number = 1; number <= count; ++number) {
      entries_[number] = entries_[number - 1]->previous;
      index_.add(Hash(entries_[number]->stones).mixed());
    }
    indexed_ = &last;
  }

  const HistoryEntry* indexed_ = nullptr;
  HashIndex index_;
  Scratch<const HistoryEntry*> entries_;  // By how many moves ago, as is the index.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
