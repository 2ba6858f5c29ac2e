#include "conform/outcome.hpp"

#include <array>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::conform {
namespace {

constexpr std::array<std::string_view, 3> probe_names{"is_legal", "play", "genmove"};

}  // namespace

std::string_view name(Probe probe) { return probe_names.at(static_cast<int>(probe)); }

Result<Probe> parse_probe(std::string_view text) {
  return parse_name<Probe>("probe", probe_names, text);
}

void Finding::add(const Outcome& outcome, std::uint64_t count) {
  const auto complexity = [](const MoveSequence& line) {
    return std::pair(line.has_setup(), line.moves.size());
  };
  if (games == 0 || complexity(outcome.line) < complexity(example.line)) example = outcome;
  games += count;
}

}  // namespace hoshi::detail::conform
