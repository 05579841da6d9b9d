// Lobbies, watchers, totals and replays' rows, in rooms of the real games.

#include <gmock/gmock.h>

#include "calabash/game.hpp"
#include "net/restartable_host.hpp"
#include "royale/game.hpp"

namespace parlor {
namespace {

class RealRooms : public testing::Test, public RestartableHost {
 protected:
  RealRooms() {
    add_game(calabash::make_game());
    add_game(royale::make_game());
    start();
  }

  json on_own_map(const std::string& game, bool start = true) {
    const bool towers = game == "towers";
    return {{"game", game},
            {"start", start},
            {"document", upload("ann", game, towers ? lane_map("Lane", 8) : den_map("A"))},
            {"options", towers ? json{{"mode", "campaign"}} : json{{"seed", 3}}}};
  }
  static OptionValues fixed_in(const Tab& tab) {
    OptionValues fixed;
    for (const auto* option : *tab.page.state()->fixed())
      fixed[option->key()->str()] = option->value()->str();
    return fixed;
  }
  json replays_of(const std::string& person) {
    return call(person, "GET", "documents?kind=replay")["documents"];
  }

  const json small_dungeon{{"game", "dungeon"}, {"options", {{"seed", 3}, {"size", "small"}}}};
};

TEST_F(RealRooms, ALobbyDoesNotOfferWhatItsMapOrSaveDecides) {
  using testing::Key;
  const Tab& plain = play("ann", {{"game", "towers"}, {"start", false}});
  EXPECT_THAT(fixed_in(plain), testing::ElementsAre(Key("difficulty"), Key("players"), Key("team_size")));
  EXPECT_FALSE(plain.page.state()->bots());
  EXPECT_THAT(fixed_in(play("ann", on_own_map("dungeon", false))),
              testing::ElementsAre(Key("difficulty"), Key("floors"), Key("map"), Key("ruleset"), Key("run"),
                                   Key("size"), Key("theme")));

  Tab& first = play("ann", on_own_map("towers"));
  EXPECT_EQ(fixed_in(first), (OptionValues{{"map", "Lane"}, {"players", ""}, {"team_size", ""}}));
  advance(first);
  ask(first, shell::CreateLeave);
  Tab& resumed = play("ann", {{"game", "towers"}, {"document", saves("ann", "towers").at(0)["id"]}});
  EXPECT_EQ(
      fixed_in(resumed),
      (OptionValues{
          {"difficulty", ""}, {"map", "Lane"}, {"mode", "campaign"}, {"players", ""}, {"team_size", ""}}));

  advance(resumed);
  play_out(resumed);
  ask(resumed, shell::CreatePlayAgain);
  EXPECT_EQ(resumed.progress, 0) << "the next game began from the finished one's save";
}

TEST_F(RealRooms, ALobbyAsksBeforeASaveOverridesItsOptions) {
  Tab& first = play("ann", small_dungeon);
  advance(first, 2);
  ask(first, shell::CreateLeave);
  Tab& lobby = play("ann", {{"game", "dungeon"}, {"start", false}});
  ask(lobby, shell::CreateSettingDirect, "floors", "5");
  ask(lobby, shell::CreateStart);
  EXPECT_EQ(lobby.question(), shell::SaveState::Saved);
}

TEST_F(RealRooms, ARoomCountsItsPlayersApartFromItsWatchers) {
  const Tab& ann = play("ann", {{"game", "towers"}});
  for (const char* name : {"bob", "cat", "dan"}) join(name, ann);
  EXPECT_EQ(join("eve", ann).me().team(), audience);
  const json room = call("ann", "GET", "rooms/" + ann.code);
  EXPECT_EQ(room["members"], 5);
  EXPECT_EQ(room["players"], 4);
}

TEST_F(RealRooms, AWatcherWaitsInTheLobbyAndTheOwnerComesBackAsTheHero) {
  Tab& ann = play("ann", small_dungeon);
  Tab& bob = join("bob", ann);
  advance(ann, 2);
  ask(ann, shell::CreateLeave);
  EXPECT_EQ(bob.phase(), shell::Phase::Lobby);
  EXPECT_TRUE(bob.page.state()->awaits_owner());

  ask(bob, shell::CreatePickTeam, 0);
  Tab& back = join("ann", bob);
  EXPECT_TRUE(back.me().playing());
  advance(back);
  EXPECT_EQ(bob.progress, 3);
  EXPECT_EQ(bob.me().team(), audience);
}

TEST_F(RealRooms, APartysRunIsResumedWithItsSeatsBesideTheLoneOne) {
  json party = small_dungeon;
  party["options"]["heroes"] = 2;
  Tab& alone = play("ann", small_dungeon);
  advance(alone);
  ask(alone, shell::CreateLeave);
  Tab& ann = play("ann", party);
  advance(ann, 3);
  const int turn = ann.progress;
  ask(ann, shell::CreateLeave);
  const json all = saves("ann", "dungeon");
  ASSERT_EQ(all.size(), 2U);
  const json& save = all[0]["facts"].contains("heroes") ? all[0] : all[1];

  const Tab& again = play("ann", {{"game", "dungeon"}, {"document", save["id"]}});
  EXPECT_TRUE(join("bob", again).me().playing());
  EXPECT_GE(again.progress, turn);
  EXPECT_GT(turn, 0);
}

TEST_F(RealRooms, ARunNeedsAHeroAndIsSavedForThem) {
  Tab& ann = play("ann", {{"game", "dungeon"}, {"start", false}});
  ask(ann, shell::CreatePickTeam, audience);
  ask(ann, shell::CreateStart);
  EXPECT_THAT(ann.page.refusals, testing::ElementsAre("no_players"));

  Tab& bob = join("bob", ann);
  ask(ann, shell::CreateStart);
  advance(bob, 2);
  EXPECT_EQ(ann.progress, 2);
  EXPECT_EQ(saves("bob", "dungeon").size(), 1U);
  EXPECT_EQ(saves("ann", "dungeon").size(), 0U);
}

TEST_F(RealRooms, AWatcherWhoTakesASeatPlaysAtOnce) {
  Tab& ann = play("ann", on_own_map("towers", false));
  Tab& bob = join("bob", ann);
  ask(bob, shell::CreatePickTeam, audience);
  ask(ann, shell::CreateStart);
  EXPECT_FALSE(bob.match_info->viewer);
  ask(bob, shell::CreatePickTeam, 1);
  EXPECT_EQ(bob.match_info->viewer.value().player, towers::PlayerId{1});
  advance(bob);
  EXPECT_EQ(ann.progress, 1);
}

TEST_F(RealRooms, ADuelThatIsLeftBeforeItBeginsIsNeitherAtStakeNorCounted) {
  Tab& ann = play("ann", {{"game", "calabash"}});
  EXPECT_FALSE(ann.me().at_stake());
  ask(ann, shell::CreateLeave);
  EXPECT_EQ(totals("ann", "calabash"), Tallies{});
  EXPECT_EQ(replays_of("ann").size(), 0U);
}

TEST_F(RealRooms, ARunCountsOnceHoweverOftenItIsResumed) {
  const json den = on_own_map("dungeon");
  for (int visit = 0; visit < 2; ++visit) {
    Tab& tab = play("ann", den);
    advance(tab);
    ask(tab, shell::CreateLeave);
  }
  EXPECT_EQ(totals("ann", "dungeon"), Tallies{});
  EXPECT_EQ(replays_of("ann").size(), 0U) << "a visit of a moment left a row";
  play_out(play("ann", den));
  EXPECT_EQ(totals("ann", "dungeon"), (Tallies{{"kills", 0}, {"matches", 1}, {"wins", 0}}));
  EXPECT_EQ(replays_of("ann").size(), 1U);
}

TEST_F(RealRooms, EachDefenderIsCreditedWithTheirOwnKills) {
  Tab& ann = play("ann", on_own_map("towers"));
  join("bob", ann);
  advance(ann, 1);
  advance(ann, 1);
  play_out(ann);
  // Bob has built nothing, and has only his hero.
  const std::int64_t bobs_kills = totals("bob", "towers").at("kills");
  EXPECT_GT(bobs_kills, 0);
  EXPECT_GT(totals("ann", "towers").at("kills"), bobs_kills);

  const json facts = replays_of("bob").at(0)["facts"];
  EXPECT_EQ(facts["label"].dump(), R"([["map","Lane"],["mode","campaign"]])");
  EXPECT_EQ(facts["people"].dump(), R"(["ann","bob"])");
  EXPECT_EQ(facts["viewer"]["figures"]["kills"], bobs_kills);
  EXPECT_TRUE(facts["viewer"]["figures"].contains("score"));
}

TEST_F(RealRooms, AReplayKnowsTheSeatOfEachPersonWhoHasIt) {
  Tab& ann = play("ann", {{"game", "royale"}, {"options", {{"players", 4}, {"map_seed", 7}}}});
  wait(1s);
  Tab& late = join("bob", ann);
  wait(1s);
  EXPECT_TRUE(late.me().at_stake());
  ask(late, shell::CreateLeave);
  ask(ann, shell::CreateLeave);
  const auto index_for = [&](const char* name) {
    return call(name, "GET", "replays/" + replays_of(name).at(0)["id"].get<std::string>());
  };
  EXPECT_EQ(index_for("ann")["viewer"]["seat"], 0);
  EXPECT_EQ(index_for("bob")["viewer"]["seat"], 1);
  EXPECT_EQ(index_for("bob")["label"].dump(), R"([["mode","solo"],["ruleset","modern"],["map_seed","7"]])");
  EXPECT_EQ(totals("bob", "royale").at("matches"), 1);
}

}  // namespace
}  // namespace parlor
