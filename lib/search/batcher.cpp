#include "search/batcher.hpp"

#include <utility>

#include "network/evaluator.hpp"

namespace hoshi::detail::search {

Batcher::Batcher(Evaluator evaluator, Layout layout, int threads, const BatcherOptions& options)
    : evaluator_(std::make_shared<const Evaluator>(std::move(evaluator))),
      layout_(layout),
      threads_(threads),
      options_(options) {}

Batcher::Ticket Batcher::ask(Leaf leaf) {
  const auto found = std::ranges::find(filling_, leaf.size, &Filling::size);
  Filling& call = found != filling_.end() ? *found : filling_.emplace_back(Filling{leaf.size});
  if (const auto known = cache_.find(leaf.key); known != cache_.end()) {
    if (known->second.reply == call.reply) ++call.repeats;
    return known->second;
  }

  Ticket ticket{call.reply, call.leaves.size()};
  cache_.emplace(cached_keys_.emplace_back(leaf.key), ticket);
  if (cached_keys_.size() > cache_size_) {
    cache_.erase(cached_keys_.front());
    cached_keys_.pop_front();
  }
  call.leaves.push_back(std::move(leaf));
  call.has_grown = true;
  if (call.leaves.size() == options_.rows) send(call);
  return ticket;
}

void Batcher::wait() try {
  const bool is_idle = under_way_.empty();
  for (Filling& call : filling_) {
    // In the opening many games wait for the same few leaves, and their call would never fill.
    const bool is_stuck =
        !std::exchange(call.has_grown, false) && call.leaves.size() + call.repeats >= options_.rows;
    if (!call.leaves.empty() && (is_idle || is_stuck)) send(call);
  }
  auto [reply, legal, games, returned] = std::move(under_way_.front());
  under_way_.pop_front();
  returned.get();
  network::mask_and_check(reply->predictions, legal, games).value();
  reply->is_ready = true;
} catch (...) {
  filling_.clear();
  under_way_.clear();
  cache_.clear();
  cached_keys_.clear();
  throw;
}

void Batcher::send(Filling& filled) {
  const auto [size, leaves, repeats, has_grown, reply] = std::exchange(filled, {filled.size});
  Leaves rows = unpack_leaves(leaves, options_.pads ? options_.rows : leaves.size(), layout_);
  UnderWay& call = under_way_.emplace_back(UnderWay{reply, rows.legal});
  for (const Leaf& leaf : leaves) call.games.push_back(leaf.game);
  auto make = [to = reply, rows = std::move(rows), evaluator = evaluator_,
               threads = threads_]() mutable {
    to->predictions = *network::predict(*evaluator, std::move(rows), threads);
  };
  call.returned = options_.calls != nullptr ? options_.calls->post(std::move(make))
                                            : std::async(std::launch::deferred, std::move(make));
}

}  // namespace hoshi::detail::search
