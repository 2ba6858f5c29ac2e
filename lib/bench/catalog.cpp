#include "bench/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>

namespace hoshi::bench {

Catalog::Catalog(BoardSize size, std::uint64_t seed, std::span<const Backend> backends)
    : size_(size) {
  inputs_ = [size, seed, made = std::make_shared<std::optional<Inputs>>()]() -> const Inputs& {
    return *made ? **made : made->emplace(size, seed);
  };
  for (const Backend backend : backends) {
    add_kernel_cases(*this, backend);
    add_stepping_cases(*this, backend);
  }
  add_encoding_cases(*this);
  add_board_cases(*this);
}

void Catalog::add(std::string work, std::string_view contender, std::string unit, Prepare prepare) {
  const auto place = after_last_alike(cases_, work, [](const Case& one) { return one.name.work; });
  const auto with_inputs = [inputs = inputs_, prepare = std::move(prepare)] {
    return prepare(inputs());
  };
  cases_.insert(place,
                {{std::move(work), size_, std::string(contender)}, std::move(unit), with_inputs});
}

void Catalog::add(std::string_view operation, Phase phase, std::string_view contender,
                  std::string unit, std::function<Pass(const Inputs&, Phase)> prepare) {
  add(fmt::format("{}/{}", operation, name(phase)), contender, std::move(unit),
      [phase, prepare = std::move(prepare)](const Inputs& inputs) {
        return prepare(inputs, phase);
      });
}

std::vector<Stones> scored_positions(const Inputs& inputs, std::optional<Phase> phase) {
  return phase ? inputs.positions(*phase) : std::vector(Inputs::game_count, spiral(inputs.size()));
}

std::string scoring_work(std::string_view operation, std::optional<Phase> phase) {
  return fmt::format("{}/{}", operation, phase ? name(*phase) : "spiral");
}

PlayoutOptions playout_batch(BoardSize size, KoRule ko, std::uint64_t seed) {
  PlayoutOptions options{.size = size, .seed = seed, .threads = 1, .verify = Verify::none};
  options.rules.ko = ko;
  options.games = std::min(4'000'000 / size.points(), 32'768);
  return options;
}

std::string ko_work(std::string_view operation, KoRule ko) {
  return fmt::format("{}/{}", operation, ko == KoRule::simple ? "simple-ko" : "superko");
}

}  // namespace hoshi::bench
