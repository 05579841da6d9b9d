// Worlds with a page lost, or cut short.

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>

#include "engine/file_bytes.hpp"
#include "engine/zip.hpp"
#include "voxel/tests/fixtures/worlds.hpp"

namespace parlor::voxel {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Places = std::set<ChunkPos>;

constexpr std::size_t page_bytes = 4096;

bool is_same(const Chunk& a, const Chunk& b) { return a.palette() == b.palette() && a.words() == b.words(); }

/// Its world has leaves, interior pages and overflow pages of both the table and the index.
class DamagedWorld : public WithScratchFolder {
 protected:
  DamagedWorld() {
    Random random(16);
    noise = noisy_chunk(random);
    for (int i = 0; i < 400; ++i) {
      chunks[{i % 20 - 10, i % 7 - 3, 1000 * (i / 20)}] = i % 200 == 75 ? noisy_chunk(random)
                                                          : i % 40 == 0 ? strewn_chunk(random, 5, 150)
                                                                        : Chunk(static_cast<BlockId>(i));
    }
    WorldWriter writer(path_to("sound.world"), info);
    for (const auto& [at, chunk] : chunks) writer.add(at, chunk);
    writer.finish();
    sound = content_of(path_to("sound.world"));
  }

  /// A file from before auto_vacuum has a list of free pages instead of a map of pointers.
  void make_old() {
    SQLite::Database(utf8_of(path_to("sound.world")), SQLite::OPEN_READWRITE)
        .exec(
            "PRAGMA auto_vacuum = NONE; VACUUM; INSERT INTO chunks VALUES (99, 0, 0, zeroblob(9000));"
            "DELETE FROM chunks WHERE x = 99");
    sound = content_of(path_to("sound.world"));
  }

  /// Those with any of their packed bytes in that part of the file, found by searching it for them.
  [[nodiscard]] Places chunks_within(std::size_t from, std::size_t to) {
    if (cells_.empty()) find_cells();
    Places found;
    for (const auto& [offset, at] : cells_) {
      if (offset >= from && offset < to) found.insert(at);
    }
    return found;
  }

  /// Checks each chunk that is there, and returns the others.
  [[nodiscard]] Places lost_in(const auto& read) const {
    Places lost;
    for (const auto& [at, expected] : chunks) {
      const std::optional<Chunk> chunk = read(at);
      if (!chunk) lost.insert(at);
      if (chunk) EXPECT_TRUE(is_same(*chunk, expected));
    }
    return lost;
  }

  void expect_playable(const fs::path& path, const Places& lost) const {
    auto world = WorldFile::open(path);
    ASSERT_EQ(world.positions().size(), chunks.size());
    world.save(info, {{{50, 0, 0}, noise}});
    for (const auto& [at, chunk] : chunks) {
      if (!lost.contains(at)) EXPECT_TRUE(is_same(world.load(at), chunk));
    }
    WorldReader after(path);
    for (const ChunkPos at : lost) EXPECT_FALSE(after.read(at));
    EXPECT_TRUE(is_same(after.read({50, 0, 0}).value(), noise));
  }

  void damage_each_page() {
    Random random(3);
    int unreadable = 0;
    for (std::size_t start = 0; start < sound.size(); start += page_bytes) {
      const Places expected = chunks_within(start, start + page_bytes);
      for (const bool garbled : {false, true}) {
        SCOPED_TRACE(fmt::format("page {}, garbled: {}", start / page_bytes + 1, garbled));
        Buffer content = sound;
        for (std::uint8_t& byte : std::span(content).subspan(start, page_bytes))
          byte = garbled ? static_cast<std::uint8_t>(random.next()) : 0;
        const fs::path path = put(content);
        if (!text_of(content).contains("\"generator\"")) {
          EXPECT_EQ(world_kind().inspect_at(path).error().at(0).text(), "its description is damaged");
          ++unreadable;
          continue;
        }
        {
          WorldReader world(path);
          EXPECT_EQ(world.info(), info);
          EXPECT_EQ(lost_in([&](ChunkPos at) { return world.read(at); }), expected);
          EXPECT_EQ(world.positions().size(), chunks.size()) << "a lost chunk must still be named";
        }
        EXPECT_TRUE(read_bytes<Buffer>(path, fs::file_size(path)) == content);
        expect_playable(path, expected);
      }
    }
    EXPECT_EQ(unreadable, 2);
  }

  WorldInfo info = new_world("Test", {.land = Land::empty});
  std::map<ChunkPos, Chunk> chunks;
  Chunk noise;
  Buffer sound;

 private:
  void find_cells() {
    SQLite::Database database(utf8_of(path_to("sound.world")), SQLite::OPEN_READWRITE);
    for (SQLite::Statement row(database, "SELECT x, y, z, blocks FROM chunks"); row.executeStep();) {
      const ChunkPos at{row.getColumn(0).getInt(), row.getColumn(1).getInt(), row.getColumn(2).getInt()};
      const std::string packed = row.getColumn(3).getString();
      const std::size_t step = packed.size() > page_bytes ? 200 : packed.size();
      for (std::size_t piece = 0; piece + step <= packed.size(); piece += step) {
        const std::size_t offset = text_of(sound).find(packed.substr(piece, step));
        if (offset != std::string_view::npos) cells_.emplace_back(offset, at);
      }
    }
  }

  std::vector<std::pair<std::size_t, ChunkPos>> cells_;
};

TEST_F(DamagedWorld, AnyOnePageTakesOnlyItsOwnChunksWithItAndTheWorldPlaysOn) { damage_each_page(); }

TEST_F(DamagedWorld, AnyOnePageOfAFileWithFreePagesTakesOnlyItsOwnChunks) {
  make_old();
  damage_each_page();
}

TEST_F(DamagedWorld, AFileCutShortKeepsWhatIsBeforeTheCutAndSaysThatMoreMayBeLost) {
  for (std::size_t size = 3 * page_bytes; size < sound.size(); size += page_bytes / 2) {
    SCOPED_TRACE(size);
    const fs::path path = put(Bytes(sound).first(size));
    WorldReader world(path);
    const Places lost = lost_in([&](ChunkPos at) { return world.read(at); });
    EXPECT_TRUE(std::ranges::includes(lost, chunks_within(size, sound.size())));
    EXPECT_TRUE(std::ranges::includes(chunks_within(size - size % page_bytes, sound.size()), lost));
    EXPECT_THAT(world.remarks(1), testing::Not(IsEmpty()));
  }
  const fs::path path = put(Bytes(sound).first(sound.size() - 2 * page_bytes));
  const json facts = world_kind().inspect_at(path).value();
  EXPECT_THAT(facts["remarks"].back().get<std::string>(), HasSubstr("cut short"));
  auto world = WorldFile::open(path);
  world.save(info, {{{50, 0, 0}, Chunk()}});
  EXPECT_EQ(world_kind().inspect_at(path)->at("chunks"), facts["chunks"].get<int>() + 1);
}

TEST_F(DamagedWorld, WhatIsStillInTheLogIsRescuedToo) {
  auto live = WorldFile::open(path_to("sound.world"));
  const ChunkPos changed = chunks.rbegin()->first;
  live.save(info, {{changed, chunks[changed] = Chunk(block_named("glass"))}});
  Buffer content = sound;
  // The root of the list of blocks, which no save touches.
  std::fill_n(content.begin() + 3 * page_bytes, page_bytes, 0);
  std::ignore = put("killed.world-wal", content_of(path_to("sound.world-wal")));
  WorldReader world(put("killed.world", content));
  EXPECT_EQ(lost_in([&](ChunkPos at) { return world.read(at); }), Places());
  EXPECT_THAT(world.remarks(1), ElementsAre(testing::Property(
                                    &Error::text, "The file is damaged, but every chunk can be read.")));
}

TEST_F(DamagedWorld, RemarksNameTwentyChunksAndCountTheRestButAnExportNamesAll) {
  SQLite::Database(utf8_of(path_to("sound.world")), SQLite::OPEN_READWRITE)
      .exec("UPDATE chunks SET blocks = x'00' WHERE z > 0");
  const json facts = world_kind().inspect_at(path_to("sound.world")).value();
  EXPECT_EQ(facts["damaged"], true);
  ASSERT_EQ(facts["remarks"].size(), 21);
  EXPECT_EQ(facts["remarks"][20], "Other chunks that are damaged and left out: 360.");
  const Buffer zip = content_of(download(path_to("sound.world"), "zip", "Test"));
  const Buffer remarks = folder_in_zip(zip).at("Test/remarks.txt").read();
  for (const auto& [at, chunk] : chunks) {
    const std::string remark = fmt::format("at {}, {}, {} is damaged", at.x, at.y, at.z);
    EXPECT_EQ(text_of(remarks).contains(remark), at.z > 0);
  }
}

using DamagedSample = WithScratchFolder;

TEST_F(DamagedSample, EveryWayOutGivesThirtySevenChunksAndNamesTheOther) {
  const fs::path sample = "../shared/samples/cases/world-bad-page/damaged.world";
  if (!fs::exists(sample)) GTEST_SKIP() << "../shared/samples/cases is absent";
  const fs::path path = put(content_of(sample));
  const std::string remark = "The chunk at -1, 1, 0 is damaged, and is left out.";
  for (const json& facts : {world_kind().inspect_at(path).value(), upload(path, fresh_path()).value()}) {
    EXPECT_EQ(facts["chunks"], 37);
    EXPECT_EQ(facts["remarks"], json{remark});
  }
  EXPECT_EQ(world_kind().validate_at(path).problems.at(0).text(), remark);
  for (const char* format : {"world", "zip"})
    EXPECT_EQ(world_kind().inspect_at(download(path, format, "World A")).value()["chunks"], 37);

  testing::internal::CaptureStderr();
  const std::vector<std::string> arguments{"export", utf8_of(path), "--to", utf8_of(path_to("World A"))};
  EXPECT_TRUE(world_command().run(arguments, {}));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr(remark));
  EXPECT_EQ(world_kind().inspect_at(path_to("World A")).value()["chunks"], 37);
}

}  // namespace
}  // namespace parlor::voxel
