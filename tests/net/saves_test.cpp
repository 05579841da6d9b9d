#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "engine/file_bytes.hpp"
#include "net/restartable_host.hpp"

namespace parlor {
namespace {

using shell::CreateAnswerSave;
using shell::Phase;
using shell::SaveChoice;
using shell::SaveState;
using testing::ElementsAre;

class SavedGames : public testing::Test, public RestartableHost {
 protected:
  SavedGames() { start(); }

  json on_map(const std::string& game, const std::string& map) {
    return {{"game", game},
            {"document", upload("ann", game, map)},
            {"options", game == "towers" ? json{{"mode", "campaign"}} : json{{"seed", 3}}}};
  }
  static json anew(json params) {
    params["options"]["run"] = "new";
    return params;
  }
  void play_and_leave(const json& params, int turns) {
    Tab& tab = play("ann", params);
    if (tab.question()) ask(tab, CreateAnswerSave, SaveChoice::StartOver);
    advance(tab, turns);
    ask(tab, shell::CreateLeave);
  }

  const json dungeon{{"game", "dungeon"}, {"options", {{"seed", 3}, {"size", "small"}}}};
};

TEST_F(SavedGames, ASecondTabIsLedToTheFirstOnesRoom) {
  Tab& first = play("ann", dungeon);
  advance(first, 6);
  const Tab& second = play("ann", dungeon);
  EXPECT_EQ(second.code, first.code);
  EXPECT_EQ(second.progress, 6);
  EXPECT_EQ(first.page.closed, Dismissal::replaced);
  EXPECT_NE(play("bob", dungeon).code, first.code);
}

TEST_F(SavedGames, TwoRoomsThatAreMadeAtOnceStillHaveOneWriter) {
  json lobby = dungeon;
  lobby["start"] = false;
  Tab& first = play("ann", lobby);
  Tab& second = play("ann", lobby);
  first.page.session->receive(Page::message(shell::CreateStart));
  ask(second, shell::CreateStart);
  EXPECT_EQ(first.phase(), Phase::Playing);
  EXPECT_EQ(second.phase(), Phase::Lobby);
  EXPECT_EQ(second.question(), SaveState::InUse);
  ask(second, CreateAnswerSave, SaveChoice::Resume);
  EXPECT_EQ(second.page.redirected_to, first.code);
}

TEST_F(SavedGames, EachMapHasItsOwnRunAndASaveFindsItsMap) {
  const json first = on_map("dungeon", den_map("A"));
  play_and_leave(first, 3);
  const json save = saves("ann", "dungeon").at(0);
  play_and_leave(on_map("dungeon", den_map("B")), 1);
  Tab& again = play("ann", {{"game", "dungeon"}, {"document", save["id"]}});
  EXPECT_EQ(again.progress, 3);
  ask(again, shell::CreateLeave);
  call("ann", "DELETE", "documents/" + first["document"].get<std::string>());
  EXPECT_EQ(make_room("ann", {{"game", "dungeon"}, {"document", save["id"]}})["error"], "no_map");
  EXPECT_EQ(saves("ann", "dungeon").size(), 2U);
}

TEST_F(SavedGames, EveryFinishedRunIsAScoreWithItsOwnRank) {
  const json den = on_map("dungeon", den_map("A"));
  for (int run = 1; run <= 12; ++run) {
    Tab& tab = play("ann", den);
    play_out(tab);
    EXPECT_EQ(tab.rank, run <= 10 ? run : 0);
    ask(tab, shell::CreateLeave);
  }
  EXPECT_EQ(score_count("ann", "dungeon"), 12);
  EXPECT_THAT(saves("ann", "dungeon"), ElementsAre());
}

TEST_F(SavedGames, PlayAgainInAnOldTabAsksAboutTheRunThatBeganSince) {
  const json den = on_map("dungeon", den_map("A"));
  Tab& old = play("ann", anew(den));
  play_out(old);
  Tab& newer = play("ann", den);
  advance(newer, 2);
  ask(old, shell::CreatePlayAgain);
  EXPECT_EQ(old.question(), SaveState::InUse);
  ask(old, CreateAnswerSave, SaveChoice::Cancel);
  EXPECT_EQ(old.phase(), Phase::Over);
  EXPECT_FALSE(newer.page.closed);

  ask(old, shell::CreatePlayAgain);
  ask(old, CreateAnswerSave, SaveChoice::StartOver);
  EXPECT_EQ(newer.page.closed, Dismissal::taken_over);
  EXPECT_EQ(old.progress, 0);
  EXPECT_EQ(saves("ann", "dungeon").at(0)["facts"]["turn"], 2);
}

TEST_F(SavedGames, OnlyTheSavesOwnerIsAskedOrCanAnswer) {
  play_and_leave(dungeon, 2);
  Tab& ann = play("ann", anew(dungeon));
  Tab& bob = join("bob", ann);
  EXPECT_FALSE(bob.question());
  ask(bob, CreateAnswerSave, SaveChoice::StartOver);
  EXPECT_EQ(ann.question(), SaveState::Saved);
  EXPECT_EQ(saves("ann", "dungeon").at(0)["replaced"], false);
}

TEST_F(SavedGames, OneOfALaterVersionIsToldOfAndOutlastsAnyNumberOfNewRuns) {
  play_and_leave(dungeon, 2);
  const json save = saves("ann", "dungeon").at(0);
  store().database().execute("UPDATE documents SET content = ? WHERE kind = 'run'", Buffer{2, 255});
  Tab& tab = play("ann", dungeon);
  EXPECT_EQ(tab.question(), SaveState::Unreadable);
  ask(tab, CreateAnswerSave, SaveChoice::Resume);
  EXPECT_EQ(tab.question(), SaveState::Unreadable);
  ask(tab, shell::CreateLeave);
  for (int run = 0; run < 8; ++run) play_and_leave(anew(dungeon), 1);
  EXPECT_EQ(content_of(save), "\x02\xff");
  EXPECT_EQ(saves("ann", "dungeon").size(), 2U + Saves::replaced_per_slot);
}

TEST_F(SavedGames, AGameThatCannotBeSavedWaitsForItsPlayerAndIsSavedInTheEnd) {
  Tab& tab = play("ann", dungeon);
  fill_disk(true);
  advance(tab, 4);
  EXPECT_EQ(tab.save_failure(), "storage");
  ask(tab, shell::CreateLeave);
  wait(2h);
  Tab& again = play("ann", dungeon);
  EXPECT_EQ(again.progress, 4);
  fill_disk(false);
  wait(limits::save_retry);
  EXPECT_EQ(again.save_failure(), "");
  EXPECT_EQ(saves("ann", "dungeon").at(0)["facts"]["turn"], 4);
}

TEST_F(SavedGames, ATabThatWasAwayForMinutesComesBackToItsGame) {
  Tab& tab = play("ann", anew(dungeon));
  advance(tab, 3);
  close(tab);
  wait(5min);
  EXPECT_EQ(join("ann", tab).progress, 3);
}

TEST_F(SavedGames, AfterARestartARoomHasItsGameItsPasswordAndEachPlayersSeat) {
  Tab& ann = play("ann", on_map("towers", lane_map("Lane", 8)));
  join("bob", ann);
  advance(ann);
  ask(ann, shell::CreateSetPasswordDirect, "secret");
  const json room{{"code", ann.code}, {"game", "towers"}};
  const std::string code = ann.code;
  EXPECT_EQ(stop(), 0);
  if (const auto database = storage.folder.path / Store::database_name; storage.url.empty())
    EXPECT_FALSE(read_bytes(database, file_size(database))->contains(code));

  start();
  EXPECT_EQ(call("bob", "POST", "rooms/" + code + "/reopen")["code"], code);
  EXPECT_EQ(enter("cat", room).page.closed, Dismissal::password);
  const Tab& bob = enter("bob", room, "secret");
  const Tab& back = enter("ann", room);
  EXPECT_EQ(back.progress, 1);
  EXPECT_EQ(back.match_info->viewer.value().player, towers::PlayerId{0});
  EXPECT_EQ(bob.match_info->viewer.value().player, towers::PlayerId{1});
}

TEST_F(SavedGames, AWatcherWhoIsBackFirstLeavesTheHeroToItsOwner) {
  Tab& ann = play("ann", dungeon);
  advance(ann, 2);
  const json room{{"code", ann.code}, {"game", "dungeon"}};
  const std::string reopen = "rooms/" + ann.code + "/reopen";
  kill();
  start();
  call("bob", "POST", reopen);
  Tab& bob = enter("bob", room);
  ask(bob, shell::CreatePickTeam, 0);
  Tab& back = enter("ann", room);
  EXPECT_EQ(bob.me().team(), audience);
  advance(back);
  EXPECT_EQ(bob.progress, 3);
}

TEST_F(SavedGames, AfterARestartTheNextGameIsNotTheOldSave) {
  Tab& first = play("ann", on_map("towers", lane_map("Lane", 8)));
  advance(first);
  const json room{{"code", first.code}, {"game", "towers"}};
  const std::string reopen = "rooms/" + first.code + "/reopen";
  stop();
  start();
  call("ann", "POST", reopen);
  Tab& back = enter("ann", room);
  advance(back);
  play_out(back);
  ask(back, shell::CreatePlayAgain);
  EXPECT_EQ(back.phase(), Phase::Playing);
  EXPECT_EQ(back.progress, 0);
}

TEST_F(SavedGames, SomebodyWhoIsRemovedTakesTheirGameWithThem) {
  json lobby = on_map("towers", lane_map("Lane", 8));
  lobby["start"] = false;
  Tab& ann = play("ann", lobby);
  Tab& bob = join("bob", ann);
  ask(ann, shell::CreateLeave);
  ask(bob, shell::CreateStart);
  advance(bob);
  Tab& leader = join("ann", bob);
  ask(leader, shell::CreateRemove, bob.page.state()->you());
  EXPECT_EQ(leader.phase(), Phase::Lobby);
  EXPECT_EQ(play("bob", {{"game", "towers"}, {"document", saves("bob", "towers").at(0)["id"]}}).progress, 1);
}

TEST_F(SavedGames, AHostAtItsLimitStillSavesGames) {
  kill();
  allowed.disk_mb = 1;
  start();
  store().documents().add({.owner = store().profiles().add("Filler").id}, Buffer(2 * megabyte));
  wait(40s);
  EXPECT_EQ(call("ann", "POST", "documents?game=towers&kind=tower-map", lane_map("Lane", 8))["error"],
            "storage");
  play_and_leave(dungeon, 2);
  EXPECT_EQ(saves("ann", "dungeon").at(0)["facts"]["turn"], 2);
}

TEST_F(SavedGames, ARoomThatClosedByItselfDoesNotOpenAgain) {
  Tab& tab = play("ann", dungeon);
  ask(tab, shell::CreateLeave);
  EXPECT_EQ(call("ann", "POST", "rooms/" + tab.code + "/reopen")["error"], "no_room");
}

std::string hex_of(const std::string& file) {
  return fmt::format("x'{:02x}'",
                     fmt::join(read_bytes<Buffer>(file, std::filesystem::file_size(file)).value(), ""));
}

class Version1 : public testing::Test, public RestartableHost {
 protected:
  Version1() : RestartableHost(0) {}
};

TEST_F(Version1, ItsSavesGetSlotsAndItsScoresBecomeRows) {
  std::filesystem::create_directories(storage.folder.path);
  run_sql(
#include "fixtures/store-v1.sql.inc"
  );
  run_sql(fmt::format("UPDATE profiles SET token_hash = x'{:02x}'",
                      fmt::join(hash_secret(tokens["ann"] = "hers"), "")));
  const auto add = [&](const char* game, const char* kind, const char* name, const std::string& content) {
    run_sql(
        fmt::format("INSERT INTO documents (id, owner, game, kind, name, content) VALUES ('{1} {2}', 1, "
                    "'{0}', '{1}', '{2}', {3})",
                    game, kind, name, content));
  };
  add("dungeon", "run", "dungeon", hex_of("games/dungeon/tests/fixtures/version-1.run"));
  add("dungeon", "run", "map", "x'02ff'");
  add("dungeon", "scores", "best", hex_of("games/dungeon/tests/fixtures/scores-1.json"));
  add("towers", "tower-game", "campaign", hex_of("games/towers/tests/fixtures/saved-v1.game"));
  add("towers", "tower-game", "classic", "x''");
  add("towers", "tower-scores", "scores", hex_of("games/towers/tests/fixtures/scores-v1.json"));
  start();
  kill();
  start();

  EXPECT_GT(play("ann", {{"game", "dungeon"}}).progress, 0);
  EXPECT_EQ(content_of({{"id", "run map"}}), "\x02\xff");
  ASSERT_EQ(saves("ann", "towers").size(), 1U);
  Tab& siege = play("ann", {{"game", "towers"}, {"document", "tower-game campaign"}});
  EXPECT_EQ(siege.match_info->scenario.map_id, "meadow");
  EXPECT_EQ(siege.match_info->viewer.value().player, towers::PlayerId{0});
  EXPECT_EQ(score_count("ann", "dungeon"), 1);
  const json board = call("ann", "GET", "scores?game=towers")["boards"].at(0);
  EXPECT_EQ(board["stars"], 3);
  EXPECT_EQ(board["best"].at(0)["score"], 1500);
}

}  // namespace
}  // namespace parlor
