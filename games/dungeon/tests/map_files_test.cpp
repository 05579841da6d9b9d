// Zips and folders: which map is played, and which files it gets.

#include <boost/algorithm/string/replace.hpp>

#include "dungeon/io/kit.hpp"
#include "dungeon/io/saved_run.hpp"
#include "dungeon/tests/uploads.hpp"
#include "scratch_folder.hpp"

namespace parlor::dungeon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string map_with_images(const std::string& first, const std::string& second) {
  return playable(tileset_of(first) + tileset_of(second, 100) + tile_layer("", "1,100,0,0,0"));
}

std::vector<std::string> images_of(const Texts& files) {
  std::vector<std::string> images;
  const PlayableMap map = map_of(files);
  for (const MapImage& image : map.level.scenery->images) images.emplace_back(text_of(image.bytes));
  return images;
}

std::string chosen_in(const Texts& files) { return facts_of(zip_of(files))["name"]; }

constexpr const char* weak_ogres = "game = 'dungeon'\nversion = 1\n[mobs.Ogre]\nhealth = 3\n";

int boss_health(const PlayableMap& map) { return (*map.content)[map.level.mobs.back().species].health; }

TEST(DungeonMapFiles, NamesMatchInAnyCaseAndUnicodeForm) {
  const Texts files{{"Ha\u0302\u0300m.TMX", map_with_images("t\u01B0\u1EDDng.png", "ВРАГИ/Straße.png")},
                    {"tu\u031Bo\u031B\u0300ng.png", png_of(10, 10)},
                    {"враги/STRASSE.PNG", png_of(20, 10)}};
  EXPECT_THAT(warnings_of(files), IsEmpty());
  EXPECT_THAT(images_of(files), ElementsAre(png_of(10, 10), png_of(20, 10)));
  EXPECT_EQ(chosen_in(files), "H\u1EA7m");
}

TEST(DungeonMapFiles, TwoImagesOfOneNameAreToldApartByTheirFoldersOrWarnedOf) {
  const std::string map = map_with_images("C:/Art/lava/tiles.png", "..\\grass\\tiles.png");
  const Texts apart{
      {"m/a.tmx", map}, {"x/Grass/tiles.png", png_of(10, 10)}, {"x/Lava/tiles.png", png_of(20, 10)}};
  EXPECT_THAT(images_of(apart), ElementsAre(png_of(20, 10), png_of(10, 10)));
  EXPECT_THAT(warnings_of(apart), IsEmpty());
  EXPECT_THAT(warnings_of({{"a.tmx", map}, {"tiles.png", png_of(10, 10)}}),
              ElementsAre(HasSubstr("are both read from tiles.png")));
  EXPECT_THAT(
      warnings_of({{"a.tmx", map}, {"grass/tiles.png", png_of(10, 10)}, {"b/tiles.png", png_of(10, 10)}}),
      ElementsAre(HasSubstr("C:/Art/lava/tiles.png: is not at that path, and several files have its name")));
}

TEST(DungeonMapFiles, NamesThatAreNotUnicodeAreSaidToBeUnlessTheyDoNoHarm) {
  const auto facts_in_cp866 = [](const Texts& files) {
    std::string zip(text_of(zip_of(files)));
    boost::replace_all(zip, "#####", "\xA2\xE0\xA0\xA3\xA8");
    // A later libzip marks every name as UTF-8, in the high byte of each header's flags.
    for (const auto& [header, flags] : {std::pair{"PK\3\4", 7U}, {"PK\1\2", 9U}}) {
      for (auto at = zip.find(header); at != std::string::npos; at = zip.find(header, at + 1))
        zip[at + flags] = 0;
    }
    return facts_of(bytes_of(zip));
  };
  const std::string map = playable(tileset_of("враги.png") + tile_layer("", "1,0,0,0,0"));
  EXPECT_THAT(facts_in_cp866({{"a.tmx", map}, {"#####.png", png_of(10, 10)}})["warnings"].at(0).dump(),
              HasSubstr("not Unicode"));
  const nlohmann::json facts = facts_in_cp866({{"#####.tmx", playable()}});
  EXPECT_EQ(facts["name"], "Map");
  EXPECT_THAT(facts["warnings"].dump(), HasSubstr("drop the folder itself"));
  EXPECT_THAT(facts_in_cp866({{"#####/a.tmx", playable()}, {"#####.txt", ""}})["warnings"], IsEmpty());
}

TEST(DungeonMapFiles, OnlyAContentFileBesideTheMapCounts) {
  EXPECT_EQ(boss_health(map_of({{"m/a.tmx", playable()}, {"m/Content.TOML", weak_ogres}})), 3);
  const Texts elsewhere{{"m/a.tmx", playable()}, {"content.toml", weak_ogres}};
  EXPECT_NE(boss_health(map_of(elsewhere)), 3);
  EXPECT_THAT(warnings_of(elsewhere), ElementsAre(HasSubstr("not in the same folder as the map")));
  const nlohmann::json facts = facts_of(zip_of({{"a.tmx", playable()},
                                                {"website/content.toml", "title = 'x'"},
                                                {"__MACOSX/._a.tmx", "x"},
                                                {"package.json", "{}"}}));
  EXPECT_EQ(facts["problems"].size() + facts["warnings"].size(), 0U) << facts;
}

TEST(DungeonMapFiles, TheUsersOwnPlayableMapIsChosen) {
  const std::string rule = tmx(R"(<layer name="input_Ground"/><layer name="output_Walls"/>)");
  const std::string faulty = tmx(R"(<objectgroup name="BossMobs"/>)");
  const std::string crowded =
      playable(R"(<objectgroup name="NormalMobs"><object type="Goblin" x="20"/></objectgroup>)");
  Texts rules{{"level.tmx", faulty}};
  for (char digit = '0'; digit <= '9'; ++digit) rules[std::string("auto") + digit + ".tmx"] = rule;
  EXPECT_EQ(chosen_in(rules), "level");
  EXPECT_EQ(chosen_in({{"b.tmx", playable()}, {"a/a.tmx", playable()}}), "b");
  EXPECT_THAT(warnings_of({{"a.tmx", faulty}, {"b.tmx", playable()}}),
              ElementsAre(HasSubstr("b.tmx is the one that is played"),
                          HasSubstr("a.tmx: is not the map that is played")));
  for (const std::string& mine : {playable(), faulty}) {
    EXPECT_EQ(
        chosen_in({{"Template.tmx", playable()}, {"example/Example.tmx", crowded}, {"maps/Mine.tmx", mine}}),
        "Mine");
    EXPECT_EQ(chosen_in({{"Template.tmx", mine}, {"example/Example.tmx", crowded}}), "Template");
  }
  EXPECT_EQ(chosen_in({{"Template.tmx", crowded}, {"old/a.tmx", playable()}}), "Template");
  EXPECT_EQ(facts_of(kit_zip())["name"], "Template");
}

TEST(DungeonMapFiles, AZipInAZipIsNamed) {
  const Buffer zip = zip_of({{"inner.zip", "PK"}});
  EXPECT_THAT(open_upload(zip).error().text(), HasSubstr("it holds inner.zip"));
}

TEST(DungeonMapFiles, AFolderOrAMapOnDiskReadsAsAnUploadOfIt) {
  const ScratchFolder scratch;
  const Texts files{
      {"maps/a.tmx", playable(tileset_of("../Art/Tiles.png") + tileset_of("D:/x/Ä.png", 100) +
                              tile_layer("", "1,100,0,0,0") +
                              R"(<objectgroup name="Chests"><object class="Good" x="20"/></objectgroup>)")},
      {"art/tiles.PNG", png_of(10, 10)},
      {"maps/more/a\u0308.png", png_of(10, 10)},
      {"p.tiled-project",
       R"({"propertyTypes":[{"name":"Good","members":[{"name":"loot","value":"Axe:2"}]}]})"}};
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories(scratch.path / folder_of(path));
    std::ofstream(scratch.path / path_from_utf8(path), std::ios::binary) << text;
  }
  const nlohmann::json uploaded = facts_of(zip_of(files));
  EXPECT_THAT(uploaded["warnings"], IsEmpty());
  const FileKind kind = map_file_kind(default_content());
  EXPECT_TRUE(kind.claims_folder(scratch.path));
  EXPECT_FALSE(kind.claims_folder(scratch.path / "art"));
  EXPECT_EQ(kind.inspect_at(scratch.path).value(), uploaded);
  EXPECT_EQ(kind.inspect_at(scratch.path / "maps/a.tmx").value(), uploaded);
}

/// A new run, as version 0.1 would have saved it.
Buffer run_of_version_0_1(Bytes zip) {
  const MapSource source = open_upload(zip).value();
  const PlayableMap map =
      import_map(source, source.maps.front(), default_content(), tiled::Rules::version_0_1).value().map;
  return save_run(World(map.content, {.map = fingerprint_of(zip)}, map.level));
}

TEST(DungeonMapFiles, AStoredMapThatOnlyVersion01CouldPlayStillPlays) {
  const Level level = map_of({{"a.tmx", playable(R"(<objectgroup name="BossMobs"><object type="Ogre" x="20">
      <polygon points="0,0 0,90"/></object></objectgroup>)")}})
                          .level;
  EXPECT_EQ(level.mobs.at(0).cell, (TilePos{2, 0}));
}

TEST(DungeonMapFiles, ARunGoesOnWithTheMapAndContentThatItWasSavedWith) {
  const Buffer kit = zip_of({{"Template.tmx", playable()},
                             {"maps/Mine.tmx", boost::replace_first_copy(playable(), "\"5\"", "\"6\"")}});
  EXPECT_EQ(playable_map(kit, default_content()).value().title, "Mine");
  EXPECT_EQ(playable_map(kit, default_content(), run_of_version_0_1(kit)).value().title, "Template");

  const Buffer zip =
      zip_of({{"m/a.tmx", playable()},
              {"content.toml", std::string(weak_ogres) + "[consumables.Pie]\nsprite = 'chest'\n"}});
  EXPECT_EQ(boss_health(playable_map(zip, default_content(), run_of_version_0_1(zip)).value()), 3);
}

TEST(DungeonMapFiles, ARunKeepsItsMobsLooksWhenAMissingImageIsFound) {
  const std::string text =
      playable(tileset_of("ground.png") + tileset_of("mobs.png", 100) + tile_layer("", "1,0,0,0,0") +
               R"(<objectgroup name="NormalMobs"><object gid="100" type="Goblin" x="20" y="10"/></objectgroup>
      <objectgroup name="Decorations"><object gid="101" x="30" y="10"/></objectgroup>)");
  const PlayableMap before = map_of({{"a.tmx", text}, {"mobs.png", png_of(20, 10)}});
  const PlayableMap after =
      map_of({{"a.tmx", text}, {"mobs.png", png_of(20, 10)}, {"ground.png", png_of(10, 10)}});
  ASSERT_NE(before.level.mobs.at(0).picture, after.level.mobs.at(0).picture);
  const World world =
      resume_run(save_run(World(before.content, {.map = 1}, before.level)), after.content, 1, &after.level)
          .value();
  EXPECT_EQ(world.mobs.at(0).picture, after.level.mobs[0].picture);
  EXPECT_EQ(world.props.at(0).picture, after.level.props.at(0).picture);
}

}  // namespace
}  // namespace parlor::dungeon
