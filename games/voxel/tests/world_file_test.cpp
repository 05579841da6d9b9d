#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <thread>

#include "voxel/tests/fixtures/worlds.hpp"

namespace parlor::voxel {
namespace {

using nlohmann::json;
using testing::HasSubstr;

WorldInfo flat_world() { return new_world("Flat", {.land = Land::flat}); }

class WorldFiles : public WithScratchFolder {
 protected:
  /// The fixture of format 1, after some more statements.
  Buffer fixture_after(const std::string& changes) {
    const auto path = fresh_path();
    SQLite::Database(utf8_of(path), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(fmt::format("PRAGMA synchronous = OFF; {} {}",
                          text_of(content_of("games/voxel/tests/fixtures/world-v1.sql")), changes));
    return content_of(path);
  }
};

TEST_F(WorldFiles, FormatOneOpensWhole) {
  auto world = WorldFile::open(put("old.world", fixture_after("")));
  WorldInfo expected{"Format one",
                     {Land::flat, 1, 4'000'000'000},
                     {{1.5, 2, -3.25}, Angle::degrees(90), Angle::degrees(-45), true},
                     {{block_named("glass")}, {4, 5, 6}},
                     {3600, false},
                     false};
  expected.spare_slots.back() = block_named("sand");
  EXPECT_EQ(world.info(), expected);
  EXPECT_EQ(world.positions(), (std::vector<ChunkPos>{{-1, 0, 2}, {5, -4, 6}}));
  EXPECT_EQ(block_in(world, {-31, 2, 67}), block_named("glass"));
  EXPECT_EQ(block_in(world, {-1, 31, 95}), block_named("torch[face=up]"));
  EXPECT_EQ(block_in(world, {160, -128, 192}), block_named("sand"));
  EXPECT_EQ(facts_in(fixture_after("")), (json{{"kind", "world"},
                                               {"name", "Format one"},
                                               {"seed", 4'000'000'000},
                                               {"land", "flat"},
                                               {"chunks", 2},
                                               {"non_air_blocks", chunk_volume + 2}}));
}

TEST_F(WorldFiles, AnOldFileTakesNewBlocksAtEveryWidth) {
  const auto path = put("old.world", fixture_after(""));
  Random random(1);
  PlacedChunks chunks;
  for (const int kinds : {1, 2, 4, 16, 256, 400})
    chunks.emplace_back(ChunkPos{kinds, 11, -kinds}, strewn_chunk(random, kinds));
  WorldFile::open(path).save(flat_world(), chunks);
  auto world = WorldFile::open(path);
  EXPECT_EQ(world.info(), flat_world());
  for (const auto& [at, chunk] : chunks) EXPECT_EQ(blocks_of(world.load(at)), blocks_of(chunk));
  EXPECT_EQ(block_in(world, {-31, 2, 67}), block_named("glass"));
}

TEST_F(WorldFiles, AnUploadThatIsNotQuiteAWorldIsRefusedWithItsReason) {
  const std::string counting =
      "WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n LIMIT 250000) ";
  std::string many_tables = "BEGIN;";
  for (int i = 0; i < 300; ++i) many_tables += fmt::format("CREATE TABLE t{} (a);", i);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"PRAGMA user_version = 3", "newer version of Parlor"},
      {"UPDATE world SET info = json_set(info, '$.generator.version', 1e300)", "newer version of Parlor"},
      {"UPDATE blocks SET name = 'rocket' WHERE number = 0", "\"rocket\""},
      {"PRAGMA application_id = 1", "not a world"},
      {"CREATE VIEW v AS SELECT 1", "tables"},
      {"CREATE TRIGGER t AFTER INSERT ON chunks BEGIN DELETE FROM chunks; END", "tables"},
      {"CREATE TABLE extra (a)", "tables"},
      {"DROP TABLE chunks", "tables"},
      {many_tables + "COMMIT", "tables"},
      {"UPDATE world SET info = '[[['", "description is damaged"},
      {"DELETE FROM world", "description is damaged"},
      {"UPDATE blocks SET name = 'sand'", "list of blocks"},
      {"UPDATE chunks SET y = 12", "outside the world"},
      {counting + "INSERT INTO chunks SELECT i, 0, 0, x'' FROM n", "more than 250000 chunks"}};
  for (const auto& [change, reason] : cases)
    EXPECT_THAT(refusal_of(fixture_after(change)), HasSubstr(reason)) << change;
  EXPECT_THAT(refusal_of({}), HasSubstr("empty"));
  EXPECT_THAT(refusal_of(Buffer(10'000, 13)), HasSubstr("not a world"));
}

TEST_F(WorldFiles, AnUploadLosesOnlyTheChunksThatCannotBeDecoded) {
  for (const auto& [change, lost] : {std::pair{"DELETE FROM blocks WHERE number = 1", "-1, 0, 2"},
                                     {"DELETE FROM blocks WHERE number = 3", "5, -4, 6"},
                                     {"UPDATE chunks SET blocks = x'' WHERE x = 5", "5, -4, 6"}}) {
    const json facts = upload(put(fixture_after(change)), fresh_path()).value();
    EXPECT_EQ(facts["chunks"], 1) << change;
    EXPECT_EQ(facts["remarks"], json{fmt::format("The chunk at {} is damaged, and is left out.", lost)});
  }
}

TEST_F(WorldFiles, ChunksThatLackOnlyTheirBlocksNamesAreNotGivenUpToARepair) {
  const Buffer content = fixture_after("DELETE FROM blocks WHERE number = 1");
  const auto path = put(content);
  EXPECT_THROW(WorldFile::open(path), std::runtime_error);
  EXPECT_TRUE(content_of(path) == content);
}

TEST_F(WorldFiles, AnUploadsNameIsMended) {
  const auto name_after = [&](const std::string& name) {
    WorldInfo info = flat_world();
    info.name = name;
    return upload(put(WorldFile(info).bytes()), fresh_path()).value()["name"];
  };
  EXPECT_EQ(name_after(" \t"), "My world");
  EXPECT_EQ(name_after(" Two\r\nlines "), "Two lines");
  EXPECT_EQ(name_after(std::string(59, 'a') + "ệệ"), std::string(59, 'a') + "ệ");
}

TEST_F(WorldFiles, RandomDamageIsRefusedOrLeavesASoundWorld) {
  const Buffer sound = fixture_after("PRAGMA page_size = 512; VACUUM");
  Random random(2);
  int refused = 0;
  constexpr int tries = 150;
  for (int i = 0; i < tries; ++i) {
    Buffer damaged = sound;
    for (int hits = random.between(1, 4); hits > 0; --hits)
      damaged[random.below(damaged.size())] = static_cast<std::uint8_t>(random.next());
    if (random.chance(0.1F)) damaged.resize(random.below(damaged.size()));
    const auto stored = fresh_path();
    const auto facts = upload(put(damaged), stored);
    refused += facts ? 0 : 1;
    if (!facts) continue;
    EXPECT_LE(facts->at("chunks"), 2);
    EXPECT_THAT(world_kind().validate_at(stored).problems, testing::IsEmpty());
  }
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, tries);
}

TEST_F(WorldFiles, ANewWorldIsAsWished) {
  const auto made = [](json wishes) {
    wishes.emplace("land", "flat");
    return facts_in(world_kind().create(wishes).value());
  };
  EXPECT_THAT(facts_in(world_kind().create({}).value()).dump(),
              testing::AllOf(HasSubstr("My world"), HasSubstr("natural")));
  EXPECT_EQ(made({{"name", "Home"}})["name"], "Home");
  EXPECT_EQ(made({{"seed", 42}})["seed"], 42);
  EXPECT_EQ(made({{"seed", " 4000000000 "}})["seed"], 4'000'000'000);
  EXPECT_EQ(made({{"seed", "42 acres"}}), made({{"seed", "42 acres"}}));
  EXPECT_NE(made({{"seed", "42 acres"}})["seed"], 42);
  EXPECT_NE(made({{"seed", ""}}), made({{"seed", ""}}));
  EXPECT_FALSE(world_kind().create({{"land", "lunar"}}));
}

/// Each save changes the clock and two chunks to one number.
void save_number(WorldFile& world, int number) {
  Random random(number);
  WorldInfo info = world.info();
  info.clock.second = number;
  const Chunk chunk = strewn_chunk(random, 16, 2000);
  world.save(info, {{{0, 0, 0}, chunk}, {{1 + number % 50, 0, 0}, chunk}});
}

testing::AssertionResult holds_one_whole_save(WorldFile& world) {
  const int number = world.info().clock.second;
  Random random(number);
  const auto expected = blocks_of(strewn_chunk(random, 16, 2000));
  if (blocks_of(world.load({0, 0, 0})) == expected &&
      blocks_of(world.load({1 + number % 50, 0, 0})) == expected)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "save " << number << " is torn";
}

TEST_F(WorldFiles, ADownloadIsOfOneMomentWhileAMatchWrites) {
  const auto path = put("live.world", WorldFile(flat_world()).bytes());
  auto live = WorldFile::open(path);
  save_number(live, 0);
  const std::jthread match([&](const std::stop_token& stop) {
    for (int number = 1; !stop.stop_requested(); ++number) save_number(live, number % Clock::seconds_a_day);
  });
  for (int i = 0; i < 5; ++i) {
    auto copy = WorldFile::open(download(path, "world", "Renamed"));
    EXPECT_EQ(copy.info().name, "Renamed");
    EXPECT_TRUE(holds_one_whole_save(copy));
  }
}

#ifndef _WIN32

/// While it lasts, no file can grow past a size.
class FullDisk {
 public:
  explicit FullDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit full{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
  }
  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_{};
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_F(WorldFiles, AFailedWriteThrowsAndLosesNothing) {
  const auto path = put("full.world", WorldFile(flat_world()).bytes());
  auto world = WorldFile::open(path);
  save_number(world, 1);
  const auto save_to_full_disk = [&] {
    const FullDisk full(std::filesystem::file_size(path_to("full.world-wal")) + 5000);
    save_number(world, 2);
  };
  EXPECT_THROW(save_to_full_disk(), std::runtime_error);
  for (auto after = WorldFile::open(download(path, "world", "After")); WorldFile * seen : {&world, &after}) {
    EXPECT_EQ(seen->info().clock.second, 1);
    EXPECT_TRUE(holds_one_whole_save(*seen));
  }
  save_number(world, 3);
  auto later = WorldFile::open(download(path, "world", "Later"));
  EXPECT_EQ(later.info().clock.second, 3);
  EXPECT_TRUE(holds_one_whole_save(later));
}

/// Tells `pipe` of each save that has returned. It closes the world now and then, which moves the log into
/// it.
[[noreturn]] void save_until_killed(const std::filesystem::path& path, int pipe) noexcept {
  for (;;) {
    auto world = WorldFile::open(path);
    for (int i = 0; i < 20; ++i) {
      const int number = world.info().clock.second + 1;
      save_number(world, number);
      if (write(pipe, &number, sizeof number) < 0) _exit(1);
    }
  }
}

using LongWorldFile = WithScratchFolder;

TEST_F(LongWorldFile, AHundredKillsLoseNoSaveThatReturned) {
  WorldFile first(flat_world());
  save_number(first, 0);
  const auto path = put("killed.world", first.bytes());
  Random random(3);
  int returned = 0;
  for (int kills = 0; kills < 100; ++kills) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t writer = fork();
    ASSERT_GE(writer, 0);
    if (writer == 0) save_until_killed(path, ends[1]);
    close(ends[1]);
    const auto hear = [&] { return read(ends[0], &returned, sizeof returned) > 0; };
    // Counting saves spreads the kills alike on a machine of any speed.
    for (int saves = random.between(0, 20); saves > 0; --saves) hear();
    std::this_thread::sleep_for(std::chrono::microseconds(random.between(0, 5000)));
    kill(writer, SIGKILL);
    int status = 0;
    waitpid(writer, &status, 0);
    while (hear()) continue;
    close(ends[0]);
    ASSERT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);

    ASSERT_THAT(world_kind().validate_at(path).problems, testing::IsEmpty());
    auto world = WorldFile::open(path);
    ASSERT_THAT(world.info().clock.second, testing::AnyOf(returned, returned + 1));
    ASSERT_TRUE(holds_one_whole_save(world));
    returned = world.info().clock.second;
    ASSERT_EQ(world.positions().size(), 1 + std::min(returned + 1, 50));
  }
  EXPECT_GT(returned, 100);
}

#endif

}  // namespace
}  // namespace parlor::voxel
