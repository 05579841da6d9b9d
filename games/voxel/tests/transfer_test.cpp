// Uploads, downloads and inspection, of files on a disk.

#include <SQLiteCpp/SQLiteCpp.h>

#include "engine/zip.hpp"
#include "voxel/errors.hpp"
#include "voxel/tests/fixtures/worlds.hpp"

namespace parlor::voxel {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class Transfer : public WithScratchFolder {
 protected:
  /// The world is then open, and its one chunk is only in its log.
  WorldFile play(std::string_view name) {
    auto world = WorldFile::open(put(name, WorldFile(info).bytes()));
    Chunk chunk;
    for (int voxel = 0; voxel < 100; ++voxel) chunk.set(voxel, block_named("glass"));
    world.save(info, {{{}, chunk}});
    return world;
  }

  fs::path world_of_noise(int chunks) {
    Random random(4);
    WorldWriter writer(path_to("noise.world"), info);
    for (int x = 0; x < chunks; ++x) writer.add({x, 0, 0}, noisy_chunk(random));
    writer.finish();
    return path_to("noise.world");
  }

  WorldInfo info = new_world("Test", {.land = Land::empty});
};

TEST_F(Transfer, AnOpenWorldIsInspectedWithItsLog) {
  const WorldFile open = play("open.world");
  EXPECT_EQ(world_kind().inspect_at(path_to("open.world")).value()["non_air_blocks"], 100);
}

TEST_F(Transfer, AKilledWorldIsReadWithItsLogAndLeftAsItWas) {
  const Buffer empty = WorldFile(info).bytes();
  const WorldFile open = play("open.world");
  const Buffer log = content_of(path_to("open.world-wal"));
  for (const std::string name : {"with index", "without 100% #index"}) {
    const fs::path path = put(name, empty);
    const fs::path log_path = put(name + "-wal", log);
    if (name == "with index") std::ignore = put(name + "-shm", Buffer(32'768));
    const auto before = files();
    EXPECT_EQ(world_kind().inspect_at(path).value()["non_air_blocks"], 100);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(upload(path, fresh_path()).value()["non_air_blocks"], 100);
    EXPECT_EQ(files().size(), before.size() + 1);
    EXPECT_TRUE(content_of(path) == empty);
    EXPECT_TRUE(content_of(log_path) == log);
  }
}

TEST_F(Transfer, TheLogOfAnEmptyFileIsKept) {
  std::ignore = put("a.world-wal", Buffer(100, 1));
  EXPECT_FALSE(world_kind().inspect_at(put("a.world", {})));
  EXPECT_THROW(WorldFile::open(path_to("a.world")), std::runtime_error);
  EXPECT_THAT(files(), ElementsAre("a.world", "a.world-wal"));
}

TEST_F(Transfer, EachWayMakesOneFileAndChangesNoOther) {
  const fs::path world = world_of_noise(3);
  const Buffer content = content_of(world);
  const json facts = world_kind().inspect_at(world).value();
  for (const char* format : {"world", "zip"})
    EXPECT_EQ(upload(download(world, format, "Test"), path_to(format)).value(), facts);
  EXPECT_THAT(files(), ElementsAre("1.world", "2.world", "noise.world", "world", "zip"));
  EXPECT_TRUE(content_of(world) == content);
}

TEST_F(Transfer, AFileThatIsThereAlreadyIsNeitherReplacedNorDeleted) {
  const fs::path world = world_of_noise(1);
  const fs::path taken = put("taken", Buffer{1});
  EXPECT_FALSE(upload(world, taken));
  for (const Export& form : world_kind().exports) EXPECT_FALSE(form.write(world, "Test", taken));
  EXPECT_EQ(content_of(taken), Buffer{1});
  EXPECT_THAT(files(), ElementsAre("noise.world", "taken"));
}

TEST_F(Transfer, AnImportStopsAtItsSizeAndLeavesNothing) {
  const fs::path world = world_of_noise(70);
  const auto size = static_cast<std::int64_t>(fs::file_size(world));
  for (const fs::path& from : {world, download(world, "zip", "Test")}) {
    const auto before = files();
    EXPECT_EQ(world_kind().import_file({from, path_to("to"), Trust::owner, 1 << 20}).error().text(),
              "it needs more than the 1 MB that there is room for");
    EXPECT_EQ(files(), before);
  }
  EXPECT_TRUE(world_kind().import_file({world, path_to("to"), Trust::owner, size}));
}

TEST_F(Transfer, AMatchOpensAndSavesAWorldThatADownloadIsReading) {
  const fs::path path = world_of_noise(1);
  WorldReader reading(path);
  WorldFile::open(path).save(info, {{{}, Chunk()}});
  EXPECT_EQ(reading.read({}).value().bits(), 4);
  EXPECT_EQ(WorldReader(path).read({}).value().bits(), 0);
}

TEST_F(Transfer, AVisitorsWorldMayUnpackToMoreTheLargerItIs) {
  constexpr std::uint64_t largest_chunk = 2 * chunk_volume + 4096;
  EXPECT_NO_THROW(Budget::of_visitors_world(500 * Budget::megabyte)
                      .spend_bytes(WorldFile::max_chunks * (largest_chunk - 1024)));
  EXPECT_NO_THROW(Budget::of_visitors_world(0).spend_chunks(WorldFile::max_chunks));

  // Each of these takes 64 kB unpacked, and under 1 kB in the file.
  std::vector<BlockId> palette(257, BlockId::air);
  const Chunk bomb = Chunk::from_parts(palette, std::vector<std::uint64_t>(Chunk::words_for(257))).value();
  WorldWriter writer(path_to("bomb.world"), info);
  writer.add({}, bomb);
  writer.finish();
  SQLite::Database(utf8_of(path_to("bomb.world")), SQLite::OPEN_READWRITE)
      .exec(
          "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 21000) "
          "INSERT INTO chunks SELECT i, 0, 0, (SELECT blocks FROM chunks WHERE x = 0) FROM n");
  WorldReader world(path_to("bomb.world"), Budget::of_visitors_world(fs::file_size(path_to("bomb.world"))));
  EXPECT_THAT([&] { world.read_all([](ChunkPos /*at*/, const Chunk& /*chunk*/) {}); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("unpacks to more than")));
}

TEST_F(Transfer, AZipWithAHugeListOfFilesIsRefusedUnread) {
  Buffer zip(17 << 20);
  std::ranges::copy(bytes_of("PK\3\4"), zip.begin());
  const auto end_record = std::span(zip).last(22);
  std::ranges::copy(bytes_of("PK\5\6"), end_record.begin());
  end_record[12] = end_record[15] = 1;
  EXPECT_THAT(refusal_of(zip), HasSubstr("more than 20000 files"));
}

TEST(WorldAdd, HandsItsArgumentsToTheProgram) {
  std::vector<DocumentAddition> asked;
  const CommandContext context{[&](const DocumentAddition& addition) -> Expected<void> {
    asked.push_back(addition);
    if (addition.file == "bad") return std::unexpected(errors::not_a_world());
    return {};
  }};
  const auto run = [&](const std::vector<std::string>& arguments) {
    return world_command().run(arguments, context);
  };
  ASSERT_TRUE(run({"add", "a.world", "--data", "D", "--config", "C", "--profile", "7"}));
  EXPECT_THAT(asked.back(), testing::FieldsAre("world", "a.world", "D", "C", 7));
  const CommandFailure failure = run({"add", "bad"}).error();
  EXPECT_THAT(asked.back(), testing::FieldsAre("world", "bad", "", "", std::nullopt));
  EXPECT_THAT(failure, testing::FieldsAre("cannot add bad: it is not a world", false));
  EXPECT_TRUE(run({"add"}).error().misused);
  EXPECT_TRUE(run({"add", "a.world", "--profile", "me"}).error().misused);
  EXPECT_EQ(asked.size(), 2);
}

}  // namespace
}  // namespace parlor::voxel
