#include <fmt/format.h>

#include <set>

#include "engine/zip.hpp"
#include "voxel/io/desktop_chunk.hpp"
#include "voxel/io/desktop_import.hpp"
#include "voxel/io/desktop_info.hpp"
#include "voxel/tests/fixtures/regions.hpp"
#include "voxel/tests/fixtures/worlds.hpp"

namespace parlor::voxel {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using Files = std::map<std::string, Buffer>;

WorldInfo world_of(Land land) { return new_world("Test", {.land = land, .seed = 7}); }

struct Imported {
  WorldFile file;
  std::vector<std::string> remarks;
};

void expect_same_chunks(WorldFile& a, WorldFile& b) {
  ASSERT_EQ(a.positions(), b.positions());
  for (const ChunkPos at : a.positions()) EXPECT_TRUE(blocks_of(a.load(at)) == blocks_of(b.load(at)));
}

Buffer chunk_record(Bytes data, const std::vector<Buffer>& palette) {
  return jbt::record(
      jbt::object({{"blocks", jbt::object({{"data", jbt::bytes(data)}, {"palette", jbt::list(palette)}})}}));
}

Buffer sand_record() { return chunk_record(Buffer(4096, 0xFF), {jbt::u32(0), jbt::u32(27)}); }

/// A world with a chunk of sand in another region, besides this file.
Buffer zip_with(const Buffer& region, const std::string& name = "r.0.0.0.hjbt") {
  static const Buffer info = info_to_jbt(world_of(Land::flat));
  return write_zip({{"world.jbt", info},
                    {"region/r.-1.0.0.hjbt", write_region({{{-1, 0, 0}, sand_record()}})},
                    {"region/" + name, region}});
}

class Desktop : public WithScratchFolder {
 protected:
  static auto convert(const std::string& way, const fs::path& from, const fs::path& to) {
    return world_command().run(std::vector<std::string>{way, utf8_of(from), "--to", utf8_of(to)}, {});
  }
  Imported imported(Bytes zip) {
    const fs::path to = fresh_path();
    const json facts = upload(put(zip), to).value();
    return {WorldFile::open(to), facts.value("remarks", json::array())};
  }
  Buffer export_zip(WorldFile& world, const std::string& name) {
    return content_of(download(put(world.bytes()), "zip", name));
  }
};

TEST_F(Desktop, OurFirstBlocksAreItsStates) {
  std::ifstream table("../shared/reference/block-states.tsv");
  if (!table) GTEST_SKIP() << "../shared/reference is absent";
  std::string line;
  std::getline(table, line);
  std::size_t state = 0;
  for (; std::getline(table, line); ++state) {
    const std::size_t first = line.find('\t') + 1;
    const std::size_t second = line.find('\t', first);
    const std::string family = line.substr(first, second - first);
    const std::string properties = line.substr(second + 1);
    EXPECT_EQ(all_blocks().all.at(std::stoul(line)).name,
              properties.empty() ? family : fmt::format("{}[{}]", family, properties));
    EXPECT_EQ(index(all_blocks().all.at(state).desktop), state);
  }
  EXPECT_EQ(state, desktop_blocks);
  for (const Block& block : all_blocks().all) EXPECT_LT(index(block.desktop), desktop_blocks) << block.name;
}

TEST_F(Desktop, TheSampleImportsAsExpectedAndSurvivesARoundTrip) {
  const std::string sample = "../shared/samples/cybrion/world-a";
  if (!fs::exists(sample + ".tar.gz")) GTEST_SKIP() << "../shared/samples/cybrion is absent";
#ifdef _WIN32
  GTEST_SKIP() << "Wine has no tar";
#endif
  // NOLINTNEXTLINE(bugprone-command-processor,concurrency-mt-unsafe): nothing else here reads a tar.
  ASSERT_EQ(std::system(fmt::format("tar -xzf {}.tar.gz -C \"{}\"", sample, utf8_of(path_to(""))).c_str()),
            0);
  const json expected = json::parse(content_of(sample + ".expected.json"));
  ASSERT_TRUE(convert("import", path_to("world-a"), path_to("a.world")));
  const json facts = facts_in(content_of(path_to("a.world")));
  for (const char* key : {"name", "seed", "chunks", "non_air_blocks"})
    EXPECT_EQ(facts[key], expected[key]) << key;
  EXPECT_EQ(world_kind().inspect_at(path_to("world-a")), facts);

  auto world = WorldFile::open(path_to("a.world"));
  for (const json& probe : expected["probes"])
    EXPECT_EQ(index(block_in(world, {probe["x"], probe["y"], probe["z"]})), probe["state_id"]) << probe;
  std::map<std::string, int> families;
  for (const ChunkPos at : world.positions()) {
    const Chunk chunk = world.load(at);
    for (std::size_t place = 0; const int count : chunk.palette_counts()) {
      const std::string& name = all_blocks()[chunk.palette()[place++]].name;
      if (name != "air") families[name.substr(0, name.find('['))] += count;
    }
  }
  EXPECT_EQ(json(families), expected["blocks_by_family"]);
  EXPECT_EQ(world.info().stance.feet, (Point{-12.5, 104.25 - 1.7, 7.75}));
  EXPECT_NEAR(world.info().stance.pitch.radians(), 5.875 - 6.2832, 0.001);
  EXPECT_NEAR(world.info().stance.yaw.radians(), 3.25 - 6.2832, 0.001);
  EXPECT_EQ(world.info().player_data.hotbar[1], block_named("plank[type=oak]"));

  ASSERT_TRUE(convert("export", path_to("a.world"), path_to("World A")));
  ASSERT_TRUE(convert("import", path_to("World A"), path_to("again.world")));
  const Buffer zip = content_of(download(path_to("a.world"), "zip", "World A"));
  EXPECT_EQ(facts_in(zip), facts);
  ASSERT_TRUE(upload(put(zip), path_to("unzipped.world")));
  for (const char* name : {"again.world", "unzipped.world"}) {
    auto again = WorldFile::open(path_to(name));
    EXPECT_EQ(again.info(), world.info());
    expect_same_chunks(again, world);
  }
}

TEST_F(Desktop, ItsFilesAreFoundInAnyLetterCaseAndBesideABackup) {
  const Buffer info = info_to_jbt(world_of(Land::flat));
  const Files files{{"saves/Мир/World.JBT", info},
                    {"saves/Мир/Region/R.0.0.0.HJBT", write_region({{{0, 0, 0}, sand_record()}})},
                    {"saves/Мир/backup/world.jbt", info}};
  const json facts = facts_in(write_zip(files));
  EXPECT_EQ(facts["chunks"], 1);
  EXPECT_FALSE(facts.contains("remarks"));

  for (const auto& [path, content] : files) {
    fs::create_directories(path_to("") / path_from_utf8(folder_of(path)));
    write_new_file(path_to("") / path_from_utf8(path), content);
  }
  EXPECT_EQ(world_kind().inspect_at(path_to("saves")), facts);
  EXPECT_TRUE(convert("import", put("a.zip", write_zip(files)), path_to("a.world")));
}

TEST_F(Desktop, AZipWithoutRegionsOrWithOurOwnFileSaysSo) {
  EXPECT_THAT(imported(write_zip({{"world.jbt", info_to_jbt(world_of(Land::flat))}})).remarks,
              ElementsAre(HasSubstr("no region files")));
  EXPECT_THAT(refusal_of(write_zip({{"a.world", WorldFile(world_of(Land::flat)).bytes()}})),
              HasSubstr("it holds a.world; unzip"));
}

TEST_F(Desktop, EmptyLandGoesOutAsJustItsChunksAtEveryWidth) {
  Random random(1);
  WorldFile world(world_of(Land::empty));
  for (int y = lowest_chunk; const int kinds : {1, 2, 3, 5, 17, 321})
    world.save(world.info(), {{{-kinds, y++, 31 * kinds}, strewn_chunk(random, kinds)}});
  auto again = imported(export_zip(world, "Test"));
  expect_same_chunks(again.file, world);
  EXPECT_THAT(again.remarks, testing::IsEmpty());
}

TEST_F(Desktop, OurGroundGoesOutInWholeColumnsWithItsLossesNamed) {
  WorldFile world(world_of(Land::flat));
  Chunk built;
  built.set(0, block_named("snow"));
  built.set(1, block_named("torch[face=up]"));
  world.save(world.info(), {{{40, 1, 0}, built}, {{40, 7, 0}, Chunk(block_named("glass"))}});
  const Buffer zip = export_zip(world, "Ví/dụ 2");
  const Folder files = folder_in_zip(zip);
  EXPECT_EQ(text_of(files.at("V_d_ 2/remarks.txt").read()),
            "Substituted: 1 of snow became wool white.\nSubstituted: 1 of torch became air.\n"
            "Outside y -64 to 223, where the desktop shows nothing: 32768 of glass.\n"
            "It is called \"V_d_ 2\", since the desktop takes only plain names.\n");

  auto again = imported(zip).file;
  EXPECT_EQ(again.info().name, "V_d_ 2");
  EXPECT_EQ(again.positions().size(), (7 * 7 + 1) * 9 + 1);
  EXPECT_EQ(block_in(again, {1280, 32, 0}), block_named("wool[color=white]"));
  for (const int x : {0, 1280}) {
    EXPECT_EQ(block_in(again, {x, -64, 0}), block_named("rock[type=stone]"));
    EXPECT_EQ(block_in(again, {x, -1, 0}), block_named("soil[type=grass]"));
    EXPECT_EQ(block_in(again, {x, 223, 0}), BlockId::air);
  }
}

TEST_F(Desktop, AZipMayBeMadeByAnySystem) {
  const Buffer info = info_to_jbt(world_of(Land::flat));
  const Buffer region = write_region({{{0, 0, 0}, sand_record()}});
  const Buffer junk(30, 1);
  for (const Files& files : {Files{{"world.jbt", info}, {"region/r.0.0.0.hjbt", region}},
                             Files{{"Thế giới\\world.jbt", info}, {"Thế giới\\region\\r.0.0.0.hjbt", region}},
                             Files{{"W/", {}},
                                   {"W/world.jbt", info},
                                   {"W/region/r.0.0.0.hjbt", region},
                                   {"W/region/.DS_Store", junk},
                                   {"W/region/._r.0.0.0.hjbt", junk},
                                   {"__MACOSX/W/._world.jbt", junk}}}) {
    const json facts = facts_in(write_zip(files));
    EXPECT_EQ(facts["non_air_blocks"], chunk_volume);
    EXPECT_FALSE(facts.contains("remarks"));
  }
  EXPECT_THAT(refusal_of(write_zip({{"a/world.jbt", info}, {"b/world.jbt", info}})), HasSubstr("2 worlds"));
  EXPECT_THAT(refusal_of(write_zip({{"notes.txt", junk}})), HasSubstr("no world.jbt"));
  EXPECT_THAT(refusal_of(write_zip({{"world.jbt", junk}})), HasSubstr("world.jbt is damaged"));
  EXPECT_THAT(refusal_of(Bytes(zip_with(region)).first(500)), HasSubstr("damaged zip"));
}

TEST_F(Desktop, ADamagedRegionIsNamedAndTheRestIsRead) {
  const Buffer sound = write_region({{{0, 0, 0}, sand_record()}});
  const auto with_byte = [&](std::size_t place, std::uint8_t value) {
    Buffer region = sound;
    region[place] = value;
    return region;
  };
  // Its magic, sector size, count, and its entry's id, first sector and length.
  for (const Buffer& region :
       {Buffer(), Buffer(sound.begin(), sound.end() - 1), with_byte(0, 0), with_byte(8, 3), with_byte(15, 1),
        with_byte(19, 1), with_byte(23, 0xFF), with_byte(24, 0)}) {
    const json facts = facts_in(zip_with(region));
    EXPECT_EQ(facts["chunks"], 1);
    EXPECT_THAT(facts["remarks"].dump(), HasSubstr("r.0.0.0.hjbt is damaged"));
  }
  EXPECT_THAT(imported(zip_with(sound, "r.0.0.0 - Copy.hjbt")).remarks, ElementsAre(HasSubstr("Copy.hjbt")));
  EXPECT_THAT(imported(zip_with(sound, "r.0.1.0.hjbt")).remarks,
              ElementsAre(HasSubstr("not imported: 1 chunk, at (0, 32, 0)")));
}

TEST_F(Desktop, ADamagedChunkIsNamedAndItsNeighbourIsRead) {
  Buffer nested = jbt::u32(0);
  for (int depth = 0; depth < 100; ++depth) nested = jbt::list({nested});
  Buffer garbled = sand_record();
  garbled[8] ^= 0xFFU;
  for (const Buffer& record :
       {garbled, chunk_record(Buffer(5000), {jbt::u32(0)}), chunk_record(Buffer(4096, 1), {jbt::u32(0)}),
        chunk_record(Buffer(4096), {jbt::string("air")}), chunk_record({}, {nested}),
        chunk_record({}, {jbt::bytes(Buffer(jbt::largest_record))}), jbt::record(jbt::object({})),
        jbt::record(Buffer{2, 0xFF, 0xFF, 0xFF, 0xFF}), jbt::record(Buffer{16})}) {
    auto world = imported(zip_with(write_region({{{0, 0, 0}, sand_record()}, {{1, 2, 3}, record}})));
    EXPECT_EQ(world.file.positions().size(), 2);
    EXPECT_THAT(world.remarks,
                ElementsAre("region/r.0.0.0.hjbt is damaged. Left out: 1 chunk, at (1, 2, 3)."));
  }
}

TEST_F(Desktop, RareButValidChunksAreRead) {
  Buffer wide(4 * chunk_volume);
  for (const int voxel : {1, 2, 3}) wide[4 * voxel] = static_cast<std::uint8_t>(voxel);
  auto world = imported(zip_with(
      write_region({{{0, 0, 0}, chunk_record(wide, {jbt::u32(0), jbt::u32(27), jbt::u32(27), jbt::u32(321)})},
                    {{0, 1, 0}, chunk_record({}, {jbt::u32(27)})}})));
  EXPECT_EQ(block_in(world.file, {0, 0, 2}), block_named("sand"));
  EXPECT_THAT(world.file.load({0, 0, 0}).palette_counts(), ElementsAre(chunk_volume - 2, 2));
  EXPECT_THAT(world.file.load({0, 1, 0}).palette(), ElementsAre(BlockId::air));
  EXPECT_THAT(world.remarks, ElementsAre(HasSubstr("read as air: 1.")));
}

TEST_F(Desktop, RandomDamageToARegionSparesTheOthers) {
  Random random(2);
  const Buffer sound =
      write_region({{{0, 0, 0}, jbt::record(chunk_to_tag(strewn_chunk(random, 20, 20), all_blocks()))}});
  const Buffer zip = zip_with(sound);
  Folder folder = folder_in_zip(zip);
  int noticed = 0;
  for (int i = 0; i < 150; ++i) {
    // Between its index and its record there is only padding.
    Buffer damaged = sound;
    const std::size_t place =
        random.chance(0.3F) ? random.below(28) : sound.size() - 1 - random.below(sound.size() % 1024);
    damaged[place] = static_cast<std::uint8_t>(random.next());
    folder["region/r.0.0.0.hjbt"] = file_in_memory(damaged);
    std::set<ChunkPos> seen;
    const auto remarks =
        DesktopWorld(folder, Budget::of_visitor()).read([&](ChunkPos at, const Chunk& /*chunk*/) {
          seen.insert(at);
        });
    EXPECT_TRUE(seen.contains({-1, 0, 0}));
    noticed += remarks.empty() ? 0 : 1;
  }
  EXPECT_GT(noticed, 50);
}

TEST_F(Desktop, ABombIsRefusedBeforeAnyChunkIsDecoded) {
  std::map<ChunkPos, Buffer> records;
  const Buffer large = jbt::record(Buffer(jbt::largest_record));
  for (int i = 0; i < 1024; ++i) records[{i % 32, 0, i / 32}] = large;
  EXPECT_THAT(refusal_of(zip_with(write_region(records))), HasSubstr("unpacks to more than 1024 MB"));

  Buffer crowded = write_region({{{0, 0, 0}, sand_record()}});
  crowded[13] = 0x7F;
  Files files{{"world.jbt", info_to_jbt(world_of(Land::flat))}};
  for (const int x : {0, 1, 2}) files[fmt::format("region/r.{}.0.0.hjbt", x)] = crowded;
  EXPECT_THAT(refusal_of(write_zip(files)), HasSubstr("more than 65536 chunks"));
}

TEST_F(Desktop, TheCommandsOverwriteNothingAndTellMisuseFromFailure) {
  const Buffer content = WorldFile(world_of(Land::empty)).bytes();
  const fs::path file = put("a.world", content);
  ASSERT_TRUE(convert("export", file, path_to("Test")));
  for (const auto& refused :
       {convert("export", file, path_to("Test")), convert("import", path_to("Test"), file)}) {
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().message, HasSubstr("is there already"));
    EXPECT_FALSE(refused.error().misused);
  }
  EXPECT_EQ(content_of(file), content);
  EXPECT_FALSE(convert("export", path_to("Test/world.jbt"), path_to("other")));
  EXPECT_FALSE(fs::exists(path_to("other")));
  EXPECT_TRUE(convert("melt", file, path_to("other")).error().misused);
}

}  // namespace
}  // namespace parlor::voxel
