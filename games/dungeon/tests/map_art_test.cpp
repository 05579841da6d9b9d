#include "core/segment.hpp"
#include "dungeon/game.hpp"
#include "dungeon/tests/uploads.hpp"
#include "engine/local_services.hpp"
#include "engine/segmenter.hpp"

namespace parlor::dungeon {
namespace {

std::string with_tileset(const std::string& tiles, const std::string& layers) {
  return playable(
      R"(<tileset firstgid="1" tilewidth="10" tileheight="10" columns="4"><image source="a.png" trans="ff00ff"/>)" +
      tiles + "</tileset>" + layers);
}

Level level_of(const std::string& map) { return map_of({{"a.tmx", map}, {"a.png", png_of(40, 20)}}).level; }

const MapPicture& part_of(const Scenery& scenery, PictureId picture) {
  return scenery.pictures.at(index(picture) - MapPicture::first_id);
}

TEST(DungeonMapArt, LayersOfEveryKindKeepTheirOrderAndTakeOnTheirGroupsLook) {
  const Scenery scenery = *level_of(with_tileset("", R"(
      <group offsetx="5" opacity="0.5" tintcolor="#ff8000">
        <imagelayer offsety="-20" repeatx="1" tintcolor="#0080ffff"><image source="a.png"/></imagelayer>
        <layer opacity="0.5" offsetx="10"><data encoding="csv">1,0,0,0,0</data></layer>
        <layer visible="0"/></group>
      <objectgroup name="Trees"><object gid="2" x="10" y="10" width="20" height="40"/><object gid="2" visible="0"/></objectgroup>)"))
                               .scenery;
  ASSERT_EQ(scenery.layers.size(), 4U);
  const SceneryLayer& image = scenery.layers[0];
  EXPECT_EQ(std::tuple(image.offset, image.tint, image.opacity),
            std::tuple(Vec2{0.5F, -2}, 0xFF80'8000U, 0.0F));
  EXPECT_TRUE(image.image && image.repeats_across && !image.repeats_down);
  const SceneryLayer& tiles = scenery.layers[1];
  EXPECT_EQ(std::tuple(tiles.offset, tiles.tint, tiles.opacity),
            std::tuple(Vec2{0.5F, 0}, 0xFFFF'8000U, 0.25F));
  EXPECT_NE((tiles.tiles[{1, 0}]), PictureId::none);
  ASSERT_EQ(scenery.layers[2].ornaments.size(), 1U);
  const Ornament& tree = scenery.layers[2].ornaments[0];
  EXPECT_EQ(std::pair(tree.centre, part_of(scenery, tree.picture).size), std::pair(Vec2{2, -1}, Vec2{2, 4}));
}

TEST(DungeonMapArt, ATileHasItsTilesetsOffsetAndClearColourAndItsOwnFrames) {
  const Scenery scenery = *level_of(with_tileset(R"(<tileoffset x="5" y="-10"/>
      <tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="5" duration="250"/></animation></tile>)",
                                                 R"(<layer><data encoding="csv">1,1,0,0,0</data></layer>)"))
                               .scenery;
  const PictureId tile = scenery.layers.at(0).tiles[{0, 0}];
  EXPECT_EQ(part_of(scenery, tile).shift, (Vec2{0.5F, -1}));
  EXPECT_EQ(scenery.images.at(0).clear, 0xFFFF'00FFU);
  ASSERT_EQ(scenery.animations.size(), 1U);
  const auto& [picture, frames] = scenery.animations[0];
  EXPECT_EQ(std::pair(picture, frames.at(0).picture), std::pair(tile, tile));
  EXPECT_EQ(frames.at(1).milliseconds, 250);
  EXPECT_EQ(part_of(scenery, frames[1].picture).pixels.min, (TilePos{10, 10}));
}

TEST(DungeonMapArt, AnEmbeddedImageDrawsAMobAtTheSizeOfItsObject) {
  const Level level =
      level_of(playable(R"(<tileset firstgid="1" tilewidth="200" tileheight="200"><tile id="0">
      <image format="gif" width="200" height="200"><data encoding="base64"> R0lGODlhyADIAA== </data></image></tile></tileset>
      <objectgroup name="NormalMobs"><object gid="1" x="20" y="10" width="10" height="10"/></objectgroup>)"));
  EXPECT_EQ(text_of(level.scenery->images.at(0).bytes), std::string("GIF89a\xC8\0\xC8\0", 10));
  EXPECT_EQ(part_of(*level.scenery, level.mobs.at(0).picture).size, (Vec2{1, 1}));
}

TEST(DungeonMapArt, ATilesetThatGivesNoWidthIsCutByItsImagesOwn) {
  const std::string map =
      playable(R"(<tileset firstgid="1" tilewidth="8" tileheight="8"><image source="a.png"/></tileset>
      <layer><data encoding="csv">6,0,0,0,0</data></layer>)");
  const Buffer wide_32 = read_file("games/dungeon/tests/fixtures/Gallery/art/tiles.png");
  const Buffer zip = zip_of({{"a.tmx", map}, {"a.png", std::string(text_of(wide_32))}});
  EXPECT_EQ(playable_map(zip, default_content()).value().level.scenery->pictures.at(0).pixels.min,
            (TilePos{8, 8}));
  EXPECT_THAT(warnings_of({{"a.tmx", map}, {"a.png", "GIF8"}}),
              testing::ElementsAre("a.png: is damaged or cut short, so stand-ins are drawn"));
}

TEST(DungeonMapArt, AMobOfTheOldSheetIsNamedForItsTileOnlyWhereThatIsDrawn) {
  const std::string map = playable(
      R"(<tileset firstgid="1" tilewidth="10" tileheight="10" columns="64"><image source="a.png"/></tileset>
      <objectgroup name="NormalMobs"><object gid="176" x="20" y="10"/></objectgroup>)");
  const auto name_with = [&](const std::string& image) {
    const PlayableMap read = map_of({{"a.tmx", map}, {image, png_of(640, 30)}});
    return (*read.content)[read.level.mobs.at(0).species].name;
  };
  EXPECT_EQ(name_with("a.png"), "Orc Warrior");
  EXPECT_EQ(name_with("b.png"), "Skeleton");
}

std::unique_ptr<Match> run_with_image(const std::string& image, LocalServices& services) {
  const auto game = make_game();
  const std::string map = with_tileset("", R"(<layer><data encoding="csv">1,2,0,0,0</data></layer>)");
  auto match = game->start({.options = Options::parse(game->options(), {}).value(),
                            .document = std::make_shared<Buffer>(zip_of({{"a.tmx", map}, {"a.png", image}})),
                            .maker = PersonId{1}},
                           services)
                   .value();
  services.deliver();
  return match;
}

TEST(DungeonMapArt, ALargeImageKeepsComingOverANarrowLineWhileTheHeroStandsStill) {
  LocalServices services;
  const std::string image = png_of(40, 20) + std::string(300'000, 'x');
  const auto match = run_with_image(image, services);
  const Seat seat = match->join({.person = PersonId{1}}).value();
  match->connect(seat);
  const std::uint64_t before = match->state_hash();
  std::string received;
  while (match->next_step()) {
    match->step();
    Buffer view;
    ASSERT_TRUE(match->write_view(seat, view));
    if (const fb::ImagePiece* piece = fb::GetView(view.data())->piece())
      received.append(piece->bytes()->begin(), piece->bytes()->end());
  }
  EXPECT_TRUE(received == image);
  EXPECT_EQ(match->state_hash(), before);
}

TEST(DungeonMapArt, AReplayHasTheImagesOnceAndTheRestInEverySegment) {
  LocalServices services;
  const auto match = run_with_image(png_of(40, 20), services);
  const Seat seat = match->join({.person = PersonId{1}}).value();
  Segmenter segmenter(match->recorder());
  std::vector<Segment> segments;
  for (std::uint8_t turns = 0; segments.size() < 2; ++turns) {
    ASSERT_TRUE(match->input(
        seat, Buffer{std::to_underlying(Verb::Go), static_cast<std::uint8_t>(turns % 4), 0, 0, 0, 0}));
    match->step();
    if (auto segment = segmenter.follow()) segments.push_back(std::move(*segment));
  }
  const auto keyframe = [&](std::size_t number) {
    return fb::GetView(split_segment(segments[number].records).value().front().content.data());
  };
  ASSERT_EQ(keyframe(0)->floor_info()->images()->size(), 1U);
  EXPECT_TRUE(
      std::ranges::equal(*keyframe(0)->floor_info()->images()->Get(0)->bytes(), bytes_of(png_of(40, 20))));
  EXPECT_EQ(keyframe(1)->floor_info()->images()->size(), 0U);
  EXPECT_EQ(keyframe(1)->floor_info()->image_count(), 1);
  EXPECT_EQ(keyframe(1)->cells()->size(), 5U);
}

}  // namespace
}  // namespace parlor::dungeon
