// The formats, their limits, and the kind of file.

#include "voxel/io/schematic.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/zip.hpp"
#include "voxel/io/schematic/minecraft_blocks.hpp"
#include "voxel/io/schematic_kind.hpp"
#include "voxel/tests/fixtures/schematics.hpp"
#include "voxel/tests/fixtures/worlds.hpp"

namespace parlor::voxel {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

Expected<ImportedClip> clip_in(Bytes file) { return read_clip(file, all_blocks(), default_rules()); }
json schematic_facts(Bytes file) { return inspect_file(schematic_kind(), text_of(file)).value(); }

std::string why_refused(Bytes file) {
  const auto read = clip_in(file);
  return read ? "nothing" : read.error().text();
}

const std::string& state_at(const Schematic& schematic, BlockPos at) {
  const BlockBox box{{}, schematic.size - BlockPos{1, 1, 1}};
  return schematic.palette.at(schematic.cells.at(box.index_of(at))).minecraft;
}

TEST(SchematicSamples, GiveTheirValuesAndSurviveWritingAndReadingAgain) {
  const std::filesystem::path folder = "../shared/samples/schematics";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "../shared/samples/schematics is absent";
  const json samples = json::parse(content_of(folder / "expected.json"));
  EXPECT_EQ(samples.size(), 12U);
  for (const auto& [name, expected] : samples.items()) {
    SCOPED_TRACE(name);
    const Buffer original = content_of(folder / name);
    const ImportedClip first = clip_in(original).value();
    for (const Buffer& file : {original, schematic_kind().normalize(text_of(original)).value()}) {
      const json facts = schematic_facts(file);
      EXPECT_EQ(facts["kind"], "schematic");
      EXPECT_EQ(facts["size"], expected["size"]);
      EXPECT_EQ(facts["non_air_blocks"], expected["non_air_blocks"]);
      const Schematic schematic = read_schematic(file);
      for (const json& probe : expected["probes"]) {
        const std::string& state = state_at(schematic, {probe["at"][0], probe["at"][1], probe["at"][2]});
        EXPECT_EQ(probe["block"], state.substr(0, state.find('[')));
      }
      EXPECT_EQ(clip_in(file)->clip.blocks, first.clip.blocks);
    }
    const ImportedClip again = clip_in(write_schem(first.clip, all_blocks(), name)).value();
    EXPECT_EQ(again.clip.size, first.clip.size);
    EXPECT_EQ(again.clip.blocks, first.clip.blocks);
    EXPECT_TRUE(again.remarks.empty());
  }
}

TEST(SchematicSamples, HaveEveryNameThatWeWriteAndThatMinecraftHadByThen) {
  const std::filesystem::path sample = "../shared/samples/schematics/Nucleation/all_items.litematic";
  if (!std::filesystem::exists(sample)) GTEST_SKIP() << "../shared/samples/schematics is absent";
  std::set<std::string_view> known{"water",       "wall_torch",         "oak_wall_sign",
                                   "short_grass", "potted_azalea_bush", "pearlescent_froglight"};
  const Schematic all_items = read_schematic(content_of(sample));
  for (const Schematic::State& state : all_items.palette) known.insert(minecraft::name_in(state.minecraft));
  for (std::size_t id = 0; id < all_blocks().all.size(); ++id) {
    const std::string_view name = minecraft::name_in(minecraft::state_of(static_cast<BlockId>(id)));
    const bool is_later = name.contains("cherry") || name.contains("mangrove") || name.starts_with("mud");
    EXPECT_TRUE(known.contains(name) || is_later || name.ends_with("_bed")) << name;
  }
}

TEST(Sponge, EachVersionIsReadGzippedOrNotWithVarintsOfSeveralBytes) {
  std::vector<std::string> states(17'000);
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = "mod:block" + std::to_string(i);
  states[0] = "minecraft:cave_air";
  states[200] = "minecraft:sand";
  states[16'385] = "minecraft:glass";
  for (const int version : {1, 2, 3}) {
    const Buffer plain = sponge_file(version, {1, 3, 1}, states, {0xC8, 1, 0, 0x81, 0x80, 1});
    for (const Buffer& file : {plain, nbt::gzip(plain)}) {
      EXPECT_THAT(clip_in(file).value().clip.blocks,
                  ElementsAre(block_named("sand"), BlockId::air, block_named("glass")));
      EXPECT_EQ(schematic_facts(file),
                (json{{"kind", "schematic"}, {"size", {1, 3, 1}}, {"non_air_blocks", 2}}));
    }
  }
}

TEST(Sponge, ANameSurvivesInAnyScript) {
  const Buffer file = write_schem({{1, 1, 1}, {BlockId::air}}, all_blocks(), "Nhà 家 \U0001F3E0");
  EXPECT_EQ(schematic_facts(file)["name"], "Nhà 家 \U0001F3E0");
  EXPECT_TRUE(text_of(nbt::gunzip(file)).contains("\xED\xA0\xBC\xED\xBF\xA0")) << "Java needs surrogates";
}

TEST(Litematic, RegionsReachBackOverlapAndLeaveGaps) {
  const Buffer file =
      litematic_file({litematic_region({-4, 7, 1}, {-3, 1, -1}, {"air", "sand", "ice"}, {1, 2, 2}),
                      litematic_region({-5, 7, 1}, {2, 1, 1}, {"air", "glass"}, {0, 1}),
                      litematic_region({-2, 7, 1}, {1, 1, 1}, {"cactus"}, {0})});
  EXPECT_THAT(clip_in(file).value().clip.blocks,
              ElementsAre(block_named("sand"), block_named("ice"), block_named("glass"), BlockId::air,
                          block_named("cactus")));
  EXPECT_EQ(schematic_facts(file),
            (json{{"kind", "schematic"}, {"name", "Parts"}, {"size", {5, 1, 1}}, {"non_air_blocks", 5}}));
  const Buffer stored = schematic_kind().normalize(text_of(file)).value();
  EXPECT_TRUE(read_schematic(stored).is_gzipped_sponge);
  EXPECT_EQ(schematic_facts(stored)["name"], "Parts");
}

TEST(Litematic, CellsStraddleLongsAtEveryWidth) {
  Random random(1);
  for (const std::size_t kinds : {2, 5, 17, 33, 100, 600}) {
    std::vector<std::string> names(kinds);
    for (std::size_t i = 0; i < kinds; ++i) names[i] = std::to_string(i);
    std::vector<std::size_t> cells(105);
    for (std::size_t& cell : cells) cell = random.below(kinds);
    const Schematic read = read_schematic(litematic_file({litematic_region({}, {-3, 5, -7}, names, cells)}));
    for (std::size_t i = 0; i < cells.size(); ++i)
      ASSERT_EQ(read.palette[read.cells[i]].minecraft, names[cells[i]]);
  }
}

TEST(SchematicLimits, WhatIsTooLargeIsRefusedWithItsSize) {
  const auto speck = [](BlockPos at) { return litematic_region(at, {1, 1, 1}, {"sand"}, {0}); };
  EXPECT_THAT(why_refused(litematic_file({speck({-2'000'000'000, 0, 0}), speck({2'000'000'000, 0, 9})})),
              HasSubstr("it measures 4000000001 × 1 × 10, and a schematic has at most 16777216 blocks"));
  EXPECT_THAT(why_refused(sponge_file(2, {65'535, 65'535, 65'535}, {"sand"}, {0})),
              HasSubstr("65535 × 65535 × 65535"));
  const nbt::Value cube = litematic_region({}, {256, 256, 256}, {"sand"}, {0});
  EXPECT_EQ(why_refused(litematic_file({cube, cube})), "its regions add up to more than 16777216 blocks");

  const Buffer longer = sponge_file(2, {257, 1, 1}, {"sand"}, Buffer(257));
  const std::string cause =
      "it measures 257 × 1 × 1, and a paste has at most 262144 blocks, and 256 on a side";
  EXPECT_EQ(why_refused(longer), cause);
  EXPECT_THAT(schematic_facts(longer)["remarks"][0].get<std::string>(), HasSubstr(cause));
  EXPECT_EQ(schematic_facts(longer)["errors"]["remarks"][0]["code"], "voxel.cannot_be_pasted");
}

TEST(SchematicLimits, BombsOfEachKindAreRefused) {
  const auto holding = [](const nbt::Value& value) {
    return nbt::document("", nbt::compound({{"Width", value}}));
  };
  EXPECT_EQ(why_refused(nbt::gzip(Buffer(nbt::max_unpacked_bytes + 1))), "it unpacks to more than 64 MB");
  EXPECT_EQ(why_refused(Buffer(Schematic::max_file_bytes + 1)), "it is larger than 16 MB");
  nbt::Value nested = nbt::list({});
  for (int depth = 0; depth < nbt::max_depth; ++depth) nested = nbt::list({nested});
  EXPECT_EQ(why_refused(holding(nested)), "its tags are nested too deeply");
  for (const nbt::Type type : {nbt::Type::bytes, nbt::Type::ints, nbt::Type::longs}) {
    EXPECT_EQ(why_refused(holding({type, {0x7F, 0xFF, 0xFF, 0xFF}})), "it is cut short");
    EXPECT_EQ(why_refused(holding({type, {0xFF, 0xFF, 0xFF, 0xFF}})), "it is cut short");
  }
  nbt::Value empty_compounds{nbt::Type::list, {10, 0x7F, 0xFF, 0xFF, 0xFF}};
  empty_compounds.payload.resize(nbt::max_tags + 10);
  EXPECT_EQ(why_refused(holding(empty_compounds)), "it has more than 4000000 tags");
  EXPECT_THAT(why_refused(sponge_file(2, {1, 1, 1}, std::vector<std::string>(65'536), {0})),
              HasSubstr("more than 65535"));
  EXPECT_THAT(why_refused(sponge_file(2, {1, 1, 1}, {std::string(513, 'a')}, {0})),
              HasSubstr("longer than 512"));
}

TEST(SchematicErrors, AFileOfAnotherKindIsNamed) {
  using namespace std::string_view_literals;
  const auto gzipped = [](const nbt::Members& root) {
    return nbt::gzip(nbt::document("", nbt::compound(root)));
  };
  EXPECT_THAT(why_refused(gzipped({{"Width", nbt::i16(1)}, {"Blocks", nbt::bytes({})}})),
              HasSubstr("MCEdit"));
  EXPECT_THAT(why_refused(gzipped({{"size", nbt::list({})}, {"blocks", nbt::list({})}})),
              HasSubstr("structure block"));
  EXPECT_THAT(why_refused(bytes_of("\x0A\0\0\x03\x0E\0format_version\x01\0\0\0\0"sv)), HasSubstr("Bedrock"));
  EXPECT_THAT(why_refused(write_zip({{"house.schem", {1}}})), HasSubstr("it is a zip"));
  EXPECT_THAT(why_refused(sponge_file(4, {1, 1, 1}, {"sand"}, {0})), HasSubstr("of version 4"));
  EXPECT_EQ(why_refused(gzipped({{"Data", nbt::compound({})}})), "it is not a .schem or a .litematic");
  EXPECT_EQ(why_refused(bytes_of("A house")), "it is not a .schem or a .litematic");
  EXPECT_EQ(why_refused({}), "it is empty");
}

TEST(SchematicErrors, DamageIsNamed) {
  const Buffer plain = sponge_file(2, {2, 1, 1}, {"sand"}, {0, 0});
  for (const Buffer& file : {plain, nbt::gzip(plain)}) {
    for (std::size_t size = 2; size < file.size(); ++size)
      ASSERT_EQ(why_refused(Bytes(file).first(size)), "it is cut short") << size;
  }
  Buffer bad_checksum = nbt::gzip(plain);
  bad_checksum[bad_checksum.size() - 6] ^= 1U;
  EXPECT_EQ(why_refused(bad_checksum), "it does not decompress");
  for (const Buffer& data : {Buffer{0}, Buffer{0, 0, 0}, Buffer{0, 0x80}, Buffer(9, 0xFF)})
    EXPECT_THAT(why_refused(sponge_file(2, {2, 1, 1}, {"sand"}, data)), HasSubstr("does not match its size"));
  EXPECT_THAT(why_refused(sponge_file(3, {2, 1, 1}, {"sand"}, {0, 1})), HasSubstr("not in its palette"));
  EXPECT_EQ(why_refused(sponge_file(2, {0, 1, 1}, {"sand"}, {})), "its size is impossible");
  EXPECT_EQ(why_refused(litematic_file({})), "it has no regions");
  EXPECT_THAT(why_refused(litematic_file({litematic_region({}, {33, 1, 1}, {"sand"}, {0})})),
              HasSubstr("does not match"));
  EXPECT_THAT(why_refused(litematic_file({litematic_region({}, {1, 1, 1}, {"sand"}, {3})})),
              HasSubstr("not in its palette"));
}

using SchematicFile = WithScratchFolder;

TEST_F(SchematicFile, ValidatingWarnsOfStandInsAndRefusesDamage) {
  const Buffer file = sponge_file(2, {1, 1, 1}, {"minecraft:hopper"}, {0});
  const Findings sound = schematic_kind().validate_at(put("a.schem", file));
  EXPECT_TRUE(sound.problems.empty());
  EXPECT_THAT(sound.warnings.at(0).text(), HasSubstr("hopper (1)"));
  EXPECT_EQ(schematic_kind().validate_at(put("b.schem", Bytes(file).first(20))).problems.at(0).text(),
            "it is cut short");
}

}  // namespace
}  // namespace parlor::voxel
