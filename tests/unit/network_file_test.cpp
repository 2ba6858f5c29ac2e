// The reader of KataGo's files. differential/network_test.cpp checks the weights that it finds.
#include <gtest/gtest.h>

#include <limits>

#include "fuzz/network_properties.hpp"
#include "hoshi/network.hpp"
#include "network/reader.hpp"
#include "support/network_file.hpp"

namespace hoshi::network_file_test {
namespace {

constexpr NetworkShape smallest{.version = 17, .channels = 1, .first_side = 1, .nested = true};

std::string edited(std::string_view from, std::string_view to) {
  std::string file = NetworkFile::of(smallest);
  return file.replace(file.find(from), from.size(), to);
}

void expect_refusal(std::string_view file, ErrorKind kind, std::string_view reason) {
  const Result<Network> network = Network::parse(file);
  ASSERT_FALSE(network) << reason;
  EXPECT_EQ(network.error().kind, kind) << network.error().message;
  EXPECT_NE(network.error().message.find(reason), std::string::npos) << network.error().message;
}

TEST(NetworkReader, NamesANetworkByItsContents) {
  const std::string name = Network::parse(NetworkFile::of(smallest))->name();
  EXPECT_TRUE(name.starts_with("random@")) << name;
  auto weights = RandomNetwork::of(smallest);
  weights.ownership.weights.back() += 1;
  EXPECT_NE(Network::parse(NetworkFile::of(weights, smallest.version))->name(), name);
}

TEST(NetworkReader, SaysWhichFeatureItDoesNotRun) {
  const auto expect = [](std::string_view from, std::string_view to, std::string_view reason) {
    expect_refusal(edited(from, to), ErrorKind::unsupported, reason);
  };
  expect("\n17\n", "\n7\n", "model version 7");
  expect("\n17\n", "\n18\n", "model version 18");
  expect("\n22\n", "\n23\n", "23 input planes");
  expect("150\n0 0", "150\n1 0", "by their rank");
  expect("150\n0 0", "150\n0 1", "pass-alive");
  expect("0\ntrunk", "1\ntrunk", "later KataGo");
  expect("\n0 0 0 0 0 0\n", "\n1 0 0 0 0 0\n", "RMS norm");
  expect("@BIN@", "0.25 ", "weights are text");
  expect("ordinary_block", "transformer_attention_block", "transformer_attention_block");
  expect("ACTIVATION_MISH", "ACTIVATION_GELU", "ACTIVATION_GELU");
  expect("conv\n3\n3", "conv\n5\n5", "5x5 filter");
  expect("conv\n3\n3\n1\n1\n1\n1", "conv\n3\n3\n1\n1\n2\n2", "dilated");
}

TEST(NetworkReader, SaysWhereAFileIsDamaged) {
  const auto expect = [](std::string_view file, std::string_view reason) {
    expect_refusal(file, ErrorKind::malformed_input, reason);
  };
  for (const char* other : {"", "(;GM[1]SZ[19])", "PK\3\4", "<!DOCTYPE html> <html> Not found"}) {
    expect(other, "not a KataGo network");
  }
  expect(edited("matmul\n19", "matmul\n18"), "18 channels in place of 19, at 'matmul'");
  expect(edited("trunk\n3", "trunk\n0"), "there are 0 blocks");
  expect(edited("norm\n1\n0.25", "norm\n1\nnan"), "'nan' stands in place of a number");
  expect(edited("norm\n1\n0.25", "norm\n1\n-9"), "-9 is not positive");
  expect(edited("@BIN@", "@BIN@more"), "run on past their end");
  expect(NetworkFile::of(smallest) + "more", "more follows");

  auto weights = RandomNetwork::of(smallest);
  weights.pass.weights[0] = std::numeric_limits<float>::infinity();
  expect(NetworkFile::of(weights, smallest.version), "not finite");
}

TEST(NetworkReader, RefusesAFileThatIsCutAnywhere) {
  const std::string file = NetworkFile::of(smallest);
  // The first words make it a network, and the last byte only ends a line.
  for (std::size_t length = file.find("19\n") + 3; length + 1 < file.size(); ++length) {
    expect_refusal(file.substr(0, length), ErrorKind::malformed_input, "cut short");
  }
}

TEST(NetworkReader, RefusesTooLargeANetworkByItsHeader) {
  const auto expect = [](std::string_view from, std::string_view to, std::string_view reason) {
    expect_refusal(edited(from, to), ErrorKind::limit_exceeded, reason);
  };
  expect("trunk\n3", "trunk\n129", "more than 128 blocks");
  expect("trunk\n3\n1", "trunk\n3\n99999999999", "more than 1024 channels");
  expect("trunk\n3\n1\n1", "trunk\n128\n512\n512", "more than 250000000 weights");
  expect("conv\n3\n3\n1\n1", "conv\n3\n3\n1\n1025", "more than 1024 channels");
  expect("bottleneck_block\nblock\n2", "bottleneck_block\nblock\n9", "more than 8 blocks within");
}

TEST(NetworkReader, CountsWeightsAsTheKernelsStoreThem) {
  // Each of these blocks is 74 KB in the file, and its padding would make it 4.7 MB in memory.
  auto weights = RandomNetwork::of(smallest);
  auto& bottleneck = weights.blocks.back();
  const detail::NetworkWeights::Norm wide{std::vector<float>(1024), std::vector<float>(1024)};
  auto inner = weights.blocks.front();
  inner.first = {3, 1, 1024, std::vector<float>(9 * 1024)};
  inner.last_norm = wide;
  inner.last = {3, 1024, 1, inner.first.weights};
  bottleneck.inner.assign(8, inner);
  weights.blocks = std::vector(128, bottleneck);
  expect_refusal(NetworkFile::of(weights, smallest.version), ErrorKind::limit_exceeded, "weights");
}

TEST(NetworkReader, ReadsLittleOfAnEndlessFile) {
  for (const char filler : {'\0', ' ', 'a'}) {
    std::size_t bytes = 0;
    const auto weights =
        detail::network::read_weights(detail::io::Input([&](std::span<char> block) {
          std::ranges::fill(block, filler);
          bytes += block.size();
          return Result<std::size_t>(bytes < 10'000'000 ? block.size() : 0);
        }));
    EXPECT_FALSE(weights);
    EXPECT_LT(bytes, 200'000U);
  }
}

TEST(AnyBytes, GiveANetworkOrAnError) {
  constexpr std::array pieces{"", "0", "1", "9", "-", "\n", "@BIN@", "\x7f\x7f", "\xff", "e9"};
  detail::Random random(1);
  for (int input = 0; input < 500; ++input) {
    std::string bytes;
    for (const int bound : {256, 256, 256, 3}) bytes += static_cast<char>(random.below(bound));
    bytes += pieces.at(random.below(pieces.size()));
    ASSERT_EQ(broken_network_property(bytes), "") << testing::PrintToString(bytes);
  }
}

}  // namespace
}  // namespace hoshi::network_file_test
