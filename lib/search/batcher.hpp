// Gathers the positions of many searches into the calls of an evaluator.
#pragma once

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

namespace hoshi::detail::search {

struct BatcherOptions {
  /// A call is made as soon as it has so many positions.
  std::size_t rows = std::numeric_limits<std::size_t>::max();
  bool pads = false;  ///< Whether a call with fewer repeats its last.
  int threads = 1;    ///< For a Network.
  /// If it is given, its thread makes the calls while this one goes on. It must outlive the
  /// batcher.
  os::CallQueue* calls = nullptr;
};

/// Which rows share a call follows from the order of ask() and wait() alone, and never from timing.
/// A call has boards of one size.
class Batcher {
 public:
  struct Call {
    Leaves leaves;
    std::vector<std::uint8_t> legal;   ///< A copy, as the evaluator may change its own.
    std::vector<std::uint64_t> games;  ///< For each row, the number of the game that asked first.
    Predictions predictions;           ///< Checked, with the illegal actions ruled out.
    bool is_answered = false;          ///< The predictions may not be read before this is set.
  };

  /// Where the answer for one position is, or will be.
  struct Ticket {
    std::shared_ptr<const Call> call;
    std::size_t row = 0;
  };

  Batcher(Evaluator evaluator, const BatcherOptions& options);

  /// Asks for one row of `leaves`, unless the cache has a row with the same `key`.
  Ticket ask(const Leaves& leaves, std::size_t row, std::uint64_t key, std::uint64_t game);

  /// Takes the answer to the oldest call. Only if none is under way does it make one that is not
  /// full. Throws BadResult for a bad answer, and forgets every row if anything is thrown.
  void wait();

  /// Lets the cache hold at least the last so many rows. At first it holds none.
  void keep_at_least(std::size_t rows) { cache_rows_ = std::max(cache_rows_, rows); }

  /// How many board sizes it has been asked for.
  std::size_t sizes() const { return filling_.size(); }

 private:
  /// The call that is being filled for one size. It is null if no row is waiting.
  struct Filling {
    BoardSize size;
    std::shared_ptr<Call> call;
  };
  struct UnderWay {
    std::shared_ptr<Call> call;
    std::future<void> made;
  };

  std::shared_ptr<Call>& filling(BoardSize size);
  void send(std::shared_ptr<Call>& filled);

  std::shared_ptr<const Evaluator> evaluator_;  // A call under way may outlast the batcher.
  BatcherOptions options_;
  std::vector<Filling> filling_;
  std::deque<UnderWay> under_way_;
  std::unordered_map<std::uint64_t, Ticket> cache_;
  std::deque<std::uint64_t> cached_keys_;  // From the oldest on, so that whole calls are freed.
  std::size_t cache_rows_ = 0;
};

}  // namespace hoshi::detail::search
