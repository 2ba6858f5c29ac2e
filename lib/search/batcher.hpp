// Gathers the leaves of many searches into the calls of an evaluator.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <future>
#include <limits>
#include <memory>
#include <unordered_map>
#include <vector>

#include "hoshi/evaluator.hpp"
#include "os/call_queue.hpp"
#include "search/leaves.hpp"

namespace hoshi::detail::search {

struct BatcherOptions {
  /// A call is made as soon as it has so many leaves.
  std::size_t rows = std::numeric_limits<std::size_t>::max();
  bool pads = false;  ///< Whether a call with fewer repeats its last.
  /// If it is given, its thread makes the calls while this one goes on.
  os::CallQueue* calls = nullptr;
};

/// Which leaves share a call follows from the order of ask() and wait() alone, and never from
/// timing. A call has boards of one size.
class Batcher {
 public:
  struct Reply {
    Predictions predictions;  ///< Checked, with the illegal actions ruled out.
    bool is_ready = false;    ///< The predictions may not be read before this is set.
  };

  /// Where the answer for one leaf is, or will be.
  struct Ticket {
    std::shared_ptr<const Reply> reply;
    std::size_t row = 0;
  };

  /// A Network runs on `threads`.
  Batcher(Evaluator evaluator, Layout layout, int threads, const BatcherOptions& options);

  /// Asks the evaluator, unless the cache has a leaf with the same key.
  Ticket ask(Leaf leaf);

  /// Takes the reply to the oldest call. It makes a call that is not full only if none is under
  /// way, or if that call cannot fill. Throws BadResult for a bad answer, and forgets every leaf if
  /// anything is thrown.
  void wait();

  /// Lets the cache hold at least the last so many leaves. At first it holds none.
  void keep_at_least(std::size_t leaves) { cache_size_ = std::max(cache_size_, leaves); }

  /// How many board sizes it has been asked for.
  std::size_t sizes() const { return filling_.size(); }

 private:
  /// The next call for one size.
  struct Filling {
    BoardSize size;
    std::vector<Leaf> leaves;
    std::size_t repeats = 0;  ///< How often one of them has been asked for again.
    bool has_grown = false;   ///< Since the last wait().
    std::shared_ptr<Reply> reply = std::make_shared<Reply>();
  };
  struct UnderWay {
    std::shared_ptr<Reply> reply;
    std::vector<std::uint8_t> legal;  ///< A copy, as the evaluator may change its own.
    std::vector<std::uint64_t> games;
    std::future<void> returned;
  };

  void send(Filling& filled);

  std::shared_ptr<const Evaluator> evaluator_;  // A call under way may outlast the batcher.
  Layout layout_;
  int threads_;
  BatcherOptions options_;
  std::vector<Filling> filling_;
  std::deque<UnderWay> under_way_;
  std::unordered_map<std::uint64_t, Ticket> cache_;
  std::deque<std::uint64_t> cached_keys_;  // From the oldest on, so that whole replies are freed.
  std::size_t cache_size_ = 0;
};

}  // namespace hoshi::detail::search
