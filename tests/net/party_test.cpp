// A room that outlives its game: changing it, joining by the short code, rounds, standings and displays.

#include <gmock/gmock.h>

#include "net/party_host.hpp"

namespace parlor {
namespace {

using Points = std::map<std::string, int>;
using shell::Phase;
using testing::ElementsAre;
using testing::IsEmpty;

class Parties : public testing::Test, public PartyHost {
 protected:
  /// Ann leads.
  void gather(const std::string& game, int count) {
    open_party("ann", game);
    for (const char* name : std::span(names).first(count)) guests.push_back(&arrive(name));
  }
  void come_back() {
    start();
    EXPECT_EQ(call("bob", "POST", "rooms/" + code + "/reopen")["code"], code);
    for (std::size_t place = guests.size(); place-- > 0;) guests[place] = &arrive(names[place]);
  }
  Tab& ann() { return *guests[0]; }
  Tab& bob() { return *guests[1]; }
  Tab& cat() { return *guests[2]; }
  void choose(const char* game) { ask(ann(), shell::CreateChooseGameDirect, game); }
  static std::string game_of(const Tab& tab) { return tab.page.state()->game()->str(); }
  static const shell::Party& party_of(const Tab& tab) { return *tab.page.state()->party(); }
  Response patch(const std::string& person, const json& body) {
    return send({.method = "PATCH",
                 .path = "/api/rooms/" + code,
                 .authorization = "Bearer " + token_of(person),
                 .body = body.dump()});
  }
  json join_by(const std::string& person, const std::string& digits) {
    return call(person, "POST", "join", json{{"code", digits}}.dump());
  }

  static constexpr std::array names{"ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal"};
  std::vector<Tab*> guests;
};

TEST_F(Parties, OnePressOfTheLeaderTakesEverybodyFromAResultToAnotherGameWithTheirVoice) {
  gather("duel", 2);
  ask(bob(), shell::CreateSetVoice, true);
  ask(ann(), shell::CreateStart);
  choose("maze");
  EXPECT_THAT(ann().page.refusals, ElementsAre("in_match"));
  try_to_win(bob());
  ask(bob(), shell::CreateChooseGameDirect, "maze");
  EXPECT_THAT(bob().page.refusals, ElementsAre("not_leader"));
  choose("maze");
  EXPECT_EQ(std::tuple(game_of(bob()), bob().phase(), bob().me().voice()),
            std::tuple("maze", Phase::Lobby, 1U));
  EXPECT_TRUE(bob().is_open());
}

TEST_F(Parties, TheRouteChangesTheGameForTheLeaderOrForTheMakerOfAnEmptyRoom) {
  code = make_room("ann", {{"game", "duel"}, {"start", false}})["code"];
  EXPECT_EQ(patch("bob", {{"game", "arena"}}).status, Status::forbidden);
  EXPECT_EQ(json::parse(patch("ann", {{"game", "arena"}}).body)["game"], "arena");

  Tab& leader = arrive("bob");
  EXPECT_EQ(patch("ann", {{"game", "duel"}}).status, Status::forbidden);
  EXPECT_EQ(patch("bob", {{"game", "chess"}}).status, Status::bad_request);
  EXPECT_EQ(patch("bob", {{"game", "arena"}, {"options", {{"team", 9}}}}).status, Status::bad_request);
  EXPECT_EQ(patch("bob", {{"game", "towers"}, {"document", "nothing"}}).status, Status::not_found);
  EXPECT_EQ(game_of(leader), "arena");
  const json on_map{{"game", "towers"}, {"document", upload("cat", "towers", lane_map("Lane", 8))}};
  EXPECT_EQ(patch("bob", on_map).status, Status::ok);
  EXPECT_EQ(leader.page.state()->fixed()->Get(0)->value()->str(), "Lane");
  ask(leader, shell::CreateStart);
  EXPECT_EQ(patch("bob", {{"game", "duel"}}).status, Status::conflict);
}

TEST_F(Parties, TeamsAndOptionsComeBackWithTheirGame) {
  gather("arena", 3);
  ask(ann(), shell::CreateSettingDirect, "team", "2");
  ask(bob(), shell::CreatePickTeam, 1);
  choose("duel");
  choose("arena");
  EXPECT_EQ(std::tuple(ann().me().team(), bob().me().team(), cat().me().team()), std::tuple(0, 1, 1));
}

TEST_F(Parties, AWorldIsLeftOnlyOnceItIsSavedAndNeverHasTwoRooms) {
  gather("duel", 2);
  choose("toy");
  EXPECT_EQ(ann().phase(), Phase::Lobby);
  ask(ann(), shell::CreateStart);
  EXPECT_EQ(make_room("ann", {{"game", "toy"}})["code"], code);

  world.unsaved = true;
  choose("duel");
  EXPECT_EQ(game_of(bob()), "toy");
  world.failing = true;
  wait(1s);
  EXPECT_THAT(ann().page.refusals, ElementsAre("unsaved"));
  EXPECT_TRUE(bob().me().playing());

  world.unsaved = world.failing = false;
  choose("duel");
  EXPECT_TRUE(world.shut_down);
  Tab& alone = enter("ann", make_room("ann", {{"game", "toy"}}));
  EXPECT_NE(alone.code, code);
  choose("toy");
  EXPECT_EQ(ann().page.refusals.back(), "world_in_use");
  close(alone);
  choose("toy");
  EXPECT_EQ(game_of(bob()), "toy");
}

TEST_F(Parties, TheOwnerOfAWorldWhoIsRemovedTakesItWithThem) {
  gather("toy", 2);
  ask(ann(), shell::CreateHandOver, bob().me().id());
  ask(bob(), shell::CreateStart);
  ask(bob(), shell::CreateRemove, ann().me().id());
  EXPECT_NE(game_of(bob()), "toy");
  EXPECT_NE(make_room("ann", {{"game", "toy"}})["code"], code);
}

TEST_F(Parties, AVoteEndsWhenAllHaveVotedOrItsTimeIsUp) {
  gather("duel", 3);
  ask(ann(), shell::CreateCallVote);
  ask(ann(), shell::CreateVoteDirect, "maze");
  ask(bob(), shell::CreateVoteDirect, "arena");
  EXPECT_EQ(game_of(ann()), "duel");
  ask(cat(), shell::CreateVoteDirect, "arena");
  EXPECT_EQ(game_of(ann()), "arena");

  ask(ann(), shell::CreateCallVote);
  ask(cat(), shell::CreateVoteDirect, "maze");
  wait(limits::vote_time);
  EXPECT_EQ(std::tuple(game_of(ann()), party_of(ann()).vote_ms()), std::tuple("maze", -1));
}

TEST_F(Parties, APlaylistGivesUpEachGameAsItIsChosen) {
  gather("duel", 1);
  const auto playlist = [](flatbuffers::FlatBufferBuilder& builder) {
    return shell::CreateSetPlaylist(builder, builder.CreateVectorOfStrings({"maze", "chess", "arena"}));
  };
  ask(ann(), playlist);
  choose("maze");
  ASSERT_EQ(party_of(ann()).playlist()->size(), 1U);
  EXPECT_EQ(party_of(ann()).playlist()->Get(0)->str(), "arena");
}

TEST_F(Parties, ARoundStartsWhenItsCountdownEnds) {
  gather("duel", 2);
  ask(ann(), shell::CreateStartCountdown);
  wait(limits::countdown - 1s);
  EXPECT_EQ(ann().phase(), Phase::Lobby);
  wait(1s);
  EXPECT_EQ(ann().phase(), Phase::Playing);
}

TEST_F(Parties, AWatcherWhoIsBackFirstAfterARestartTakesNoPlayersSeat) {
  gather("duel", 3);
  ask(ann(), shell::CreateSetFormat, shell::Format::Single);
  stop();
  come_back();
  EXPECT_EQ(std::tuple(ann().me().team(), bob().me().team(), cat().me().team()), std::tuple(0, 1, audience));
}

TEST_F(Parties, ADuelThatIsDecidedCountsThoughTheHostStopsInTheFirstRound) {
  gather("duel", 4);
  ask(ann(), shell::CreateStart);
  try_to_win(ann());
  stop();
  come_back();
  EXPECT_EQ(standings(ann(), "wins"), (Points{{"ann", 1}, {"bob", 0}}));
}

TEST_F(Parties, AnOfferCountsTheMatchesOfATournament) {
  gather("duel", 5);
  ask(ann(), shell::CreateSetFormat, shell::Format::Knockout);
  for (const shell::Offer* offer : *party_of(ann()).offers()) {
    if (offer->game()->str() == "toy") continue;
    EXPECT_EQ(std::pair(offer->matches(), offer->waiting()), std::pair(offer->cooperative() ? 4 : 2, 1));
  }
}

TEST_F(Parties, EightPeopleFightFourDuelsAndThoseWhoAreDoneWatchTheRest) {
  gather("duel", 8);
  const shell::Offer& offer = *party_of(ann()).offers()->Get(2);
  EXPECT_EQ(std::tuple(offer.game()->str(), offer.seats(), offer.matches()), std::tuple("duel", 2, 4));
  ask(ann(), shell::CreateStart);
  EXPECT_EQ(contests.running.size(), 4U);
  ask(ann(), shell::CreateWatch, cat().me().channel());
  EXPECT_THAT(ann().page.refusals, ElementsAre("in_match"));
  try_to_win(ann());
  ask(ann(), shell::CreateWatch, cat().me().channel());
  EXPECT_EQ(ann().last_view, cat().last_view);
  try_to_win(ann());
  EXPECT_EQ(contests.running.size(), 3U) << "a watcher has no say";
  for (const int winner : {3, 4, 7}) try_to_win(*guests[winner]);
  EXPECT_EQ(ann().phase(), Phase::Over);
  EXPECT_EQ(
      standings(bob(), "points"),
      (Points{
          {"ann", 7}, {"bob", 1}, {"cat", 1}, {"dan", 7}, {"eve", 7}, {"fay", 1}, {"gus", 1}, {"hal", 7}}));
}

TEST_F(Parties, ARaceHasOneSeedKeepsItsScoresAndDoesNotWaitForSomebodyWhoHasLeft) {
  gather("maze", 3);
  ask(ann(), shell::CreateStart);
  EXPECT_THAT(contests.seeds, testing::AllOf(testing::SizeIs(3), testing::Each(contests.seeds[0])));
  try_to_win(ann());
  try_to_win(bob());
  ask(cat(), shell::CreateLeave);
  EXPECT_EQ(ann().phase(), Phase::Over);
  EXPECT_EQ(score_count("bob", "maze"), 1);
  EXPECT_EQ(totals("bob", "maze").at("wins"), 1);
}

TEST_F(Parties, TheWinnerStaysAndTheLoserGoesToTheBack) {
  gather("duel", 4);
  ask(ann(), shell::CreateSetFormat, shell::Format::Queue);
  std::string played;
  for (const int winner : {1, 2, 2}) {
    ask(ann(), shell::CreateStart);
    for (const Tab* tab : guests) played += tab->me().playing() ? tab->person.substr(0, 1) : "";
    played += ' ';
    try_to_win(*guests[winner]);
  }
  EXPECT_EQ(played, "ab bc cd ");
}

TEST_F(Parties, AKnockoutGoesOnThroughARestartAndPastANoShow) {
  gather("duel", 5);
  ask(ann(), shell::CreateSetFormat, shell::Format::Knockout);
  ask(ann(), shell::CreateStart);
  EXPECT_TRUE(ann().me().watching()) << "she has a bye";
  try_to_win(*guests[4]);
  stop();
  come_back();
  close(cat());
  ask(ann(), shell::CreateStart);
  EXPECT_EQ(contests.running.size(), 1U);
  try_to_win(ann());
  ask(ann(), shell::CreateStart);
  try_to_win(bob());
  EXPECT_EQ(ann().page.evening["tournaments"][0]["champions"], json{bob().me().person()});
}

TEST_F(Parties, ARestartKeepsThePeopleThePasswordTheLeaderTheCodeAndTheStandings) {
  gather("duel", 3);
  ask(ann(), shell::CreateSetPasswordDirect, "secret");
  ask(cat(), shell::CreatePickTeam, audience);
  ask(ann(), shell::CreateStart);
  try_to_win(bob());
  choose("arena");
  ask(ann(), shell::CreateHandOver, bob().me().id());
  const std::string digits = party_of(ann()).join_code()->str();
  kill();
  come_back();
  EXPECT_EQ(std::tuple(game_of(ann()), party_of(ann()).join_code()->str()), std::tuple("arena", digits));
  EXPECT_TRUE(bob().me().leader());
  EXPECT_EQ(cat().me().team(), audience);
  EXPECT_EQ(standings(cat(), "points"), (Points{{"ann", 1}, {"bob", 4}}));
  EXPECT_EQ(arrive("dan").page.closed, Dismissal::password);
  EXPECT_EQ(add_display("dan").page.closed, Dismissal::password);
}

TEST_F(Parties, ALatecomerGetsTheRoomsRecentChatAndNoTeams) {
  gather("arena", 1);
  ask(ann(), shell::CreateSayDirect, "Ours", true);
  for (int line = 0; line < 31; ++line) {
    wait(2s);
    ask(ann(), shell::CreateSayDirect, std::to_string(line).c_str(), false);
  }
  ask(ann(), shell::CreateSayDirect, "Ours", true);
  const auto& lines = arrive("bob").page.chat_lines;
  EXPECT_EQ(std::tuple(lines.size(), lines.front(), lines.back()), std::tuple(30U, "ann: 1", "ann: 30"));
}

TEST_F(Parties, AFinishedEveningStaysInItsPlayersHistoryAndTheNextStartsFromNothing) {
  gather("duel", 2);
  for (const int winner : {0, 1}) {
    ask(ann(), shell::CreateStart);
    wait(2s);
    try_to_win(*guests[winner]);
    ask(ann(), shell::CreateEndEvening);
  }
  EXPECT_EQ(standings(ann(), "points"), (Points{{"ann", 1}, {"bob", 4}}));
  for (Tab* tab : guests) ask(*tab, shell::CreateLeave);
  const json history = call("bob", "GET", "evenings")["evenings"];
  ASSERT_EQ(history.size(), 2U);
  const json first = call("cat", "GET", "evenings/" + history[1]["id"].get<std::string>());
  EXPECT_EQ(first["finished"], true);
  const std::string replay = first["rounds"][0]["placings"][0]["replay"];
  EXPECT_EQ(call("cat", "GET", "replays/" + replay)["avatars"]["ann"], first["people"][0][1]["avatar"]);
  EXPECT_THAT(call("cat", "GET", "evenings")["evenings"], IsEmpty());
}

TEST_F(Parties, TheShortCodeIsOpenOrAsksTheLeaderOrIsClosed) {
  gather("duel", 1);
  const std::string digits = party_of(ann()).join_code()->str();
  EXPECT_EQ(join_by("bob", digits.substr(0, 3) + " " + digits.substr(3))["code"], code);

  ask(ann(), shell::CreateSetJoinMode, shell::JoinMode::Ask);
  for (const bool admit : {true, false}) {
    const char* name = admit ? "cat" : "dan";
    EXPECT_EQ(join_by(name, digits)["error"], "waiting_for_leader");
    ask(ann(), shell::CreateAdmit, party_of(ann()).knocks()->Get(0)->profile(), admit);
    EXPECT_EQ(join_by(name, digits)["code"], admit ? code : "turned_away");
  }
  EXPECT_TRUE(arrive("cat").me().team() != audience);
  join_by("eve", digits);
  wait(limits::knock_kept);
  EXPECT_EQ(party_of(ann()).knocks()->size(), 0U);

  ask(ann(), shell::CreateSetJoinMode, shell::JoinMode::Closed);
  EXPECT_EQ(join_by("bob", digits)["error"], "no_room");
  EXPECT_EQ(party_of(play("bob", {{"game", "duel"}})).join_code()->str(), "") << "only a party's starts open";
}

TEST_F(Parties, WrongCodesRunOutAndThenTheRightOneIsRefusedToo) {
  gather("duel", 1);
  const std::string digits = party_of(ann()).join_code()->str();
  token_of("bob");
  // Each node counts its own.
  for (std::size_t tries = 0; tries < 20 * nodes().all.size(); ++tries)
    EXPECT_EQ(join_by("bob", "1")["error"], "no_room");
  EXPECT_EQ(join_by("cat", digits)["error"], "join_rate");
  wait(7s);
  EXPECT_EQ(join_by("cat", digits)["code"], code);
}

TEST_F(Parties, ADisplayHasNoSeatOrSayAndGoesFromMatchToMatch) {
  gather("duel", 4);
  Tab& screen = add_display("ann");
  EXPECT_EQ(ann().page.state()->members()->size(), 4U);
  ask(screen, shell::CreateStart);
  EXPECT_EQ(ann().phase(), Phase::Lobby);
  ask(ann(), shell::CreateStart);
  ask(ann(), shell::CreateSayDirect, "Ours", true);
  EXPECT_THAT(screen.page.chat_lines, IsEmpty());
  EXPECT_EQ(screen.last_view, ann().last_view);
  wait(limits::display_dwell + 1s);
  EXPECT_EQ(screen.last_view, cat().last_view);
}

TEST_F(Parties, ADisplayShowsNoSecretMapWhileTwoAreExploringIt) {
  gather("maze", 3);
  Tab& screen = add_display("tv");
  ask(ann(), shell::CreateStart);
  try_to_win(ann());
  wait(2 * limits::display_dwell);
  EXPECT_THAT(screen.last_view, IsEmpty());
  try_to_win(bob());
  EXPECT_EQ(screen.last_view, cat().last_view);
}

TEST_F(Parties, AGameWithoutWatchersIsShownThirtySecondsLateAndNeverToAPlayer) {
  gather("arena", 2);
  Tab& screen = add_display("tv");
  ask(ann(), shell::CreateStart);
  ask(bob(), shell::CreateWatch, bob().me().channel());
  wait(33s);
  EXPECT_THAT(screen.page.footage, IsEmpty());
  wait(6s);
  EXPECT_THAT(screen.page.footage, ElementsAre(4, 8));
  try_to_win(ann());
  EXPECT_EQ(screen.page.footage.back(), 39);
  EXPECT_THAT(screen.last_view, IsEmpty());
  EXPECT_THAT(bob().page.footage, IsEmpty());
}

TEST_F(Parties, AProfileHasAnAvatarBeforeItChoosesOne) {
  const json made = json::parse(send({"POST", "/api/profiles"}).body);
  EXPECT_EQ(made["introduced"], false);
  tokens["new"] = made["token"];
  EXPECT_EQ(call("new", "PATCH", "profile", R"({"avatar": 96})")["error"], "bad_request");
  const json chosen = call("new", "PATCH", "profile", R"({"avatar": 95})");
  EXPECT_EQ(std::tuple(chosen["name"], chosen["avatar"], chosen["introduced"]),
            std::tuple(made["name"], 95, true));
}

}  // namespace
}  // namespace parlor
