// Networks on every back end, against the reference and each other.
#include "hoshi/network.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "reference/network.hpp"
#include "support/backends.hpp"
#include "support/network_file.hpp"

namespace hoshi::network_test {
namespace {

constexpr NetworkShape every_kind{.version = 15, .channels = 20, .nested = true};

Network network_of(NetworkShape shape, Backend backend = Backend::automatic) {
  return *Network::parse(NetworkFile::of(shape))->with_backend(backend);
}

NetworkOutputs run_random(const Network& network, BoardSize size, std::size_t count = 1,
                          int threads = 1) {
  const RandomInputs inputs(size, count, size.points());
  return *network.run({count, size, inputs.planes, inputs.globals}, threads);
}

std::uint64_t signature_of(const NetworkOutputs& outputs, std::uint64_t signature = 0) {
  for (const auto& values : {outputs.logits, outputs.values, outputs.scores, outputs.ownership}) {
    signature = hoshi::signature_of(values, signature);
  }
  return signature;
}

void expect_as_the_reference(NetworkShape shape, BoardSize size, Backend backend) {
  SCOPED_TRACE(fmt::format("version {}, {} channels, {}x{}", shape.version, shape.channels,
                           size.columns(), size.rows()));
  const RandomInputs inputs(size, 1, size.points());
  const auto expected =
      reference::run_network(RandomNetwork::of(shape), size, inputs.planes, inputs.globals);
  const NetworkOutputs found = run_random(network_of(shape, backend), size);
  constexpr double tolerance = 1e-4;
  ASSERT_NEAR(found.values.at(0), expected.value, tolerance);
  ASSERT_NEAR(found.scores.at(0), expected.score, 10 * tolerance);
  for (int i = 0; i <= size.points(); ++i) {
    ASSERT_NEAR(found.logits.at(i), expected.logits.at(i), tolerance) << i;
  }
  for (int i = 0; i < size.points(); ++i) {
    ASSERT_NEAR(found.ownership.at(i), expected.ownership.at(i), tolerance) << i;
  }
}

class NetworkKernels : public OnKernels {};
INSTANTIATE_TEST_SUITE_P(Backends, NetworkKernels, OnKernels::values(), OnKernels::label);

TEST_P(NetworkKernels, FollowTheReferenceOnEverySide) {
  for (int side = 1; side <= 25; ++side) {
    expect_as_the_reference({}, *BoardSize::of(side, side * 7 % 25 + 1), GetParam());
  }
  for (const int side : {1, 19, 25}) {
    expect_as_the_reference(every_kind, *BoardSize::square(side), GetParam());
  }
}

TEST_P(NetworkKernels, FollowTheReferenceAtEveryWidth) {
  for (const int channels : {1, 16, 17, 48, 64, 80, 112}) {
    expect_as_the_reference({.channels = channels}, *BoardSize::of(7, 5), GetParam());
  }
}

TEST_P(NetworkKernels, FollowTheReferenceInEveryVersion) {
  for (int version = 8; version <= 17; ++version) {
    expect_as_the_reference({.version = version, .first_side = version % 3 * 2 + 1, .nested = true},
                            *BoardSize::of(6, 9), GetParam());
  }
}

// The data of a seed depends on these bits.
TEST_P(NetworkKernels, GiveTheSameBits) {
  const Network network = network_of(every_kind, GetParam());
  std::uint64_t signature = 0;
  for (const auto& [columns, rows] : {std::pair{1, 1}, {9, 9}, {4, 25}, {19, 19}}) {
    signature = signature_of(run_random(network, *BoardSize::of(columns, rows), 2), signature);
  }
  EXPECT_EQ(signature, 279677194694716457U);
}

TEST(Network, AnswersAlikeOnAnyThreadsAndAfterAnyOtherPosition) {
  const Network network = network_of(every_kind);
  const BoardSize size = *BoardSize::of(7, 6);
  const NetworkOutputs all = run_random(network, size, 9);
  for (const int threads : {0, 2, 5}) {
    run_random(network_of({.channels = 40}), BoardSize(), 4, threads);
    EXPECT_EQ(signature_of(run_random(network, size, 9, threads)), signature_of(all));
  }

  const RandomInputs inputs(size, 9, size.points());
  const NetworkOutputs last = *network.run(
      {1, size, std::span(inputs.planes).last(22 * 42), std::span(inputs.globals).last(19)});
  EXPECT_TRUE(std::ranges::equal(last.logits, std::span(all.logits).last(43)));
  EXPECT_EQ(last.values, std::vector{all.values.back()});
  EXPECT_EQ(last.scores, std::vector{all.scores.back()});
  EXPECT_TRUE(std::ranges::equal(last.ownership, std::span(all.ownership).last(42)));
}

TEST(Network, EvaluatesGamesFromBlacksSideOverLegalMoves) {
  const Network network = network_of(every_kind);
  const BoardSize size = *BoardSize::of(5, 4);
  const GameBatch one_move = *GameBatch::empty(1, {.size = size})->play(std::array{7L});
  const GameBatch batch =
      *GameBatch::concatenate(std::array{one_move, *one_move.play(std::array{8L})});
  std::vector<std::uint8_t> planes(2 * 22 * 20);
  std::vector<float> globals(2 * 19);
  batch.planes(Layout::katago, std::as_writable_bytes(std::span(planes))).value();
  batch.global_features(globals).value();

  const NetworkOutputs raw = *network.run({2, size, planes, globals});
  const Evaluation found = *network.evaluate(batch);
  for (int game = 0; game < 2; ++game) {
    const float sign = game == 0 ? -1 : 1;
    EXPECT_FLOAT_EQ(found.black_win_rate[game], (1 + sign * raw.values[game]) / 2);
    EXPECT_EQ(found.score[game], sign * raw.scores[game]);
    for (int i = game * 20; i < game * 20 + 20; ++i) {
      EXPECT_EQ(found.ownership[i], sign * raw.ownership[i]);
    }

    std::vector<double> weights(21);
    for (int i = 0; i < 21; ++i) weights[i] = std::exp(raw.logits[game * 21 + i]);
    weights[7] = weights[7 + game] = 0;
    const double total = std::reduce(weights.begin(), weights.end());
    for (int i = 0; i < 21; ++i) {
      EXPECT_NEAR(found.policy[game * 21 + i], weights[i] / total, 1e-5 * weights[i] / total);
    }
  }
  EXPECT_TRUE(network.evaluate(GameBatch())->policy.empty());
}

TEST(Network, RefusesInputsThatDoNotFit) {
  const Network network = network_of({});
  const BoardSize size = *BoardSize::square(3);
  RandomInputs inputs(size, 2, 1);
  const auto error = [&](const NetworkInputs& given, int threads = 1) {
    return network.run(given, threads).error().message;
  };
  EXPECT_EQ(error({3, size, inputs.planes, inputs.globals}),
            "`planes` has 396 elements: give 198 for each of the 3 positions");
  EXPECT_EQ(error({2, size, inputs.planes, {}}),
            "`globals` has 0 elements: give 19 for each of the 2 positions");
  EXPECT_TRUE(error({2, size, inputs.planes, inputs.globals}, -1).starts_with("invalid thread"));
  inputs.globals[20] = std::numeric_limits<float>::quiet_NaN();
  EXPECT_EQ(error({2, size, inputs.planes, inputs.globals}),
            "a global feature is not finite: give only finite numbers");
  EXPECT_EQ(network.with_backend(Backend::reference).error().kind, ErrorKind::unsupported);
}

TEST_P(NetworkKernels, ReportAnOverflowAndRecoverFromIt) {
  auto weights = RandomNetwork::of({});
  for (float& weight : weights.planes.weights) weight *= 1e38F;
  const Network huge = *Network::parse(NetworkFile::of(weights, 8))->with_backend(GetParam());
  const BoardSize size = *BoardSize::square(9);
  const RandomInputs inputs(size, 1, 1);
  const auto failed = huge.run({1, size, inputs.planes, inputs.globals}, 1);
  ASSERT_FALSE(failed);
  EXPECT_NE(failed.error().message.find("overflows"), std::string::npos);
  expect_as_the_reference({}, *BoardSize::of(7, 9), GetParam());
}

}  // namespace
}  // namespace hoshi::network_test
