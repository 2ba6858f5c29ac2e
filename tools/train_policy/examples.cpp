#include "examples.hpp"

#include <fmt/format.h>

#include <string>

#include "batch/kernel_history.hpp"
#include "board/game_setup.hpp"
#include "core/text.hpp"

namespace hoshi::train {

std::vector<Example> read_examples(std::istream& lines) {
  std::vector<Example> examples;
  Game game;
  int games = 0;
  std::string line;
  for (int number = 1; std::getline(lines, line); ++number) {
    const auto require = [&](auto value) {
      if (value) return value;
      throw BadResult({fmt::format("line {} is not as label.py writes it: run that again", number),
                       ErrorKind::malformed_input});
    };
    const auto integer = [&](std::string_view word) {
      return *require(detail::parse_number<int>(word));
    };
    if (line.starts_with("game ")) {
      const auto setup = *detail::board::GameSetup::create({.handicap = {integer(line.substr(5))}});
      game = *replay(setup.record(0, 0), {.suicide = SuicideRule::any});
      ++games;
      continue;
    }
    const std::vector<std::string_view> fields = detail::split(line, '\t');
    require(fields.size() == 3);
    Example example{games - 1, static_cast<int>(game.moves().size()),
                    detail::batch::KernelHistory(game).start_of(game)};
    example.start.history = nullptr;  // Training plays under the simple ko.
    example.start.ever_occupied = nullptr;
    const std::vector<std::string_view> likely = detail::split(fields[1], ' ');
    for (std::size_t i = 0; i + 1 < likely.size(); i += 2) {
      example.policy.emplace_back(integer(likely[i]),
                                  *require(detail::parse_number<float>(likely[i + 1])));
      require(example.policy.back().first >= 0 && example.policy.back().first < points);
    }
    for (const std::string_view word : detail::split(fields[2], ' '))
      example.ownership.push_back(static_cast<std::int8_t>(integer(word)));
    require(example.ownership.size() == points);
    require(game.play({game.to_move(), BoardSize().point(integer(fields[0]))}) == Verdict::legal);
    examples.push_back(std::move(example));
  }
  return examples;
}

}  // namespace hoshi::train
