#include "engine/pack.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/games.hpp"
#include "cli/simulation.hpp"
#include "engine/zip.hpp"
#include "pinned.hpp"
#include "random_pack.hpp"
#include "store/replay_file.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

const Game& built_in(std::string_view id) {
  static const Games all = all_games();
  return *find_game(all, id);
}

Files starter_of(const Game& game) {
  Files files;
  for (const auto& [name, content] : game.starter_pack()) files.emplace(name, content);
  return files;
}

GameOrErrors read_zipped(const Game& game, const Files& files) {
  std::map<std::string, Buffer> contents;
  for (const auto& [path, content] : files) contents[path] = Buffer(content.begin(), content.end());
  return read_pack(write_zip(contents), {&game}, RulesOrigin::visitor);
}

std::string mistakes_in(const GameOrErrors& read) {
  std::string all;
  for (const Error& error : read ? Errors{} : read.error()) all += error.text() + "\n";
  return all;
}

/// Small matches, which end soon.
OptionValues brief_options(const Game& game) {
  if (game.id() == "royale") return {{"players", "6"}};
  if (game.id() == "dungeon") return {{"size", "small"}, {"floors", "1"}};
  return game.id() == "towers" ? OptionValues{{"mode", "campaign"}, {"map", "meadow"}} : OptionValues{};
}

class StarterPack : public testing::Test {
 protected:
  const Game& game = built_in("towers");
  Files files = starter_of(game);
  std::string& rules = files["pack.toml"];

  /// The match that it gives and the images that it has, or else its mistakes.
  std::string result_of(const Files& changed) {
    const auto read = read_zipped(game, changed);
    if (!read) return mistakes_in(read);
    return fmt::format("{} {}", hash_of_bots(**read, 1, {{"mode", "campaign"}, {"map", "isle"}}),
                       (*read)->pack()->looks.images.begin()->second.size());
  }
};

TEST_F(StarterPack, SavedByNotepadOrZippedByWindowsOrMacOsGivesTheSameMatch) {
  const std::string clean = result_of(files);
  const std::string image = files["coil.png"];
  const std::string notepad = "\xEF\xBB\xBF" + boost::replace_all_copy(rules, "\n", "\r\n");
  EXPECT_EQ(result_of({{"pack.toml.txt", notepad}, {"COIL.PNG", image}, {"Thumbs.db", "x"}}), clean);
  EXPECT_EQ(
      result_of({{"My pack\\pack.toml", boost::replace_all_copy(rules, "\"coil.png\"", "'art\\coil.png'")},
                 {"My pack\\art\\coil.png", image}}),
      clean);
  EXPECT_EQ(result_of({{"Pack/pack.toml", boost::replace_all_copy(rules, "coil.png", "th\u00E1p.png")},
                       {"Pack/tha\u0301p.png", image},
                       {"Pack/.DS_Store", "x"},
                       {"__MACOSX/Pack/._pack.toml", "x"},
                       {"__MACOSX/Pack/._tha\u0301p.png", "x"}}),
            clean);
}

TEST_F(StarterPack, WhatCannotBeReadIsToldByItsCause) {
  std::string utf16 = "\xFF\xFE";
  for (const char letter : rules.substr(0, 200)) utf16.append({letter, '\0'});
  EXPECT_THAT(result_of({{"pack.toml", utf16}}), HasSubstr("pack.toml, line 1: it is in UTF-16"));
  EXPECT_THAT(result_of({{"pack.toml", rules + "# caf\xE9\n"}}), HasSubstr("Notepad's ANSI"));
  EXPECT_THAT(result_of({{"coil.png", "x"}}), HasSubstr("no .toml file"));
  EXPECT_THAT(result_of({{"a.toml", rules}, {"b.toml", rules}}), HasSubstr("has a.toml and b.toml"));
  EXPECT_THAT(result_of({{"pack.toml", rules}}), HasSubstr("give the whole folder"));
  EXPECT_EQ(result_of({{"p/pack.toml", rules}, {"p/coils.png", "x"}}),
            "p/pack.toml, line 11, campaign.towers.coil.image: \"coil.png\" is not in the pack; the nearest "
            "file is \"coils.png\"\n");
}

TEST_F(StarterPack, AnImageIsABitmapWithinItsLimits) {
  const auto with_image = [&](const std::string& image) {
    return result_of({{"p.toml", rules}, {"coil.png", image}});
  };
  EXPECT_THAT(with_image("<svg onload='alert(1)'/>"), HasSubstr("is an SVG"));
  EXPECT_THAT(with_image("<script>alert(1)</script>"), HasSubstr("is not a PNG"));
  std::string huge = files["coil.png"];
  huge[18] = 8;
  EXPECT_THAT(with_image(huge), HasSubstr("at most 1024 pixels"));
  EXPECT_THAT(with_image(files["coil.png"] + std::string(Looks::max_image_bytes, 'x')), HasSubstr("256 kB"));
  EXPECT_THAT(with_image(files["coil.png"].substr(0, 100)), HasSubstr("cut short"));
}

TEST_F(StarterPack, IsTheSamePackWhenWhatIsStoredIsRead) {
  boost::replace_all(rules, "title = \"Storm isle\"", "");
  const auto first =
      read_zipped(game, {{"Isle/pack.toml", rules}, {"Isle/art/coil.png", files["coil.png"]}}).value();
  const auto again = read_pack(first->pack()->zip, {&game}, RulesOrigin::stored).value();
  EXPECT_EQ(first->pack()->name, "Isle");
  EXPECT_EQ(std::tie(again->pack()->id, again->pack()->name),
            std::tie(first->pack()->id, first->pack()->name));
}

TEST_F(StarterPack, AReplayCarriesItsLooksAndForgedOnesAreLeftOut) {
  Pack pack = *read_zipped(game, files).value()->pack();
  const auto looks_in_replay = [&] {
    std::istringstream file(std::string(text_of(replay_opening({"towers", 1, 9}, &pack))));
    return read_replay_looks(file, read_replay_index(file, CheckDepth::headings).value());
  };
  EXPECT_EQ(looks_in_replay(), looks_to_json(pack.looks));
  auto forged = looks_to_json(pack.looks);
  forged["images"]["coil.png"] = "PHN2Zy8+";  // <svg/>
  pack.looks_json = forged.dump();
  EXPECT_EQ(looks_in_replay(), nullptr);
}

class EveryGamesPack : public testing::TestWithParam<std::string> {
 protected:
  const Game& game = built_in(GetParam());

  void play_random_pack(std::uint64_t seed) const {
    const RandomPack pack(game, seed);
    SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, pack.text));
    EXPECT_FALSE(pack.packed->pack()->looks.kinds.empty());
    OptionValues values = brief_options(game);
    const auto specs = pack.packed->options();
    std::erase_if(values, [&](const auto& one) { return !Options::parse(specs, {one}); });
    const MatchSetup setup{
        .options = Options::parse(specs, values).value(), .seed = seed, .keeps_statistics = true};
    LocalServices services;
    // A map may have no room for its players, which they are told.
    if (!pack.packed->start(setup, services)) return;
    Crowd crowd(*pack.packed, setup);
    crowd.play(200);
    EXPECT_EQ(crowd.fault, "");
    if (game.world_file_format() != nullptr) return;

    std::optional<Segmenter> recording;
    std::int64_t steps = 0;
    const auto watch = [&](Match& match) {
      if (!recording) recording.emplace(match.recorder());
      if (steps < 2000) recording->follow();
      if (++steps > 1'000'000) throw std::runtime_error("the match has stalled");
    };
    LocalServices others;
    EXPECT_GE(play_to_end(*pack.packed, setup, others, watch).value()->statistics().length, 0);
  }
};

TEST_P(EveryGamesPack, TheStarterPassesAsAVisitorsAndBotsUseWhatItAdds) {
  const auto packed = read_pack(starter_zip(game), {&game}, RulesOrigin::visitor);
  ASSERT_EQ(mistakes_in(packed), "");
  const Looks& looks = (*packed)->pack()->looks;
  EXPECT_EQ(looks.images.size(), 1U);
  for (const Look& look : looks.kinds) EXPECT_EQ(look.name.size(), language_codes.size()) << look.id;
  if (game.world_file_format() != nullptr) return;

  const std::string pictured = std::ranges::find_if_not(looks.kinds, &std::string::empty, &Look::image)->id;
  const Simulation simulation{packed->get(),
                              Options::parse((*packed)->options(), brief_options(game)).value()};
  double uses = 0;
  const auto runs = play_runs(simulation, 1, 3, [] {}).value();
  for (const MatchStatistics& run : runs) {
    for (const auto& [name, group] : run.groups)
      uses += group.kinds.contains(pictured) ? group.kinds.at(pictured).uses : 0;
  }
  EXPECT_GT(uses, 0) << pictured;
}

TEST_P(EveryGamesPack, ItsOwnRulesAreWithinAVisitorsLimitsAndChangeNothing) {
  const auto path = std::filesystem::path("games") / GetParam() /
                    (GetParam() == "dungeon" ? "data/content.toml" : "data/rules.toml");
  const auto same = read_pack_at(path, {&game}, RulesOrigin::visitor);
  ASSERT_EQ(mistakes_in(same), "");
  EXPECT_EQ(hashes_of_crowd(**same, 1), hashes_of_crowd(game, 1));
}

/// Each line of a fixture's "# pinned:" comments is as in pinned.txt.
TEST_P(EveryGamesPack, AReleasedRulesFileGivesTheMatchesThatItGave) {
  const auto path = std::filesystem::path("games") / GetParam() / "tests/fixtures/retuned-v1.toml";
  const auto retuned = read_pack_at(path, {&game}, RulesOrigin::owner);
  ASSERT_EQ(mistakes_in(retuned), "");
  constexpr std::string_view mark = "# pinned: ";
  std::ifstream file(path);
  int count = 0;
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(mark)) continue;
    EXPECT_EQ(play_pinned(**retuned, line.substr(mark.size())), line.substr(mark.size()));
    ++count;
  }
  EXPECT_GE(count, game.world_file_format() == nullptr ? 1 : 0);
}

TEST_P(EveryGamesPack, RandomOnesNeitherCrashNorStall) {
  for (const std::uint64_t seed : {1, 2}) play_random_pack(seed);
}

class LongPacks : public EveryGamesPack {};

TEST_P(LongPacks, RandomOnesNeitherCrashNorStall) {
  for (std::uint64_t seed = 3; seed <= 100; ++seed) play_random_pack(seed);
}

auto games_with_packs() { return testing::Values("royale", "voxel", "calabash", "dungeon", "towers"); }
std::string named_for_game(const testing::TestParamInfo<std::string>& info) { return info.param; }
INSTANTIATE_TEST_SUITE_P(, EveryGamesPack, games_with_packs(), named_for_game);
INSTANTIATE_TEST_SUITE_P(, LongPacks, games_with_packs(), named_for_game);

TEST(PackSchema, HasTheReadersRangesAndNames) {
  const nlohmann::json schema = pack_schema(built_in("royale"));
  const nlohmann::json& weapons = schema["properties"]["weapons"];
  const nlohmann::json& weapon = weapons["additionalProperties"];
  EXPECT_EQ(weapons["properties"]["rifle"]["$ref"], "#/properties/weapons/additionalProperties");
  EXPECT_EQ(weapon["properties"]["pellets"], R"({"type": "integer", "minimum": 1, "maximum": 20})"_json);
  EXPECT_EQ(weapon["properties"]["fire_time"]["minimum"], 0.01);
  EXPECT_THAT(weapon["properties"]["based_on"]["anyOf"][0]["enum"], testing::Contains("rifle"));
  EXPECT_EQ(weapon["additionalProperties"], false);
}

}  // namespace
}  // namespace parlor
