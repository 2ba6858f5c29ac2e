// Playout speed against the yardstick, and what each option costs.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <utility>

#include "harness/cases/shared_work.hpp"
#include "suite.hpp"

namespace hoshi::bench {
namespace {

/// Several batches, so that the lanes which go idle at the end hardly count.
PlayoutOptions plain_games(BoardSize size, Backend backend = Backend::automatic) {
  PlayoutOptions options = playout_batch(size, KoRule::simple);
  options.games *= 3;
  options.backend = backend;
  return options;
}

Contender games_per_second(const PlayoutOptions& options) {
  return [options] { return static_cast<double>(options.games) / playout(options)->seconds; };
}

Contender moves_per_second(int side) {
  return [options = plain_games(*BoardSize::square(side))] {
    const PlayoutReport report = *playout(options);
    return static_cast<double>(report.games) * report.mean_moves / report.seconds;
  };
}

Contender yardstick(BoardSize size) {
  return [size] {
    setenv("HOSHI_YARDSTICK", HOSHI_BUILD_DIR "/yardstick", 0);
    const std::string command =
        fmt::format("\"$HOSHI_YARDSTICK\" {} {}", size.columns(), 2'000'000 / size.points());
    std::FILE* const output = popen(command.c_str(), "r");  // NOLINT(bugprone-command-processor)
    if (output == nullptr) throw BadResult({"cannot start the yardstick", ErrorKind::engine});
    char speed[32] = "0";
    const int fields = std::fscanf(output, R"({"size": %*d, "games_per_second": %31[0-9])", speed);
    pclose(output);
    if (fields != 1) throw BadResult({"the yardstick printed no speed", ErrorKind::engine});
    return std::strtod(speed, nullptr);
  };
}

}  // namespace

void register_playout_pairs(BoardSize size) {
  const int side = size.columns();
  for (const Backend backend : kernel_backends()) {
    PlayoutOptions defaults = plain_games(size, backend);
    defaults.rules.ko = KoRule::positional;
    defaults.verify = Verify::sample;
    register_pair(fmt::format("over_yardstick/{}/{}", name(backend), side),
                  games_per_second(defaults), yardstick(size));
  }

  const PlayoutOptions plain = plain_games(size);
  PlayoutOptions superko = plain;
  superko.rules.ko = KoRule::positional;
  register_pair(fmt::format("simple_over_superko/{}", side), games_per_second(plain),
                games_per_second(superko));

  PlayoutOptions sampled = superko;
  sampled.verify = Verify::sample;
  register_pair(fmt::format("unverified_over_sampled/{}", side), games_per_second(superko),
                games_per_second(sampled));

  PlayoutOptions recounted = superko;
  recounted.verify = Verify::scores;
  register_pair(fmt::format("sampled_over_scores/{}", side), games_per_second(sampled),
                games_per_second(recounted));

  PlayoutOptions two_threads = sampled;
  two_threads.threads = 2;
  two_threads.games *= 2;
  register_pair(fmt::format("two_threads_over_one/{}", side), games_per_second(two_threads),
                games_per_second(sampled));
}

void register_untuned_pairs() {
  for (const auto& [untuned, tuned] :
       {std::pair(3, 9), {7, 9}, {11, 9}, {16, 13}, {18, 19}, {22, 19}, {25, 19}}) {
    register_pair(fmt::format("tuned_over_untuned/{}/{}", tuned, untuned), moves_per_second(tuned),
                  moves_per_second(untuned));
  }
}

}  // namespace hoshi::bench
