// What Tiled shows is what is played, or a warning says what differs.

#include "dungeon/tests/uploads.hpp"
#include "engine/image_size.hpp"

namespace parlor::dungeon {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// With a tileset of four tiles, the second of which is a goblin.
Texts with_four_tiles(const std::string& layers) {
  const std::string goblin =
      R"(<tile id="1"><properties><property name="kind" value="Goblin"/></properties></tile>)";
  return {{"a.tmx", playable(tileset_of("a.png", 1, goblin) + layers)}, {"a.png", png_of(20, 20)}};
}

std::string object_layer(const std::string& attributes, const std::string& objects) {
  return "<objectgroup " + attributes + ">" + objects + "</objectgroup>";
}

std::string first_mob_of(const PlayableMap& map) { return (*map.content)[map.level.mobs.at(0).species].name; }

TEST(DungeonTiled, JsonFromBeforeTiled12HasItsPropertiesAndKeyedTiles) {
  const Texts files{{"r.png", png_of(10, 10)}, {"g.png", png_of(5, 20)}, {"a.json", R"({
      "orientation":"orthogonal","width":5,"height":1,"tilewidth":10,"tileheight":10,
      "tilesets":[{"firstgid":1,"tilewidth":10,"tileheight":20,"tiles":{"0":{"image":"r.png"},"7":{"image":"g.png"}},
                   "tileproperties":{"7":{"kind":"Null Lich"}}}],
      "layers":[{"type":"tilelayer","name":"Ground","data":[1,8,0,0,0]},{"type":"tilelayer","name":"Walls"},
        {"type":"objectgroup","name":"UtilsObjects","objects":[{"name":"SpawnPoint"}]},
        {"type":"objectgroup","name":"Chests","objects":[{"x":20,"properties":{"loot":"Katana:2"}}]},
        {"type":"objectgroup","name":"BossMobs","objects":[{"gid":8,"x":40,"y":10,"width":10,"height":10}]}]})"}};
  const PlayableMap map = map_of(files);
  EXPECT_EQ(first_mob_of(map), "Null Lich");
  EXPECT_EQ(map.level.props.at(0).item, item("Katana:2"));
  const auto& pictures = map.level.scenery->pictures;
  EXPECT_EQ(std::pair(pictures.at(0).image, pictures.at(0).size), std::pair(0, Vec2{1, 1}));
  EXPECT_EQ(std::pair(pictures.at(1).image, pictures.at(1).size), std::pair(1, Vec2{0.5F, 2}));
}

TEST(DungeonTiled, AClassGivesItsDefaultsFromAProjectOrFromObjectTypes) {
  const std::string map = playable(object_layer(R"(name="Chests")", R"(<object id="1" class="Good" x="10"/>
      <object id="2" class="Good" x="20"><properties><property name="loot" value="Axe:2"/></properties></object>)"));
  const Texts sources{
      {"p.tiled-project",
       R"({"propertyTypes":[{"name":"Good","members":[{"name":"loot","value":"Katana:2"}]}]})"},
      {"objecttypes.xml",
       R"(<objecttypes><objecttype name="Good"><property name="loot" default="Katana:2"/></objecttype></objecttypes>)"}};
  for (const auto& source : sources) {
    const Level level = map_of({{"maps/a.tmx", map}, source}).level;
    EXPECT_EQ(std::pair(level.props.at(0).item, level.props.at(1).item),
              std::pair(item("Katana:2"), item("Axe:2")));
  }
  EXPECT_THAT(warnings_of({{"a.tmx", map}}), ElementsAre(HasSubstr("add the .tiled-project")));
  EXPECT_THAT(warnings_of({{"a.tmx", playable()}, {"p.tiled-project", "{"}}),
              ElementsAre(HasSubstr("are not used")));
}

TEST(DungeonTiled, AnUnknownMobIsNamedByWhatItsObjectHas) {
  const auto warnings_for = [](const std::string& attributes) {
    return warnings_of(
        with_four_tiles(object_layer(R"(name="EliteMobs")", "<object x=\"20\" " + attributes + "/>")));
  };
  EXPECT_THAT(warnings_for(R"(type="Nul Lich")"),
              ElementsAre(HasSubstr(R"("Nul Lich" is no known mob (the nearest is "Null Lich"))")));
  EXPECT_THAT(warnings_for(R"(gid="3" y="10")"), ElementsAre(HasSubstr("tile 3 is no known mob")));
  EXPECT_THAT(warnings_for(""), ElementsAre(HasSubstr("no \"kind\" property, class or tile")));
}

TEST(DungeonTiled, APolygonOrPolylineIsInTheCellOfItsCentre) {
  const auto cell_of = [](const std::string& object) {
    return map_of({{"a.tmx", playable(object_layer(R"(name="NormalMobs")", object))},
                   {"t.tj", R"({"object":{"polygon":[{"x":0,"y":0},{"x":40,"y":8},{"x":0,"y":8}]}})"}})
        .level.mobs.at(0)
        .cell;
  };
  EXPECT_EQ(cell_of(R"(<object x="11" y="1"><polygon points="0,0 20,0 20,8 0,8"/></object>)"),
            (TilePos{2, 0}));
  EXPECT_EQ(cell_of(R"(<object x="35" y="5" rotation="90"><polyline points="0,0 0,40.5"/></object>)"),
            (TilePos{1, 0}));
  EXPECT_EQ(cell_of(R"(<object x="11" template="t.tj"/>)"), (TilePos{3, 0}));
}

TEST(DungeonTiled, WallsBlockWhereTheirOffsetDrawsThem) {
  const auto moved = [](const std::string& offset, const std::string& gids) {
    return with_four_tiles("<group offsetx=\"" + offset + "\">" + tile_layer(R"(name="Walls")", gids) +
                           "</group>");
  };
  EXPECT_THAT(facts_of(zip_of(moved("-20", "0,0,1,0,0")))["problems"].dump(),
              HasSubstr("SpawnPoint is in a wall"));
  EXPECT_THAT(facts_of(zip_of(moved("20", "1,0,0,0,0")))["problems"].dump(), HasSubstr("cannot be reached"));
  EXPECT_THAT(warnings_of(moved("20", "1,0,0,0,0")), IsEmpty());
  EXPECT_THAT(warnings_of(moved("4", "0,0,1,0,0")), ElementsAre(HasSubstr("blocks only one whole cell")));
  EXPECT_THAT(warnings_of(moved("20", "0,0,0,0,1")), ElementsAre(HasSubstr("outside the map")));
}

TEST(DungeonTiled, ObjectsAreDrawnByTheirYOrInTheirOwnOrderWithTheirOpacityAndBlendMode) {
  const auto layer_with = [](const std::string& attributes) {
    const std::string objects = R"(<object gid="1" y="9" opacity="0.25"/><object gid="3" y="4"/>)";
    return map_of(with_four_tiles(object_layer(attributes, objects))).level.scenery->layers.at(0);
  };
  EXPECT_EQ(layer_with("").ornaments.at(1).opacity, 0.25F);
  EXPECT_EQ(layer_with(R"(draworder="index")").ornaments.at(0).opacity, 0.25F);
  EXPECT_EQ(layer_with(R"(mode="multiply")").blend, "multiply");
  EXPECT_EQ(layer_with(R"(mode="normal")").blend, "");
}

TEST(DungeonTiled, ATileKeepsItsProportionsIfItsTilesetSaysSo) {
  const std::string map =
      playable(R"(<tileset firstgid="1" tilewidth="20" tileheight="40" tilerendersize="grid"
      fillmode="preserve-aspect-fit"><image source="a.png"/></tileset>)" +
               tile_layer("", "1,0,0,0,0"));
  const MapPicture picture =
      map_of({{"a.tmx", map}, {"a.png", png_of(20, 40)}}).level.scenery->pictures.at(0);
  EXPECT_EQ(std::pair(picture.size, picture.shift), std::pair(Vec2{0.5F, 1}, Vec2{0.25F, 0}));
}

TEST(DungeonTiled, WhatIsNotPlayedOrDrawnAsInTiledHasOneWarning) {
  const std::string tiles = "0,1,0,0,0";
  const std::vector<std::pair<std::string, std::string>> cases{
      {object_layer(R"(name="Mobs")", R"(<object type="Goblin"/>)"), R"("Goblin" plays no part here)"},
      {object_layer(R"(name="Art")", R"(<object gid="2"/>)"), R"(on a layer such as "NormalMobs")"},
      {object_layer(R"(name="Normal_Mobs")", R"(<object gid="1"/>)"), R"(the nearest is "NormalMobs")"},
      {object_layer(R"(name="Walls")", "<object/>"), "blocks nothing"},
      {object_layer(R"(name="Signs")", "<object><text>Hello</text></object>"), "neither played nor drawn"},
      {object_layer(R"(name="UtilsObjects")", R"(<object name="Exit"/>)"), R"(named "SpawnPoint" counts)"},
      {object_layer(R"(name="NormalMobs" visible="0")", R"(<object type="Goblin" x="20"/>)"),
       "hidden in Tiled"},
      {object_layer(R"(name="NormalMobs")", R"(<object gid="2" x="20" y="10" opacity="0.5"/>)"),
       "without rotation"},
      {tile_layer(R"(name="NormalMobs")", tiles), "not an object layer"},
      {tile_layer(R"(name="Ground")", "0,0,2,0,0"), R"(cell 2,0: "Goblin" plays no part)"},
      {tile_layer(R"(name="Walls 2")", tiles), "blocks nothing"},
      {tile_layer(R"(name="Walls" visible="0")", tiles), "hidden in Tiled"},
      {tile_layer(R"(parallaxx="0.5")", tiles), "without parallax"},
      {tile_layer(R"(mode="hue")", tiles), R"(blend mode, "hue", is not drawn)"},
      {tile_layer("", "0,5,30,9,5"),
       R"(tileset "set": these gids are past its last tile or have no image, so stand-ins are drawn: 5, 9, 30)"},
      {R"(<group name="Chests"/>)", "not an object layer"},
      {R"(<group mode="screen"/>)", "is not drawn"},
      {R"(<imagelayer name="Collision"/>)", "blocks nothing"}};
  for (const auto& [layer, warning] : cases)
    EXPECT_THAT(warnings_of(with_four_tiles(layer)), ElementsAre(HasSubstr(warning))) << layer;
  EXPECT_THAT(warnings_of(with_four_tiles(object_layer(R"(name="Trees")", R"(<object gid="1"/>)"))),
              IsEmpty());
}

TEST(DungeonTiled, ABackgroundColourOrARenderOrderIsWarnedOfOnlyWhereItWouldShow) {
  const auto warnings_for = [](const std::string& attribute, const std::string& gids, int tile_height) {
    std::string map =
        playable(R"(<tileset firstgid="1"><tile id="0"><image source="a.png"/></tile></tileset>)" +
                 tile_layer("", gids));
    return warnings_of(
        {{"a.tmx", map.insert(map.find(' '), " " + attribute)}, {"a.png", png_of(10, tile_height)}});
  };
  EXPECT_THAT(warnings_for(R"(backgroundcolor="#102030" renderorder="left-up")", "1,1,1,1,1", 10), IsEmpty());
  EXPECT_THAT(warnings_for(R"(backgroundcolor="#102030")", "1,1,0,1,1", 10),
              ElementsAre(HasSubstr("background")));
  EXPECT_THAT(warnings_for(R"(renderorder="left-up")", "1,1,1,1,1", 20),
              ElementsAre(HasSubstr("Right Down")));
}

TEST(DungeonTiled, AWallThatCannotBeDrawnGetsAStandInAndAWarning) {
  const std::string map = playable(tileset_of("a.png", 2) + tile_layer(R"(name="Walls")", "0,0,0,0,0") +
                                   tile_layer("", "0,2,0,0,0"));
  const auto warnings_for = [&](const std::string& image) {
    return warnings_of({{"a.tmx", map}, {"a.png", image}});
  };
  EXPECT_THAT(warnings_for(png_of(20, 20).substr(0, 24)), ElementsAre(HasSubstr("cut short")));
  EXPECT_THAT(warnings_for("RIFF....WAVE"), ElementsAre(HasSubstr("is not a PNG")));
  EXPECT_THAT(warnings_for(png_of(5, 5)), ElementsAre(HasSubstr("past its last tile")));
  EXPECT_THAT(warnings_for(std::string(tiled::limits::file_bytes + 1, 0)),
              ElementsAre(HasSubstr("larger than 16 MB")));
  EXPECT_THAT(warnings_of({{"a.tmx", playable(tile_layer("", "1,0,0,0,0"))}}),
              ElementsAre(HasSubstr("in no tileset")));

  const Buffer zip = zip_of(with_four_tiles(tile_layer(R"(name="Walls")", "0,0,9,0,0")));
  const Level level = import_best_map(open_upload(zip), default_content()).value().map.level;
  EXPECT_EQ((level.scenery->layers.at(0).tiles[{2, 0}]), default_content()->themes[0].walls[0]);
}

TEST(DungeonTiled, TheSizeOfEveryKindOfImageIsRead) {
  using namespace std::string_view_literals;
  for (const std::string_view file :
       {"GIF89a\x2C\x01\x07\0"sv, "BM............\x28\0\0\0\x2C\x01\0\0\xF9\xFF\xFF\xFF"sv,
        "\xFF\xD8\xFF\xE1\0\x04\xFF\xC0\xFF\xFF\xC2\0\x11\x08\0\x07\x01\x2C"sv,
        "RIFF\x16\0\0\0WEBPVP8X........\x2B\x01\0\x06\0\0"sv, "RIFF\x11\0\0\0WEBPVP8L..../\x2B\x81\x01\0"sv,
        "RIFF\x16\0\0\0WEBPVP8 ..........\x2C\x01\x07\0"sv})
    EXPECT_EQ(image_size(file).value_or(TilePos{}), (TilePos{300, 7})) << file;
}

TEST(DungeonTiled, AKindMatchesInAnyScriptsLetterCase) {
  const std::string content =
      "game = 'dungeon'\nversion = 1\n[mobs.'Леший']\nsprite = 'chest'\nrank = 'elite'\n"
      "health = 5\nsight = 3\nattacks = [{ hits = [['point', 1]] }]\n";
  const std::string map = playable(object_layer(R"(name="EliteMobs")", R"(<object type="ЛЕШИЙ" x="20"/>)"));
  EXPECT_EQ(first_mob_of(map_of({{"a.tmx", map}, {"content.toml", content}})), "Леший");
}

}  // namespace
}  // namespace parlor::dungeon
