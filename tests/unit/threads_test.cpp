// Library calls are safe from several threads at once, also on objects that they only read.
#include <gtest/gtest.h>
#include <unistd.h>

#include <barrier>
#include <filesystem>
#include <fstream>
#include <functional>
#include <future>
#include <string>
#include <vector>

#include "hoshi/area.hpp"
#include "hoshi/check.hpp"
#include "hoshi/picture.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/record_score.hpp"
#include "hoshi/search.hpp"
#include "hoshi/sgf.hpp"
#include "os/cpu_quota.hpp"

namespace hoshi::threads_test {
namespace {

constexpr int thread_count = 4;

/// Runs `call` on several threads from the same moment, each with its own seed, and only then
/// alone, so that the threads also race for whatever the first call sets up.
void expect_same_as_alone(const std::function<std::string(std::uint64_t seed)>& call) {
  std::barrier start(thread_count);
  std::vector<std::future<std::string>> together;
  together.reserve(thread_count);
  for (int seed = 0; seed < thread_count; ++seed) {
    together.push_back(std::async(std::launch::async, [&, seed] {
      start.arrive_and_wait();
      return call(seed);
    }));
  }
  for (const auto& answer : together) answer.wait();
  for (int seed = 0; seed < thread_count; ++seed) EXPECT_EQ(together[seed].get(), call(seed));
}

class SeveralThreads : public testing::Test {
 protected:
  const std::string sgf =
      "(;CA[Shift_JIS]PB[\x95\x5c]SZ[5]KM[0.5];B[ca];W[da];B[cb];W[db];B[cc];W[dc];B[cd];W[dd]"
      ";B[ce];W[de];B[];W[ab])";
  const Record record = parse_sgf(sgf)->front();
  const Game game = *replay(record, Rules(), 12);
};

TEST(CpuQuota, IsTheTightestOfTheControlGroupsInEitherVersion) {
  const std::filesystem::path root = testing::TempDir() + "cpu-quota-" + std::to_string(getpid());
  const auto quota_with = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
    return detail::os::cpu_quota(root);
  };
  EXPECT_EQ(quota_with("proc/self/cgroup", "0::/pod/job\n"), std::nullopt);
  EXPECT_EQ(quota_with("sys/fs/cgroup/pod/job/cpu.max", "max 100000\n"), std::nullopt);
  EXPECT_EQ(quota_with("sys/fs/cgroup/cpu.max", "800000 100000\n"), 8);
  EXPECT_EQ(quota_with("sys/fs/cgroup/pod/cpu.max", "250000 100000\n"), 3);

  EXPECT_EQ(quota_with("proc/self/cgroup", "5:memory:/a\n4:cpu,cpuacct:/docker/a\n"), std::nullopt);
  EXPECT_EQ(quota_with("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n"), std::nullopt);
  EXPECT_EQ(quota_with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n"), std::nullopt);
  EXPECT_EQ(quota_with("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n"), 1);
  std::filesystem::remove_all(root);
}

TEST_F(SeveralThreads, RunPlayoutsThatAreParallelThemselves) {
  expect_same_as_alone([](std::uint64_t seed) {
    const auto report = playout({.size = *BoardSize::square(5), .games = 600, .seed = seed});
    return std::to_string(report->signature);
  });
}

TEST_F(SeveralThreads, ReadCheckAndWriteRecords) {
  expect_same_as_alone([&](std::uint64_t) {
    std::string text;
    for (int round = 0; round < 50; ++round) {
      text += to_sgf(parse_sgf(sgf)->front());
      text += name(check(record, Rules())->verdict);
    }
    return text;
  });
}

TEST_F(SeveralThreads, CountAndDrawOneGame) {
  expect_same_as_alone([&](std::uint64_t seed) {
    const RecordScore counted = *score(record, score_options(record), {.seed = seed});
    const std::vector<float>& ownership = counted.life->ownership;
    return result_text(counted) + to_svg({.size = record.size,
                                          .stones = game.board().stones(),
                                          .territory = count_area(game.board()).owned,
                                          .ownership = {ownership.begin(), ownership.end()}});
  });
}

TEST_F(SeveralThreads, SearchOneGame) {
  expect_same_as_alone([&](std::uint64_t seed) {
    return testing::PrintToString(search(game, {.playouts = 200, .seed = seed})->visits);
  });
}

}  // namespace
}  // namespace hoshi::threads_test
