#include <hoshi/game.hpp>

int main() {
  hoshi::Game game(*hoshi::BoardSize::square(9), hoshi::Rules());
  return game.play({hoshi::Color::black, hoshi::Point(4, 4)}) == hoshi::Verdict::legal ? 0 : 1;
}
