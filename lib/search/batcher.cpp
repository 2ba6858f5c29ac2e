#include "search/batcher.hpp"

#include <algorithm>
#include <utility>

#include "network/evaluator.hpp"
#include "search/leaves.hpp"

namespace hoshi::detail::search {

Batcher::Batcher(Evaluator evaluator, const BatcherOptions& options)
    : evaluator_(std::make_shared<const Evaluator>(std::move(evaluator))), options_(options) {}

Batcher::Ticket Batcher::ask(const Leaves& leaves, std::size_t row, std::uint64_t key,
                             std::uint64_t game) {
  if (const auto known = cache_.find(key); known != cache_.end()) return known->second;

  std::shared_ptr<Call>& call = filling(leaves.size);
  if (!call) call = std::make_shared<Call>();
  Ticket ticket{call, call->leaves.count};
  append_row(leaves, row, call->leaves);
  call->games.push_back(game);
  if (call->leaves.count == options_.rows) send(call);

  cache_.emplace(cached_keys_.emplace_back(key), ticket);
  if (cached_keys_.size() > cache_rows_) {
    cache_.erase(cached_keys_.front());
    cached_keys_.pop_front();
  }
  return ticket;
}

void Batcher::wait() try {
  if (under_way_.empty()) {
    const auto rows = [](const Filling& each) { return each.call ? each.call->leaves.count : 0; };
    send(std::ranges::max_element(filling_, {}, rows)->call);
  }
  auto [call, made] = std::move(under_way_.front());
  under_way_.pop_front();
  made.get();
  network::mask_and_check(call->predictions, std::exchange(call->legal, {}), call->games).value();
  call->is_answered = true;
} catch (...) {
  filling_.clear();
  under_way_.clear();
  cache_.clear();
  cached_keys_.clear();
  throw;
}

std::shared_ptr<Batcher::Call>& Batcher::filling(BoardSize size) {
  const auto found = std::ranges::find(filling_, size, &Filling::size);
  return (found != filling_.end() ? *found : filling_.emplace_back(Filling{size})).call;
}

void Batcher::send(std::shared_ptr<Call>& filled) {
  const std::shared_ptr<Call> call = std::exchange(filled, nullptr);
  Leaves& leaves = call->leaves;
  call->legal = leaves.legal;
  while (options_.pads && leaves.count < options_.rows)
    append_row(leaves, leaves.count - 1, leaves);
  const auto make = [call, evaluator = evaluator_, threads = options_.threads] {
    call->predictions = *network::predict(*evaluator, std::move(call->leaves), threads);
  };
  under_way_.push_back({call, options_.calls != nullptr ? options_.calls->post(make)
                                                        : std::async(std::launch::deferred, make)});
}

}  // namespace hoshi::detail::search
