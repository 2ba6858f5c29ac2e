#include "search/komi_guess.hpp"

#include <algorithm>
#include <cmath>

#include "hoshi/rollout.hpp"

namespace hoshi::detail::search {
namespace {

Komi komi_near(double points, BoardSize size) {
  return *Komi::of(std::floor(std::clamp<double>(points, -size.points(), size.points() - 1)) + 0.5);
}

GameBatch batch_with(const Record& start, Komi komi) {
  return *GameBatch::from_records({&start, 1})->with_komi({&komi, 1});
}

}  // namespace

Komi guess_even_komi(const Record& start, const Network& network) {
  // A network judges a close game best, so each guess improves the next.
  Komi komi;
  for (int round = 0; round < 5; ++round) {
    const float lead = network.evaluate(batch_with(start, komi), 1)->score.front();
    komi = komi_near(komi.points() + lead, start.size);
  }
  return komi;
}

Komi guess_even_komi(const Record& start, PlayoutPolicy policy) {
  std::vector<float> leads =
      rollout(batch_with(start, Komi()),
              {.playouts = 1024, .policy = policy, .scores = true, .threads = 1})
          ->scores;
  std::erase_if(leads, [](float lead) { return std::isnan(lead); });
  std::ranges::sort(leads);
  return komi_near(leads.empty() ? 0 : leads[leads.size() / 2], start.size);
}

}  // namespace hoshi::detail::search
