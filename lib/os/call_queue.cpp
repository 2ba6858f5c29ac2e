#include "os/call_queue.hpp"

#include <chrono>
#include <utility>

namespace hoshi::detail::os {

void CallQueue::serve(const std::function<void()>& work, Progress& progress) {
  std::packaged_task<void()> task(work);
  const std::future<void> worker = std::async(std::launch::async, [&] {
    task();
    close();
  });
  try {
    make_calls(progress);
  } catch (...) {
    progress.stop();
    close();
    throw;
  }
  worker.wait();
  task.get_future().get();
}

std::future<void> CallQueue::post(std::function<void()> call) {
  std::promise<void> returned;
  std::future<void> future = returned.get_future();
  const std::scoped_lock lock(mutex_);
  if (!is_closed_) calls_.push_back({std::move(call), std::move(returned)});
  changed_.notify_one();
  return future;
}

void CallQueue::make_calls(Progress& progress) {
  for (;; progress.poll()) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(20),
                      [&] { return is_closed_ || !calls_.empty(); });
    if (is_closed_) return;
    if (calls_.empty()) continue;
    Call call = std::move(calls_.front());
    calls_.pop_front();
    lock.unlock();
    call.make();
    call.returned.set_value();
  }
}

void CallQueue::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  calls_.clear();
  changed_.notify_one();
}

}  // namespace hoshi::detail::os
