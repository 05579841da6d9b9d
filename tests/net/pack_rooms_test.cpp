// Packs in rooms, saves and worlds.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/random.hpp"
#include "engine/pack.hpp"
#include "restartable_host.hpp"
#include "voxel/game.hpp"

namespace parlor {
namespace {

class PackRooms : public testing::Test, public RestartableHost {
 protected:
  PackRooms() {
    add_game(voxel::make_game());
    allowed.rooms_per_profile = 1000;
    start();
  }

  static std::string pack_text(const std::string& game, const std::string& kind) {
    const std::string table = game == "towers"    ? "classic.towers.{}.based_on = 'mine'"
                              : game == "dungeon" ? "mobs.{}.based_on = 'Toad'"
                                                  : "blocks.{}.based_on = 'sand'";
    return fmt::format("game = '{}'\nversion = 1\ntitle = 'Mine'\n", game) +
           fmt::format(fmt::runtime(table), kind);
  }
  json add_pack(const std::string& game, const std::string& kind) {
    return call("ann", "POST", "documents?kind=pack&game=" + game, pack_text(game, kind));
  }
  void remove(const json& document) {
    call("ann", "DELETE", "documents/" + document["id"].get<std::string>());
  }
  /// The ids of the kinds that the room's page is given looks for.
  std::set<std::string> kinds_in(const Tab& tab) {
    const json pack = call(tab.person, "GET", "rooms/" + tab.code + "/pack");
    EXPECT_EQ(pack["id"], tab.page.state()->room_pack()->id()->str());
    std::set<std::string> ids;
    for (const json& kind : pack["looks"].is_null() ? json::array() : pack["looks"]["kinds"])
      ids.insert(kind["id"]);
    return ids;
  }
  static std::string last_tower(const Tab& tab) { return tab.match_info.value().scenario.towers.back().id; }
};

using testing::ElementsAre;
using testing::IsEmpty;

TEST_F(PackRooms, TwoRoomsPlayDifferentPacksAndAFriendGetsOneByJoining) {
  const Tab& first = play("ann", {{"game", "towers"}, {"pack", add_pack("towers", "well")["id"]}});
  const Tab& second = play("bob", {{"game", "towers"}, {"pack", add_pack("towers", "mint")["id"]}});
  const Tab& plain = play("cat", {{"game", "towers"}});
  const Tab& guest = join("dan", first);
  EXPECT_EQ(std::tuple(last_tower(guest), last_tower(second), last_tower(plain)),
            std::tuple("well", "mint", "mine"));
  EXPECT_THAT(kinds_in(guest), ElementsAre("well"));
  EXPECT_THAT(kinds_in(plain), IsEmpty());
}

TEST_F(PackRooms, WhatIsNoPackOfThatGameIsRefused) {
  for (const json& id :
       {add_pack("dungeon", "newt")["id"], json(upload("ann", "towers", lane_map("A", 8))), json(7)})
    EXPECT_EQ(make_room("ann", {{"game", "towers"}, {"pack", id}})["error"], "no_pack");
  const json refusal = call("ann", "POST", "documents?kind=pack&game=towers",
                            "game = 'towers'\nversion = 1\nclassic.step_ms = 4\nclassic.coin = 1");
  EXPECT_EQ(
      refusal["message"],
      "line 4, classic.coin: is not a setting; the nearest is \"coins\"\nline 3, classic.step_ms: must be a "
      "whole number from 50 to 1000 in a pack; only the host's own --rules can go further");
}

TEST_F(PackRooms, OnlyTheLeaderChoosesAndAPartyKeepsEachGamesPackThroughARestart) {
  const std::string pack = add_pack("towers", "well")["id"];
  Tab& ann = play("ann", {{"game", "towers"}, {"start", false}, {"party", true}});
  Tab& bob = join("bob", ann);
  ask(bob, shell::CreateChoosePackDirect, pack.c_str());
  EXPECT_THAT(bob.page.refusals, ElementsAre("not_leader"));
  ask(ann, shell::CreateChoosePackDirect, pack.c_str());
  EXPECT_THAT(kinds_in(bob), ElementsAre("well"));
  ask(ann, shell::CreateChooseGameDirect, "dungeon");
  EXPECT_THAT(kinds_in(bob), IsEmpty());

  const std::string code = ann.code;
  stop();
  start();
  Tab& back = enter("ann", call("ann", "POST", "rooms/" + code + "/reopen"));
  ask(back, shell::CreateChooseGameDirect, "towers");
  EXPECT_THAT(kinds_in(back), ElementsAre("well"));
  ask(back, shell::CreateChoosePackDirect, "");
  EXPECT_THAT(kinds_in(back), IsEmpty());
}

TEST_F(PackRooms, ScoresWithAPackAreOnABoardOfItsOwn) {
  const std::string map = upload("ann", "towers", lane_map("Lane", 8));
  play_out(play("ann", {{"game", "towers"}, {"document", map}, {"pack", add_pack("towers", "well")["id"]}}));
  play_out(play("ann", {{"game", "towers"}, {"document", map}}));
  const json boards = call("ann", "GET", "scores?game=towers")["boards"];
  ASSERT_EQ(boards.size(), 2U);
  EXPECT_EQ(boards[0]["board"], boards[1]["board"]);
  EXPECT_EQ(json::array({boards[0]["pack"], boards[1]["pack"]}), json::array({"Mine", ""}));
}

TEST_F(PackRooms, AWorldKeepsTheKindsOfEveryPackAndSoDoesItsFile) {
  for (const char* kind : {"ruby", "jade"}) {
    const json pack = add_pack("voxel", kind);
    close(play("ann", {{"game", "voxel"}, {"pack", pack["id"]}}));
    remove(pack);
  }
  stop();
  start();
  Tab& ann = play("ann", {{"game", "voxel"}});
  EXPECT_THAT(kinds_in(ann), ElementsAre("jade@sand", "ruby@sand"));
  EXPECT_EQ(make_room("ann", {{"game", "voxel"}, {"pack", add_pack("voxel", "opal")["id"]}})["error"],
            "world_in_use");

  const std::string world = ann.page.state()->world_file()->str();
  call("bob", "POST", "documents/" + world + "/copy", R"({"name": "Copy"})");
  EXPECT_THAT(kinds_in(play("bob", {{"game", "voxel"}})), ElementsAre("jade@sand", "ruby@sand"));
}

/// One person adds, changes, deletes and plays packs, and the host is restarted. The model is the turn at
/// which the run with each pack stands, by the mob that the pack adds.
TEST_F(PackRooms, EverySaveGoesOnWithItsOwnPackThroughRandomChangesAndRestarts) {
  Random random(23);
  std::map<std::string, int> turns;
  std::vector<std::pair<json, std::string>> packs;
  const auto play_on = [&](json params, const std::string& kind) {
    params.update({{"game", "dungeon"}, {"options", {{"seed", 3}, {"size", "small"}}}});
    Tab& tab = play("ann", params);
    EXPECT_EQ(kinds_in(tab), kind.empty() ? std::set<std::string>() : std::set{kind});
    EXPECT_EQ(tab.progress, turns[kind]) << kind;
    advance(tab);
    ++turns[kind];
    random.below(2) == 0 ? close(tab) : ask(tab, shell::CreateLeave);
  };
  std::map<std::string, std::string> kinds_by_save;
  for (int action = 0; action < 60; ++action) {
    const std::string fresh = fmt::format("mob{}", action);
    const auto chosen =
        packs.begin() + static_cast<std::ptrdiff_t>(packs.empty() ? 0 : random.below(packs.size()));
    const auto roll = packs.empty() ? 0 : random.below(8);
    std::string played;
    if (roll == 0) {
      packs.emplace_back(add_pack("dungeon", fresh), fresh);
    } else if (roll == 1) {
      const std::string target =
          fmt::format("documents/{}/content?revision={}", chosen->first["id"].get<std::string>(),
                      chosen->first["revision"].get<int>());
      *chosen = {call("ann", "PUT", target, pack_text("dungeon", fresh)), fresh};
    } else if (roll == 2) {
      remove(chosen->first);
      packs.erase(chosen);
    } else if (roll == 3) {
      kill();
      start();
    } else if (roll == 4) {
      play_on(json::object(), "");
    } else if (roll == 5 || kinds_by_save.empty()) {
      play_on({{"pack", chosen->first["id"]}}, played = chosen->second);
    } else {
      const auto save =
          std::next(kinds_by_save.begin(), static_cast<std::ptrdiff_t>(random.below(kinds_by_save.size())));
      play_on({{"document", save->first}, {"pack", chosen->first["id"]}}, save->second);
    }
    for (const json& save : saves("ann", "dungeon")) kinds_by_save.emplace(save["id"], played);
    ASSERT_EQ(kinds_by_save.size(), turns.size());
  }
  EXPECT_GT(turns.size(), 4U);
}

}  // namespace
}  // namespace parlor
