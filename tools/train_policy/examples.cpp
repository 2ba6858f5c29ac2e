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
    const auto require = [&](bool holds) {
      if (holds) return;
      throw BadResult({fmt::format("line {} is not as label.py writes it: run that again", number),
                       ErrorKind::malformed_input});
    };
    const std::vector<std::string_view> words = detail::split(line, ' ');
    const auto integer = [&](std::size_t index, int lowest, int highest) {
      const std::optional<int> value = detail::parse_number<int>(words[index]);
      require(value && *value >= lowest && *value <= highest);
      return *value;
    };
    if (words[0] == "game" && words.size() == 2) {
      const auto setup = *detail::board::GameSetup::create({.handicap = {integer(1, 0, 9)}});
      game = *replay(setup.record(0, 0), {.suicide = SuicideRule::any});
      ++games;
    } else if (words[0] == "move" && words.size() == 2) {
      const Point point = BoardSize().point(integer(1, 0, points - 1));
      require(game.play({game.to_move(), point}) == Verdict::legal);
    } else {
      require(words[0] == "owners" && words.size() == 1 + points);
      Example& example = examples.emplace_back(
          Example{games - 1, detail::batch::KernelHistory(game).start_of(game)});
      example.start.history = nullptr;
      example.start.ever_occupied = nullptr;
      for (int i = 1; i <= points; ++i)
        example.ownership.push_back(static_cast<float>(integer(i, -100, 100)) / 100);
    }
  }
  return examples;
}

}  // namespace hoshi::train
