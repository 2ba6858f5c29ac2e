#include "hoshi/dataset.hpp"

#include <gtest/gtest.h>
#include <zlib.h>

#include <cmath>
#include <filesystem>

#include "core/random.hpp"
#include "dataset/dataset_writer.hpp"
#include "dataset/labels.hpp"
#include "dataset/npz_writer.hpp"
#include "fuzz/manifest_properties.hpp"
#include "io/json.hpp"
#include "os/files.hpp"

namespace hoshi::detail::dataset_test {
namespace {

namespace fs = std::filesystem;

class InAFolder : public testing::Test {
 protected:
  InAFolder() { EXPECT_NE(mkdtemp(folder.data()), nullptr); }
  ~InAFolder() override { fs::remove_all(folder); }

  std::string folder = testing::TempDir() + "hoshi-XXXXXX";
};

std::string gunzip(std::string file, std::size_t size) {
  std::string plain(size + 1, '\0');
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(file.data()),
                  .avail_in = static_cast<uInt>(file.size()),
                  .next_out = reinterpret_cast<Bytef*>(plain.data()),
                  .avail_out = static_cast<uInt>(plain.size())};
  EXPECT_EQ(inflateInit2(&stream, 16 + MAX_WBITS), Z_OK);
  EXPECT_EQ(inflate(&stream, Z_FINISH), Z_STREAM_END);
  plain.resize(stream.total_out);
  inflateEnd(&stream);
  return plain;
}

TEST(Deflate, ZlibRestoresRowsOfAnyLengthAndLikeness) {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    std::string plain;
    std::array<dataset::DeflateChunk, 2> chunks;
    for (dataset::DeflateChunk& chunk : chunks) {
      dataset::RowDeflater deflater;
      const std::size_t length = round < 4 ? 16383 + round : random.below(2 << round % 12);
      std::string row(length, static_cast<char>(round));
      for (std::uint64_t rows = round < 4 ? 4 : random.below(7); rows > 0; --rows) {
        for (auto changes = random.below(1 + (row.size() >> round % 9)); changes > 0; --changes) {
          row[random.below(row.size())] = static_cast<char>(random.next());
        }
        if (round >= 4 && random.below(8) == 0) row += '!';
        deflater.add(row);
        plain += row;
      }
      chunk = deflater.finish();
    }
    const std::vector<const dataset::DeflateChunk*> both{&chunks.front(), &chunks.back()};
    ASSERT_EQ(gunzip(dataset::to_gzip(both, ""), plain.size()), plain) << round;
  }
}

TEST(Npz, RefusesWhatAPlainZipCannotHold) {
  const dataset::DeflateChunk huge{.uncompressed_size = std::uint64_t{1} << 32};
  EXPECT_FALSE(dataset::to_npz(
      std::vector<dataset::NpyArray>{{"a", "|u1", {huge.uncompressed_size}, {&huge}}}, ""));
}

/// Three moves on 2×1 in a frame of 3×3, of which the second had a cheap search.
class SearchedGame : public testing::Test {
 protected:
  template <class T>
  std::vector<T> array_of(ShardFormat format, std::size_t index) const {
    const Record record{
        .size = *BoardSize::of(2, 1),
        .rules = Rules(),
        .komi = Komi(),
        .moves = {{Color::black, Point(1, 0)}, Move::pass(Color::white), Move::pass(Color::black)}};
    const std::array policy{0.25F, 0.5F, 0.25F};
    const std::array ownership{1.0F, 1.0F};
    std::vector<dataset::Targets> rows;
    for (const float value : {0.0F, 0.5F, 1.0F}) {
      const int move = static_cast<int>(rows.size());
      rows.push_back({move, policy, move != 1, 1, 2, ownership, value, 2 * value});
    }
    const dataset::EncodedGame game =
        dataset::encode_game({format, Layout::katago, *BoardSize::square(3)}, record, 0, rows);
    const dataset::DeflateChunk* const chunk = &game.orientations[0][index];
    const std::string bytes = gunzip(dataset::to_gzip({&chunk, 1}, ""), chunk->uncompressed_size);
    std::vector<T> numbers(bytes.size() / sizeof(T));
    bytes.copy(reinterpret_cast<char*>(numbers.data()), bytes.size());
    return numbers;
  }
};

TEST_F(SearchedGame, ACheapSearchTeachesNoPolicy) {
  const std::vector<float> policies = array_of<float>(ShardFormat::npz, 2);
  EXPECT_EQ(
      std::vector(policies.begin(), policies.begin() + 20),
      (std::vector<float>{0.25, 0.5, 0, 0, 0, 0, 0, 0, 0, 0.25, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));

  const std::vector<std::int16_t> visits = array_of<std::int16_t>(ShardFormat::katago, 2);
  EXPECT_EQ((std::array<int, 3>{visits[0], visits[1], visits[9]}), (std::array{7500, 15000, 7500}));
  const std::vector<float> targets = array_of<float>(ShardFormat::katago, 3);
  for (int row = 0; row < 3; ++row) {
    EXPECT_EQ(targets[80 * row + 26], row != 1) << "the policy's weight in row " << row;
    EXPECT_EQ(targets[80 * row + 28], row == 1) << "the reply's weight in row " << row;
  }
}

TEST_F(SearchedGame, KatagosTargetsBlendTheLaterValues) {
  const std::vector<float> targets = array_of<float>(ShardFormat::katago, 3);
  const float later = 1 - 1 / (1 + 2 * 0.176F);
  const float value = later * ((1 - later) * 0.5F + later);
  EXPECT_FLOAT_EQ(targets[4], (1 + value) / 2);
  EXPECT_FLOAT_EQ(targets[7], 2 * value);
  EXPECT_FLOAT_EQ(targets[22], 1 * 0.25F + 2 * 0.25F);
  EXPECT_EQ(targets[24], 0);
  // The last horizon is the row's own search, here for White.
  EXPECT_EQ(std::vector(&targets[80 + 16], &targets[80 + 20]),
            (std::vector{0.25F, 0.75F, 0.0F, -1.0F}));
}

TEST(RecordedResult, SaysOnlyWhatTheRecordKnows) {
  const std::pair<const char*, const char*> cases[] = {
      {"B+3.5", "1 3.5"},       {"w + 0,5", "-1 -0.5"}, {"B+0", "1 0"},      {"0", "0 0"},
      {"Jigo", "0 0"},          {"W+Resign", "-1 nan"}, {"B+T", "1 nan"},    {"White+", "-1 nan"},
      {"B+inf", "1 nan"},       {"B+-3", "1 nan"},      {"Void", "nan nan"}, {"?", "nan nan"},
      {"Both lost", "nan nan"}, {"", "nan nan"}};
  for (const auto& [text, expected] : cases) {
    const dataset::RecordedResult found = dataset::read_result(text);
    EXPECT_EQ((testing::Message() << found.result << ' ' << found.score).GetString(), expected)
        << text;
  }
}

const dataset::DatasetPlan small_plan{
    {.size = *BoardSize::of(3, 2)}, 5, 2, 2, {{"name", "\"[\\\n碁"}}};
const std::string small_manifest =
    dataset::to_json({small_plan, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}});

std::string problem_with(std::string_view text) {
  const Result<dataset::Manifest> manifest = dataset::parse_manifest(text);
  return manifest ? "" : manifest.error().message;
}

TEST(Manifest, ErrorsNameWhatIsWrong) {
  std::string zeros;
  for (std::size_t i = 0; i < io::max_json_values; ++i) zeros += "0,";
  const std::array<std::string, 3> cases[] = {
      {"\"version\": 3", "\"version\": 4", "use a newer hoshi"},
      {"\"version\": 3", "\"version\": 0", "version is not a whole number"},
      {"\"version\": 3", "\"version\": 1e999", "not JSON"},
      {"train-00001", "../../train", "'file' does not agree"},
      {"\"complete\": true", "\"complete\": false", "'complete' does not agree"},
      {"\"games\": 5", "\"games\": 9", "lists 3 shards of 5"},
      {"\"games\": 5", "\"games\": 9000000000000000000", "more than the limit"},
      {"\"games_per_shard\": 2", "\"games_per_shard\": 0", "a shard holds 1 to"},
      {"\"rows\": 2", "\"rows\": -2", "settings.rows is not a whole number"},
      {"{", "{\"a\":" + std::string(16, '['), "nested more than 16"},
      {"{", "{\"a\":[" + zeros, "more than 2000000 values"}};
  for (const auto& [old, replacement, problem] : cases) {
    std::string text = small_manifest;
    text.replace(text.find(old), old.size(), replacement);
    EXPECT_NE(problem_with(text).find(problem), std::string::npos) << problem_with(text);
  }
  EXPECT_EQ(problem_with("\xef\xbb\xbf{\"notes\": [],\r\n" + small_manifest.substr(1)), "");
}

TEST(Manifest, SurvivesSeededMutations) {
  Random random(1);
  int readable = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = small_manifest;
    const std::string chunk = text.substr(random.below(text.size()), random.below(4));
    text.replace(random.below(text.size()), random.below(4), chunk);
    ASSERT_EQ(broken_manifest_property(text), "") << text;
    readable += problem_with(text).empty();
  }
  EXPECT_GT(readable, 100);
}

TEST_F(InAFolder, AWriterStoresOnlyTheRightBytesFromElsewhere) {
  const dataset::DatasetWriter writer = *dataset::DatasetWriter::open(folder, small_plan);
  const std::vector<dataset::EncodedGame> games(2);
  dataset::DatasetPlan other = small_plan;
  other.source.clear();
  const std::string bytes = *dataset::shard_bytes(small_plan, 0, games);
  EXPECT_FALSE(writer.store(2, bytes));
  EXPECT_FALSE(writer.store(0, "X" + bytes.substr(1)));
  EXPECT_FALSE(writer.store(0, *dataset::shard_bytes(other, 0, games)));
  EXPECT_FALSE(writer.write(1, games));
  EXPECT_FALSE(*writer.has(0));
  EXPECT_TRUE(writer.store(0, bytes) && writer.store(0, bytes) && *writer.has(0));
  EXPECT_EQ(writer.finish()->games, 2);
}

TEST_F(InAFolder, AnExportThatIsStoppedGoesOnLater) {
  const std::vector<std::string> paths{folder + "/games.sgf"};
  os::write_file(paths[0], "(;SZ[3];B[aa])(;SZ[3];B[bb])(;SZ[3];B[cc];W[])").value();
  ExportOptions options{.games_per_shard = 1};
  options.on_progress = [](std::uint64_t done, std::uint64_t total) {
    return total == 0 || done < 2;
  };
  const DatasetSummary stopped = export_dataset(paths, folder, options)->dataset;
  EXPECT_TRUE(stopped.shards == 2 && !stopped.complete && stopped.interrupted);
  options.on_progress = {};
  const DatasetSummary resumed = export_dataset(paths, folder, options)->dataset;
  EXPECT_TRUE(resumed.positions == 4 && resumed.complete && !resumed.interrupted);

  const auto one_shard = [](std::uint64_t done, std::uint64_t) { return done < 1; };
  const DatasetCheck check = *check_dataset(folder, 1, one_shard);
  EXPECT_TRUE(check.dataset.interrupted && !check.dataset.complete && check.problems.empty());
  EXPECT_EQ(check.dataset.shards, 1U);
}

TEST_F(InAFolder, RecordsThatChangeDuringAnExportAreNotWritten) {
  const std::vector<std::string> paths{folder + "/game.sgf"};
  for (const char* const changed : {"(;SZ[3];B[bb])", "(;SZ[3])"}) {
    ASSERT_FALSE(os::write_atomically(paths[0], "(;SZ[3];B[aa])", {.replace = true}));
    ExportOptions options;
    options.on_progress = [&](std::uint64_t, std::uint64_t total) {
      return total == 0 || !os::write_atomically(paths[0], changed, {.replace = true});
    };
    const Result<ExportReport> report = export_dataset(paths, folder, options);
    EXPECT_TRUE(!report && report.error().message.starts_with("the records changed"));
    EXPECT_FALSE(fs::exists(folder + "/train-00000.npz"));
  }
}

TEST_F(InAFolder, ANewFileTakesTheNextFreeNameAndLeavesNoDraft) {
  EXPECT_EQ(*os::write_new_file(folder + "/a", ".txt", "one"), folder + "/a.txt");
  EXPECT_EQ(*os::write_new_file(folder + "/a", ".txt", "two"), folder + "/a-2.txt");
  EXPECT_FALSE(os::write_new_file(folder + "/" + std::string(300, 'a'), ".txt", "three"));
  EXPECT_EQ(*os::read_part(folder + "/a.txt", 1, 9), "ne");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), 2);
}

}  // namespace
}  // namespace hoshi::detail::dataset_test
