#include "playout/stream.hpp"

#include <fmt/format.h>

#include <array>

#include "core/stream.hpp"
#include "reference/playout.hpp"
#include "reference/queue_playout.hpp"
#include "reference/tactical_policy.hpp"

namespace hoshi::detail::playout {
namespace {

template <auto entry>
void play_on_entry(const kernels::Table& table, const kernels::Settings& settings,
                   kernels::JobSource& source) {
  (table.*entry)(settings, source);
}

constexpr std::array<Stream, 4> streams{{
    {1, PlayoutPolicy::uniform, play_on_entry<&kernels::Table::play>, reference::play_out},
    {2, PlayoutPolicy::tactical, nullptr, nullptr},
    {3, PlayoutPolicy::uniform, play_on_entry<&kernels::Table::play_queue>,
     reference::play_out_queue},
    {4, PlayoutPolicy::tactical, play_on_entry<&kernels::Table::play_tactical>,
     reference::play_out_tactical},
}};

int default_stream(const PlayoutOptions& options) {
  const PlayoutPolicy usual = options.from ? PlayoutPolicy::tactical : PlayoutPolicy::uniform;
  if (options.policy.value_or(usual) == PlayoutPolicy::tactical) return 4;
  return uniform_stream(options.from ? options.from->size : options.size);
}

}  // namespace

Result<const Stream*> stream_of(const PlayoutOptions& options) {
  const int number = options.stream.value_or(default_stream(options));
  if (number < 1 || number > std::ssize(streams))
    return Error{fmt::format("invalid `stream` {}: use 1 to {}", number, streams.size())};
  const Stream& stream = streams[number - 1];
  if (options.policy && options.policy != stream.policy) {
    return Error{fmt::format("`stream` {} is {}, not {}: leave out `stream` or `policy`", number,
                             name(stream.policy), name(*options.policy))};
  }
  return &stream;
}

}  // namespace hoshi::detail::playout
