#include <hoshi/record.hpp>
#include <hoshi/score.hpp>
#include <hoshi/sgf.hpp>
#include <iostream>

int main() {
  using namespace hoshi;
  Record record = parse_sgf("(;GM[1]SZ[5]RU[Japanese];B[cc])")->front();
  const Game game = *replay(record, *record.rules);
  record.result = result_text(*score(Ending::of(game), {.rules = game.rules()}));
  std::cout << to_sgf(record);
}
