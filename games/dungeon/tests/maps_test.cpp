#include "dungeon/io/kit.hpp"
#include "dungeon/tests/uploads.hpp"

namespace parlor::dungeon {
namespace {

using nlohmann::json;

constexpr std::string_view samples = "../shared/samples/tiled/";

std::string refusal_of(const std::string& map) {
  return map_file_kind(default_content()).inspect(map).error().at(0).text();
}

TEST(DungeonMaps, EverySampleReadsAsItDoesInTiled) {
  const Buffer expected = read_file(std::string(samples) + "expected.json");
  if (expected.empty()) GTEST_SKIP() << samples << " is absent";
  const FileKind kind = map_file_kind(default_content());
  const json maps = json::parse(expected);
  for (const auto& [path, fields] : maps.items()) {
    const auto facts = kind.inspect_at(std::string(samples) + path);
    if (fields["orientation"] != "orthogonal") {
      EXPECT_TRUE(facts.error().at(0).text().contains(fields["orientation"].get<std::string>())) << path;
      continue;
    }
    ASSERT_TRUE(facts) << path << ": " << facts.error().at(0).text();
    for (const auto& [key, value] : fields.items()) EXPECT_EQ(facts->at(key), value) << path;
  }
}

TEST(DungeonMaps, TheOldMapsCanBePlayedButNotTheirTemplate) {
  const std::string folder = std::string(samples) + "undefined-behaviour/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << samples << " is absent";
  const FileKind kind = map_file_kind(default_content());
  const json test = kind.inspect_at(folder + "test.tmx").value();
  EXPECT_EQ(test["problems"], json::array());
  EXPECT_EQ(test["mobs"], 1900);
  EXPECT_TRUE(kind.validate_at(folder + "Custom.tmx").problems.empty());
  EXPECT_FALSE(kind.validate_at(folder + "Template.tmx").problems.empty());
}

TEST(DungeonMaps, PositionsFlipsAndPropertiesComeThroughGroupsAndTemplates) {
  const Buffer zip = zip_of(
      {{"maps/a.tmx", tmx(R"(<tileset firstgid="11" source="../set.tsx"/>
      <layer name="ground"><data encoding="csv">2684354571,0,268435468,0,0</data></layer>
      <group offsetx="10"><objectgroup name=" util objects"><object name="SpawnPoint" x="-10" y="0" width="10" height="10"/></objectgroup>
      <objectgroup name="BOSSES"><object gid="12" x="30" y="10"/></objectgroup></group>
      <objectgroup name="Chest"><object template="../chest.tx" x="20" y="10"/></objectgroup>)")},
       {"set.tsx",
        R"(<tileset tilewidth="10" tileheight="20" margin="1" spacing="2"><image source="a.png" width="24"/>
      <tile id="1" class="null lich"/></tileset>)"},
       {"chest.tx", R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1"><properties>
      <property name="Loot" value=" big sekira : 3"/></properties></object></template>)"},
       {"a.png", png_of(24, 22)}});
  const Level level = playable_map(zip, default_content()).value().level;
  EXPECT_EQ(level.spawn, (TilePos{0, 0}));
  EXPECT_EQ(level.mobs.at(0).cell, (TilePos{4, 0}));
  EXPECT_EQ((*default_content())[level.mobs[0].species].name, "Null Lich");
  EXPECT_EQ(level.props.at(0).cell, (TilePos{2, 0}));
  EXPECT_EQ(level.props[0].item, item("Big Sekira:3"));
  EXPECT_EQ(index(level.scenery->layers.at(0).tiles[{0, 0}]), 0xA000'0000U + MapPicture::first_id);
  EXPECT_EQ(level.scenery->pictures.at(1).pixels, (TileRect{{13, 1}, {22, 20}}));
}

TEST(DungeonMaps, AnInfiniteMapIsAsLargeAsItsTiles) {
  const std::string map =
      R"({"orientation":"orthogonal","infinite":true,"tilewidth":8,"tileheight":8,"layers":[
      {"type":"tilelayer","name":"Ground","chunks":[{"x":-4,"y":-1,"width":4,"height":1,"data":[0,1,1,1]}]},
      {"type":"objectgroup","name":"UtilsObjects","objects":[{"name":"SpawnPoint","x":-20,"y":-4}]},
      {"type":"objectgroup","name":"EliteMobs","objects":[{"gid":1,"x":-8,"y":0}]}]})";
  const Level level = playable_map(bytes_of(map), default_content()).value().level;
  EXPECT_EQ(level.open.bounds().width(), 3);
  EXPECT_EQ(level.mobs.at(0).cell, (TilePos{2, 0}));
}

TEST(DungeonMaps, EachFindingHasItsPlace) {
  const json facts =
      facts_of(bytes_of(tmx(R"(<layer name="Walls"><data encoding="csv">0,0,1,0,0</data></layer>
      <objectgroup name="UtilsObjects"><object name="SpawnPoint"/></objectgroup>
      <objectgroup name="BossMobs"><object id="7" type="Ogre" x="40"/></objectgroup>
      <objectgroup name="Chests"><object id="8" x="10"><properties><property name="loot" value="Katna:2"/></properties></object></objectgroup>)")));
  EXPECT_EQ(
      facts["problems"],
      json{
          R"(layer "BossMobs", object 7, cell 4,0: this boss cannot be reached from the SpawnPoint, so the map cannot be won)"});
  EXPECT_EQ(
      facts["warnings"],
      (json{
          R"(layer "Chests", object 8, cell 1,0: "Katna:2" is no known weapon (the nearest is "Katana:2"), so the chest gives a first-tier weapon)",
          "these gids are in no tileset, so stand-ins are drawn: 1"}));
}

TEST(DungeonMaps, EveryDamagedPartIsListedWithWhatElseStopsPlay) {
  const json facts = facts_of(zip_of({{"a.tmx", tmx(R"(<tileset firstgid="1" source="set.tsx"/>
      <layer name="Ground" tintcolor="blue"><data encoding="csv">0,0,x,0,0</data></layer>
      <layer name="Walls"><data encoding="csv">0,0</data></layer>
      <objectgroup name="BossMobs"><object id="3" x="ten"/><object y="?"/></objectgroup>)")},
                                      {"set.tsx", "<tileset>\n<tile"}}));
  EXPECT_EQ(
      facts["problems"],
      (json{"set.tsx: line 2 is not sound XML: a tag is not closed, or the file is cut short",
            R"(layer "Ground": tintcolor is "blue", which is not a colour such as #80c0ff)",
            R"(layer "Ground": cell 2,0 has something other than a tile's number)",
            R"(layer "Walls": it has too few tiles for its 5 cells)",
            R"(layer "BossMobs", object 3: x is "ten", which is not a number that it can be)",
            R"(layer "BossMobs", object number 2: y is "?", which is not a number that it can be)",
            R"(layer "UtilsObjects": there is no object named "SpawnPoint" for the hero to start at)"}));
}

TEST(DungeonMaps, AnUploadReachesNoFileOutsideItself) {
  const std::string outside =
      std::filesystem::absolute("games/dungeon/tests/fixtures/scores-1.json").generic_string();
  const json facts =
      facts_of(zip_of({{"a.tmx", tmx(R"(<tileset firstgid="1" source=")" + outside + R"("/>)")}}));
  EXPECT_EQ(facts["warnings"][0], outside + ": is missing, so stand-ins are used");
}

TEST(DungeonMaps, WhatIsEmptyOrTooLargeOrTooDeepIsRefused) {
  EXPECT_EQ(refusal_of(""), "it is empty");
  EXPECT_TRUE(refusal_of(tmx(R"(<layer width="90000" height="90000"/>)")).contains("cells in all"));
  EXPECT_TRUE(refusal_of("{\"a\":" + std::string(1000, '[')).contains("nested"));
  const std::string swollen =
      tmx(R"(<layer><data encoding="base64" compression="zlib">eJxjYBgFo2AUjFQAAAQAAAE=</data></layer>)");
  EXPECT_TRUE(facts_of(bytes_of(swollen))["problems"][0].get<std::string>().contains("size of the layer"));
}

TEST(DungeonMaps, TheKitPlaysAsItComesAndAnExportedLevelIsTheSameLevel) {
  EXPECT_EQ(facts_of(kit_zip())["problems"], json::array());
  const Content& content = *default_content();
  const Level level = generate(content, {.seed = 5}, 1).level;
  const Buffer zip = level_zip(level, content, "Five");
  EXPECT_EQ(facts_of(zip)["warnings"], json::array());
  const Level again = playable_map(zip, default_content()).value().level;
  EXPECT_TRUE(again.open == level.open);
  EXPECT_EQ(again.spawn, level.spawn);
  EXPECT_TRUE(std::ranges::is_permutation(
      again.mobs, level.mobs, [](auto a, auto b) { return a.cell == b.cell && a.species == b.species; }));
  EXPECT_TRUE(std::ranges::is_permutation(
      again.props, level.props, [](auto a, auto b) { return a.cell == b.cell && a.item == b.item; }));
}

TEST(DungeonMaps, EachOfModernsFloorsIsExportedWithAllItsFeatures) {
  const Content& content = *default_content()->modern;
  for (int floor = 1; floor <= most_floors; floor += 2) {
    const Level level =
        generate(content, {.seed = 5, .floors = floor, .ruleset = Ruleset::modern}, floor).level;
    const Buffer zip = level_zip(level, content, "Five");
    EXPECT_EQ(facts_of(zip)["warnings"], json::array()) << floor;
    const PlayableMap map = playable_map(zip, default_content()).value();
    EXPECT_TRUE(map.content->is_modern());
    EXPECT_TRUE(map.level.open == level.open && map.level.ground == level.ground) << floor;
    const auto key = [](const Prop& one) {
      return std::tuple(one.kind, one.cell, one.item, one.brand, one.hidden, one.amount);
    };
    EXPECT_TRUE(std::ranges::is_permutation(map.level.props, level.props, {}, key, key)) << floor;
    EXPECT_TRUE(walkable_cells(map.level) == walkable_cells(level)) << floor;
  }
}

TEST(DungeonMaps, FeaturesPlayOnlyOnAMapThatAsksForModern) {
  const std::string modern = R"(<properties><property name="Ruleset" value=" Modern"/></properties>)";
  const auto features = [](const std::string& objects) {
    return R"(<objectgroup name="Features">)" + objects + "</objectgroup>";
  };
  const std::string lake = features(R"(<object type="Water" x="10" y="0" width="20" height="10"/>)");
  EXPECT_THAT(warnings_of({{"a.tmx", playable(lake)}}),
              testing::ElementsAre(testing::HasSubstr(R"(property "ruleset")")));
  EXPECT_FALSE(map_of({{"a.tmx", playable(lake)}}).content->is_modern());
  const Grid<Ground> ground = map_of({{"a.tmx", playable(modern + lake)}}).level.ground;
  EXPECT_EQ(std::tuple(ground[{0, 0}], ground[{1, 0}], ground[{2, 0}], ground[{3, 0}]),
            std::tuple(Ground::plain, Ground::water, Ground::water, Ground::plain));
  EXPECT_THAT(warnings_of({{"a.tmx", playable(modern + features(R"(<object type="Spik Trap" x="10"/>)"))}}),
              testing::ElementsAre(testing::HasSubstr(R"(nearest is "Spike Trap")")));

  const std::string painted =
      R"(<tileset firstgid="1" source="undefined-behaviour.tsx"/>)" +
      tile_layer(R"(name="Ground")", std::to_string(index(sprite_named("water"))) + ",0,0,0,0");
  EXPECT_THAT(warnings_of({{"a.tmx", playable(modern + painted)}}),
              testing::Contains(testing::HasSubstr(R"(a layer such as "Features")")));

  const auto problems_with_key_at = [&](const char* x) {
    return facts_of(bytes_of(
        playable(modern + features(R"(<object type="Locked door" x="20"/><object type="key" x=")" +
                                   std::string(x) + R"("/>)"))))["problems"]
        .size();
  };
  EXPECT_EQ(std::pair(problems_with_key_at("10"), problems_with_key_at("30")),
            std::pair(std::size_t{0}, std::size_t{1}));
}

TEST(DungeonMaps, AContentFileBesideAMapChangesItsMobs) {
  const Content& content = *default_content();
  const Buffer zip = zip_of(
      {{"a.tmx", level_xml(generate(content, {}, 1).level, content)},
       {"content.toml", std::string(text_of(read_file("games/dungeon/tests/fixtures/content-1.toml")))}});
  const SharedContent changed = playable_map(zip, default_content()).value().content;
  EXPECT_EQ((*changed)[changed->usual[index(Rank::boss)]].health, 3);
}

}  // namespace
}  // namespace parlor::dungeon
