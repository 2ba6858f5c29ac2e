#include "io/record_pipeline.hpp"

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <exception>
#include <optional>
#include <utility>

#include "io/record_source.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::io {

Result<void> for_each_record(std::span<const std::string> paths, std::string_view charset,
                             int threads, const RecordWork& work) {
  const Result<int> count = os::thread_count(threads);
  if (!count) return count.error();
  const Result<std::string> encoding = parse_charset(charset);
  if (!encoding) return encoding.error();

  using Item = RecordSource::Item;
  using OrderedStep = std::function<void()>;
  RecordSource source(paths, *encoding);
  // oneTBB leaks the items that wait in a pipeline when a stage throws, so the pipeline is drained.
  std::exception_ptr failure;
  std::atomic<bool> has_failed = false;
  const auto read = [&](tbb::flow_control& flow) {
    std::optional<Item> item = has_failed ? std::nullopt : source.next();
    if (!item) flow.stop();
    return std::move(item).value_or(Item());
  };
  const auto process = [&](const Item& item) -> OrderedStep {
    if (has_failed) return {};
    try {
      return work(item.origin, item.parse());
    } catch (...) {
      return [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
  };
  const auto finish = [&](const OrderedStep& rest) {
    try {
      if (!has_failed) rest();
    } catch (...) {
      failure = std::current_exception();
      has_failed = true;
    }
  };

  // Enough games in flight that one slow game does not hold up the other threads.
  const std::size_t in_flight = 8 * *count;
  tbb::task_arena(*count).execute([&] {
    using enum tbb::filter_mode;
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::parallel_pipeline(in_flight,
                           tbb::make_filter<void, Item>(serial_in_order, read) &
                               tbb::make_filter<Item, OrderedStep>(parallel, process) &
                               tbb::make_filter<OrderedStep, void>(serial_in_order, finish),
                           context);
  });
  if (failure) std::rethrow_exception(failure);
  return {};
}

}  // namespace hoshi::detail::io
