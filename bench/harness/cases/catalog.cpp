#include "harness/cases/catalog.hpp"

#include <memory>
#include <optional>
#include <utility>

namespace hoshi::bench {

Catalog::Catalog(BoardSize size, std::uint64_t seed, std::span<const Backend> backends)
    : size_(size) {
  inputs_ = [size, seed, cached = std::make_shared<std::optional<Inputs>>()]() -> const Inputs& {
    return *cached ? **cached : cached->emplace(size, seed);
  };
  for (const Backend backend : backends) {
    add_kernel_cases(*this, backend);
    add_rollout_cases(*this, backend);
    add_stepping_cases(*this, backend);
    add_network_cases(*this, backend);
  }
  add_encoding_cases(*this);
  add_board_cases(*this);
  add_search_cases(*this);
  add_single_board_cases(*this);
}

Case& Catalog::add(std::string work, std::string_view contender, std::string unit,
                   Prepare prepare) {
  const auto place = after_same_work(cases_, work, [](const Case& one) { return one.name.work; });
  const auto with_inputs = [inputs = inputs_, prepare = std::move(prepare)] {
    return prepare(inputs());
  };
  return *cases_.insert(
      place, {{std::move(work), size_, std::string(contender)}, std::move(unit), with_inputs});
}

}  // namespace hoshi::bench
