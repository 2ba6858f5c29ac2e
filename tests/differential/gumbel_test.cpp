// The Gumbel search against a plain recursive one on the reference, and on known answers.
#include "hoshi/gumbel.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>

#include "core/random.hpp"
#include "reference/area.hpp"
#include "reference/game.hpp"
#include "support/diagram.hpp"

namespace hoshi::gumbel_test {
namespace {

using detail::key_of;

constexpr float infinity = std::numeric_limits<float>::infinity();

/// From -1 to 1, and different for each position and `output`.
float guess(const Stones& stones, Color mover, int output) {
  std::uint64_t hash = static_cast<int>(mover);
  for (int row = 0; row < max_side; ++row) {
    hash = key_of(hash, std::uint64_t{stones.black.row(row)} << 32 | stones.white.row(row));
  }
  return static_cast<float>(key_of(hash, output) >> 44) * 0x1p-19F - 1;
}

/// Reads the `openspiel` layout, whose rows run the other way than the board's.
Evaluator::Function guesser(BoardSize size) {
  return [size](const Leaves& leaves) {
    const int points = size.points();
    Predictions predictions;
    for (std::size_t row = 0; row < leaves.count; ++row) {
      const std::uint8_t* const planes = &leaves.planes[row * 4 * points];
      Stones stones;
      for (int action = 0; action < points; ++action) {
        const Point point = *point_of(Layout::openspiel, size, action);
        if (planes[action] != 0) stones.black.insert(point);
        if (planes[points + action] != 0) stones.white.insert(point);
      }
      const Color mover = planes[3 * points] != 0 ? Color::white : Color::black;
      for (int action = 0; action <= points; ++action) {
        predictions.logits.push_back(2 * guess(stones, mover, action));
      }
      predictions.values.push_back(guess(stones, mover, -1));
    }
    return predictions;
  };
}

Predictions indifferent(const Leaves& leaves) {
  return {std::vector<float>(leaves.legal.size()), std::vector<float>(leaves.count)};
}

class PlainSearch {
 public:
  PlainSearch(reference::Game game, double komi)
      : game_(std::move(game)), size_(game_.now().grid.size()), komi_(komi) {}

  int superko_bans = 0;

  GumbelChoice run(const GumbelOptions& options, std::uint64_t number) {
    Node root;
    visit(root);
    const std::uint64_t key = key_of(key_of(options.seed, number), game_.positions().size() - 1);
    const auto best_of = [&](const std::set<int>& actions) {
      std::map<int, double> scores = improved_logits(root);
      std::erase_if(scores, [&](const auto& score) { return !actions.contains(score.first); });
      for (auto& [action, score] : scores) {
        const double uniform = (static_cast<double>(key_of(key, action) >> 12) + 0.5) / 0x1p52;
        score -= options.noise * std::log(-std::log(uniform));
      }
      return largest(scores);
    };

    std::set<int> left;
    for (const auto& [action, logit] : root.logits) left.insert(action);
    const int m = std::min<int>(options.considered, static_cast<int>(left.size()));
    const int phases = m == 1 ? 1 : static_cast<int>(std::ceil(std::log2(m)));
    int budget = options.simulations;
    for (int k = m; budget > 0; k = m == 1 ? 1 : std::max(2, k / 2)) {
      for (int round = std::max(1, options.simulations / phases / k); round > 0 && budget > 0;
           --round) {
        std::set<int> tried;
        for (; std::ssize(tried) < k && budget > 0; --budget) {
          const int action = best_of(left);
          left.erase(action);
          tried.insert(action);
          root.values.push_back(follow(root, action));
        }
        left = tried;
      }
    }

    GumbelChoice choice{move_of(best_of(left)), std::vector<float>(size_.points() + 1),
                        std::vector<int>(size_.points() + 1),
                        static_cast<float>(soft_minimax(root))};
    for (const auto& [action, share] : softmax(improved_logits(root))) {
      choice.policy[action] = static_cast<float>(share);
      choice.visits[action] = root.visits_of(action);
    }
    return choice;
  }

 private:
  struct Node {
    std::map<int, double> logits;
    std::map<int, std::unique_ptr<Node>> children;
    std::vector<double> values;  // One for each visit.

    double mean() const {
      return std::accumulate(values.begin(), values.end(), 0.0) /
             static_cast<double>(values.size());
    }
    int visits_of(int action) const {
      return children.contains(action) ? static_cast<int>(children.at(action)->values.size()) : 0;
    }
  };

  static double soft_minimax(const Node& node) {
    if (node.children.empty()) return node.values[0];
    double best_untried = -infinity;
    std::vector<std::pair<double, double>> moves;  // Each has a logit and a value.
    for (const auto& [action, logit] : node.logits) {
      if (node.children.contains(action)) {
        moves.emplace_back(logit, -soft_minimax(*node.children.at(action)));
      } else {
        best_untried = std::max(best_untried, logit);
      }
    }
    moves.emplace_back(best_untried, node.values[0]);
    double sum = 0;
    double weights = 0;
    for (const auto& [logit, value] : moves) {
      weights += std::exp(logit + 16 * value);
      sum += std::exp(logit + 16 * value) * value;
    }
    return sum / weights;
  }

  static int largest(const std::map<int, double>& scores) {
    return std::max_element(scores.begin(), scores.end(),
                            [](const auto& a, const auto& b) { return a.second < b.second; })
        ->first;
  }

  static std::map<int, double> softmax(std::map<int, double> logits) {
    double sum = 0;
    for (const auto& [action, logit] : logits) sum += std::exp(logit);
    for (auto& [action, logit] : logits) logit = std::exp(logit) / sum;
    return logits;
  }

  Move move_of(int action) const {
    return {game_.now().to_move, point_of(Layout::openspiel, size_, action)};
  }

  std::map<int, double> improved_logits(const Node& node) const {
    const std::map<int, double> prior = softmax(node.logits);
    double visits = 0;
    double most_visits = 0;
    double prior_sum = 0;
    double q_sum = 0;
    for (const auto& [action, child] : node.children) {
      visits += node.visits_of(action);
      most_visits = std::max<double>(most_visits, node.visits_of(action));
      prior_sum += prior.at(action);
      q_sum -= prior.at(action) * child->mean();
    }
    const double mixed = (node.values[0] + (visits > 0 ? visits * q_sum / prior_sum : 0));
    std::vector<double> q(size_.points() + 1, mixed / (1 + visits));
    for (const auto& [action, child] : node.children) q[action] = -child->mean();
    const auto [low, high] = std::minmax_element(q.begin(), q.end());
    std::map<int, double> logits = node.logits;
    for (auto& [action, logit] : logits) {
      logit += (q[action] - *low) / std::max(*high - *low, 1e-8) * 0.1 * (50 + most_visits);
    }
    return logits;
  }

  double follow(Node& node, int action) {
    EXPECT_EQ(game_.play(move_of(action)), Verdict::legal);
    if (!node.children[action]) node.children[action] = std::make_unique<Node>();
    const double value = visit(*node.children[action]);
    game_.undo();
    return -value;
  }

  double visit(Node& node) {
    const Color mover = game_.now().to_move;
    if (game_.is_over()) {
      const auto area = reference::area(game_.now().grid);
      const double lead = area.black.size() - area.white.size() - komi_;
      return node.values.emplace_back(lead == 0                               ? 0
                                      : (lead > 0) == (mover == Color::black) ? 1
                                                                              : -1);
    }
    if (node.values.empty()) {
      const Stones stones = game_.now().grid.stones();
      for (int action = 0; action <= size_.points(); ++action) {
        const Verdict verdict = game_.check(move_of(action));
        if (verdict == Verdict::legal) node.logits[action] = 2 * guess(stones, mover, action);
        superko_bans += verdict == Verdict::superko ? 1 : 0;
      }
      return node.values.emplace_back(guess(stones, mover, -1));
    }
    std::map<int, double> lag = softmax(improved_logits(node));
    for (auto& [action, share] : lag) {
      share -= node.visits_of(action) / static_cast<double>(node.values.size());
    }
    const double value = follow(node, largest(lag));
    return node.values.emplace_back(value);
  }

  reference::Game game_;
  BoardSize size_;
  double komi_;
};

/// A game of `moves` random moves, with no two passes in a row.
Game random_game(BoardSize size, const Rules& rules, int moves, detail::Random& random) {
  Game game(size, rules);
  while (std::ssize(game.moves()) < moves) {
    const auto action = static_cast<int>(random.below(size.points() + 1));
    const Move move{game.to_move(), point_of(Layout::hoshi, size, action)};
    if (game.passes() > 0 && game.legal_moves(move.color).empty()) break;
    if (!move.is_pass() || game.passes() == 0) static_cast<void>(game.play(move));
  }
  return game;
}

GumbelChoice search_one(const Game& game, const Evaluator& evaluator, const GumbelOptions& options,
                        double komi = 0.5, std::uint64_t number = 0) {
  const GumbelRoot root{&game, number, *Komi::of(komi)};
  return gumbel_search({&root, 1}, evaluator, options)->front();
}

TEST(Gumbel, MatchesAPlainSearchOnTheReference) {
  detail::Random random(1);
  int superko_bans = 0;
  for (std::uint64_t trial = 0; trial < 160; ++trial) {
    SCOPED_TRACE(trial);
    const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
    const int columns = 2 + below(4);
    const BoardSize size = *BoardSize::of(columns, 1 + below(4));
    const Rules rules{.ko = static_cast<KoRule>(trial % 4),
                      .suicide = static_cast<SuicideRule>(trial % 3)};
    const Game game = random_game(size, rules, below(3 * size.points()), random);
    const GumbelOptions options{.layout = Layout::openspiel,
                                .simulations = 1 + below(80),
                                .considered = 1 + below(16),
                                .noise = static_cast<double>(below(2)),
                                .seed = trial};
    const double komi = below(5) / 2.0;

    reference::Game copy(reference::Grid(size, {}), Color::black,
                         {.ko = rules.ko, .suicide = rules.suicide});
    for (const Move& move : game.moves()) copy.play(move);
    PlainSearch plain(copy, komi);
    const GumbelChoice expected = plain.run(options, 3 * trial);
    superko_bans += plain.superko_bans;

    const GumbelChoice found = search_one(game, guesser(size), options, komi, 3 * trial);
    EXPECT_EQ(found.move, expected.move);
    ASSERT_EQ(found.visits, expected.visits);
    EXPECT_NEAR(found.value, expected.value, 1e-6);
    for (int action = 0; action <= size.points(); ++action) {
      EXPECT_NEAR(found.policy[action], expected.policy[action], 1e-6);
    }
  }
  EXPECT_GT(superko_bans, 50);
}

TEST(Gumbel, HalvesSixteenMovesToEightAndFour) {
  std::vector<int> visits = search_one(Game(*BoardSize::square(9)), indifferent, {}).visits;
  std::erase(visits, 0);
  std::sort(visits.begin(), visits.end());
  EXPECT_EQ(visits, (std::vector{1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 4, 4, 4, 4}));
}

TEST(Gumbel, OneSimulationSamplesThePrior) {
  const Game game(*BoardSize::of(2, 1));
  const std::vector prior{0.6F, 0.3F, 0.1F};
  const Evaluator evaluator = [&](const Leaves& leaves) {
    Predictions predictions = indifferent(leaves);
    for (std::size_t i = 0; i < leaves.legal.size(); ++i) {
      predictions.logits[i] = std::log(prior[i % 3]);
    }
    return predictions;
  };
  std::vector<GumbelRoot> roots(2000, {&game});
  for (std::size_t i = 0; i < roots.size(); ++i) roots[i].number = i;
  std::vector<int> counts(3);
  const auto choices = gumbel_search(roots, evaluator, {.simulations = 1});
  for (const GumbelChoice& choice : *choices) {
    ++counts[action_of(Layout::hoshi, game.board().size(), choice.move.point)];
  }
  for (int action = 0; action < 3; ++action) EXPECT_NEAR(counts[action], 2000 * prior[action], 70);
}

TEST(Gumbel, AnswersAPassWithAPassOnlyToWin) {
  Game game(diagram({". X .", "X X X", ". X ."}), Color::white);
  ASSERT_EQ(game.play(Move::pass(Color::white)), Verdict::legal);
  EXPECT_TRUE(search_one(game, indifferent, {.noise = 0}, 8.5).move.is_pass());
  EXPECT_FALSE(search_one(game, indifferent, {.noise = 0}, 9.5).move.is_pass());
}

TEST(Gumbel, TheFirstToPassHasTheButtonAtTheEndOfALine) {
  Game game(diagram({". X .", "X X X", ". X ."}), Color::white, {.button = true});
  // The pass that takes the button does not count towards the end.
  ASSERT_EQ(game.play(Move::pass(Color::white)), Verdict::legal);
  ASSERT_EQ(game.play(Move::pass(Color::white)), Verdict::legal);
  const Evaluator only_passes = [](const Leaves& leaves) {
    Predictions predictions{std::vector(leaves.legal.size(), -infinity), {0}};
    predictions.logits.back() = 0;
    return predictions;
  };
  EXPECT_EQ(search_one(game, only_passes, {.simulations = 1}, 8).value, 1);
  EXPECT_EQ(search_one(game, only_passes, {.simulations = 1}, 8.5).value, 0);
  EXPECT_EQ(search_one(game, only_passes, {.simulations = 1}, 9).value, -1);
}

TEST(Gumbel, TheValueIsThatOfTheBestMoveAndNotOfThoseThatItMustTry) {
  // Black gets `worth` with a stone on the first point, and loses with any other first move.
  const BoardSize size = *BoardSize::square(3);
  for (const float worth : {1.0F, 0.0F}) {
    const Evaluator perfect = [&](const Leaves& leaves) {
      Predictions predictions = indifferent(leaves);
      for (std::size_t row = 0; row < leaves.count; ++row) {
        const auto planes = std::span(leaves.planes).subspan(row * 4 * 9, 4 * 9);
        const bool is_white = planes.back() != 0;
        const bool is_root = !is_white && std::ranges::count(planes.first(2 * 9), 1) == 0;
        const float for_black = is_root || planes.front() != 0 ? worth : -1;
        predictions.values[row] = is_white ? -for_black : for_black;
        predictions.logits[row * 10 + 9] = -infinity;
      }
      return predictions;
    };
    EXPECT_NEAR(search_one(Game(size), perfect, {.layout = Layout::openspiel}).value, worth, 0.01);
  }
}

TEST(Gumbel, AmongWonGamesItTakesTheLargestScore) {
  const Evaluator scorer = [](const Leaves& leaves) {
    Predictions predictions = indifferent(leaves);
    for (std::size_t row = 0; row < leaves.count; ++row) {
      const auto planes = std::span(leaves.planes).subspan(row * 4 * 9, 4 * 9);
      const float sign = planes.back() != 0 ? -1 : 1;
      predictions.values[row] = sign;
      predictions.scores.push_back(sign * (planes[4] != 0 ? 9.0F : 3.0F));
    }
    return predictions;
  };
  const GumbelOptions options{.layout = Layout::openspiel, .simulations = 10, .noise = 0};
  const GumbelChoice choice = search_one(Game(*BoardSize::square(3)), scorer, options);
  EXPECT_EQ(choice.move.point, Point(1, 1));
  EXPECT_NEAR(choice.value, 1, 1e-6);
}

TEST(Gumbel, AChoiceDoesNotDependOnItsBatchOrThreads) {
  const BoardSize size = *BoardSize::square(4);
  detail::Random random(2);
  std::vector<Game> games;
  std::vector<GumbelRoot> roots;
  games.reserve(80);
  for (int i = 0; i < 80; ++i) {
    games.push_back(random_game(size, {}, i / 2, random));
    roots.push_back({&games.back(), 100U + i, *Komi::of(0.5)});
  }
  const GumbelOptions options{.layout = Layout::openspiel, .simulations = 12, .threads = 2};
  std::vector<std::size_t> batches;
  const Evaluator counted = [&](const Leaves& leaves) {
    batches.push_back(leaves.count);
    return guesser(size)(leaves);
  };
  const auto together = *gumbel_search(roots, counted, options);
  EXPECT_EQ(batches.front(), roots.size());
  EXPECT_EQ(batches.size(), 13U);
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const GumbelChoice alone = search_one(games[i], guesser(size), options, 0.5, 100 + i);
    EXPECT_EQ(alone.move, together[i].move);
    EXPECT_EQ(alone.policy, together[i].policy);
  }
}

/// The error of a search on 2×1 with a stone on the first point, or "" if there is none.
std::string error_for(const Predictions& predictions) {
  const Game game(diagram({"X ."}), Color::black);
  const GumbelRoot root{&game, 7};
  bool is_root = true;
  const Evaluator evaluator = [&](const Leaves& leaves) {
    return std::exchange(is_root, false) ? predictions : indifferent(leaves);
  };
  const auto choices = gumbel_search({&root, 1}, evaluator);
  return choices ? "" : choices.error().message;
}

TEST(Gumbel, RefusesBadPredictions) {
  const float nan = std::nanf("");
  const auto says = [](const std::string& message, const char* part) {
    return message.find(part) != std::string::npos;
  };
  EXPECT_PRED2(says, error_for({{0, 0}, {0}}), "2 logits and 1 values for 1 positions");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {}}), "0 values");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {nan}}), "(game 7), the evaluator gave the value nan");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {1.5}}), "the value 1.5");
  EXPECT_PRED2(says, error_for({{0, 0, nan}, {0}}), "action 2 the logit nan");
  EXPECT_PRED2(says, error_for({{0, 0, infinity}, {0}}), "the logit inf");
  EXPECT_PRED2(says, error_for({{0, 0, -infinity}, {0}}), "every legal action");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {0}, {0, 0}}), "2 scores");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {0}, {nan}}), "the score nan");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {0}, {}, {0}}), "an ownership of 1 points");
  EXPECT_PRED2(says, error_for({{0, 0, 0}, {0}, {}, {0, nan}}), "point 1 the ownership nan");
  EXPECT_EQ(error_for({{nan, nan, -3e38F}, {-1}}), "");  // Only the pass is legal.
}

TEST(Gumbel, MinusInfinityRulesAMoveOut) {
  const Evaluator never_passes = [](const Leaves& leaves) {
    Predictions predictions = indifferent(leaves);
    predictions.logits.back() = -infinity;
    return predictions;
  };
  const GumbelChoice choice = search_one(Game(*BoardSize::square(3)), never_passes, {});
  EXPECT_EQ(choice.visits.back(), 0);
  EXPECT_EQ(choice.policy.back(), 0);
}

TEST(Gumbel, PassesOnWhatTheEvaluatorThrows) {
  const Evaluator broken = [](const Leaves&) -> Predictions { throw std::out_of_range("mine"); };
  EXPECT_THROW(search_one(Game(), broken, {}), std::out_of_range);
}

TEST(Gumbel, RefusesGamesThatCannotBeSearched) {
  const Game small(*BoardSize::square(3));
  const Game large;
  Game over = small;
  for (const Color color : {Color::black, Color::white}) {
    ASSERT_EQ(over.play(Move::pass(color)), Verdict::legal);
  }
  for (const GumbelRoot& second :
       std::vector<GumbelRoot>{{&large}, {&over}, {nullptr}, {.game = &small, .handicap = -1}}) {
    EXPECT_FALSE(gumbel_search(std::vector<GumbelRoot>{{&small}, second}, indifferent));
  }
  EXPECT_TRUE(gumbel_search(std::span<const GumbelRoot>(), indifferent)->empty());
  EXPECT_TRUE(gumbel_search(GameBatch(), indifferent)->empty());
}

}  // namespace
}  // namespace hoshi::gumbel_test
