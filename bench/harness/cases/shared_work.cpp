#include "harness/cases/shared_work.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hoshi::bench {

std::vector<Stones> scored_positions(const Inputs& inputs, std::optional<Phase> phase) {
  return phase ? inputs.positions(*phase) : std::vector(Inputs::game_count, spiral(inputs.size()));
}

std::string phase_work(std::string_view operation, std::optional<Phase> phase) {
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
