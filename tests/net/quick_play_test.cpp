#include <gmock/gmock.h>

#include "core/random.hpp"
#include "host/wall_clock.hpp"
#include "net/party_host.hpp"

namespace parlor {
namespace {

class QuickPlayTest : public testing::Test, public PartyHost {
 protected:
  QuickPlayTest() : PartyHost({.is_public = true}) {}

  ProfileId id_of(const std::string& person) {
    return ProfileId{call(person, "GET", "profile")["id"].get<std::int64_t>()};
  }
  double rating_of(const std::string& person) {
    return store().ratings().find(id_of(person), {"duel", ""}, today()).value;
  }
  void set_rating(const std::string& person, int rating) {
    run_sql(fmt::format("INSERT INTO ratings VALUES ({}, 'duel', '', {}, 60, {})",
                        std::to_underlying(id_of(person)), rating, days_since_1970(today())));
  }
  Tab& follow_redirect(Tab& tab) {
    ask(tab, shell::CreateLeave);
    return enter(tab.person, {{"code", tab.page.redirected_to}, {"game", ""}});
  }
  /// The first leads it.
  std::vector<Tab*> play_together(const std::vector<std::string>& people, const std::string& game,
                                  const json& options) {
    open_party(people[0], game);
    std::vector<Tab*> party;
    party.reserve(people.size());
    for (const std::string& person : people) party.push_back(&arrive(person));
    make_room(people[0], {{"game", game}, {"options", options}, {"quick", true}, {"with", code}});
    for (Tab*& tab : party) tab = &follow_redirect(*tab);
    return party;
  }

  const json in_pairs{{"team", 2}};
};

TEST_F(QuickPlayTest, ThoseWhoWantTheSameShareAMatchThatStartsWhenTheWaitIsOver) {
  const Tab& ann = play_quickly("ann", "arena");
  wait(5s);
  const Tab& bob = play_quickly("bob", "arena");
  const Tab& cal = play_quickly("cal", "arena", in_pairs);
  EXPECT_EQ(ann.code, bob.code);
  EXPECT_NE(ann.code, cal.code);
  EXPECT_EQ(bob.page.state()->party()->countdown_ms(), 10'000);

  wait(9s);
  EXPECT_EQ(ann.phase(), shell::Phase::Lobby);
  wait(1s);
  EXPECT_TRUE(ann.me().playing() && bob.me().playing());
  EXPECT_NE(play_quickly("dee", "arena").code, ann.code);
}

TEST_F(QuickPlayTest, AFullRoomStartsAtOnceAndHasNoLeader) {
  Tab& ann = play_quickly("ann", "duel");
  ask(ann, shell::CreateStart);
  EXPECT_EQ(ann.phase(), shell::Phase::Lobby);
  EXPECT_FALSE(ann.me().leader());
  EXPECT_TRUE(play_quickly("bob", "duel").me().playing());
  EXPECT_EQ(join("cal", ann).page.closed, Dismissal::too_late);
}

TEST_F(QuickPlayTest, PressingAgainKeepsOnePlace) {
  const Tab& first = play_quickly("ann", "arena");
  const Tab& second = play_quickly("ann", "arena");
  EXPECT_EQ(first.code, second.code);
  play_quickly("ann", "duel");
  EXPECT_EQ(second.page.closed, Dismissal::replaced);
  wait(20s);
  EXPECT_EQ(contests.matches, 1);
}

TEST_F(QuickPlayTest, SomebodyWhoIsStillLoadingAtTheStartKeepsTheirPlace) {
  const Tab& ann = play_quickly("ann", "arena");
  const json room = make_room("bob", {{"game", "arena"}, {"quick", true}});
  wait(16s);
  EXPECT_TRUE(ann.me().playing());
  EXPECT_TRUE(enter("bob", room).me().playing());
}

TEST_F(QuickPlayTest, DuelsPairNearRatingsFirstAndAnyTwoBeforeABot) {
  for (const auto& [person, rating] : {std::pair{"ann", 2200}, {"bob", 1100}, {"cal", 2150}, {"dee", 1900}})
    set_rating(person, rating);
  const Tab& ann = play_quickly("ann", "duel");
  Tab& bob = play_quickly("bob", "duel");
  EXPECT_EQ(play_quickly("cal", "duel").code, ann.code);
  wait(1s);
  const Tab& dee = play_quickly("dee", "duel");
  EXPECT_NE(dee.code, bob.code);

  wait(12s);
  ASSERT_EQ(bob.page.redirected_to, dee.code);
  EXPECT_TRUE(follow_redirect(bob).me().playing());
  EXPECT_EQ(contests.matches, 2);
}

TEST_F(QuickPlayTest, ADuelMovesBothRatingsAndLeavingLosesIt) {
  Tab& ann = play_quickly("ann", "duel");
  play_quickly("bob", "duel");
  wait(1s);
  try_to_win(ann);
  EXPECT_NEAR(rating_of("ann"), 1662, 1);
  EXPECT_NEAR(rating_of("bob"), 1338, 1);

  Tab& cal = play_quickly("cal", "duel");
  Tab& dee = play_quickly("dee", "duel");
  wait(1s);
  ask(cal, shell::CreateLeave);
  try_to_win(dee);
  EXPECT_LT(rating_of("cal"), 1400);
}

TEST_F(QuickPlayTest, APartyIsNotRatedAgainstItselfAndItsRoomWaitsForIt) {
  const auto party = play_together({"ann", "bob"}, "duel", json::object());
  wait(1s);
  try_to_win(*party[0]);
  EXPECT_EQ(contests.winners.size(), 1U);
  EXPECT_EQ(rating_of("ann"), 1500);
  wait(20min);
  EXPECT_TRUE(arrive("ann").me().leader());
}

TEST_F(QuickPlayTest, RefusesWhatItCannotPlace) {
  EXPECT_EQ(make_room("ann", {{"game", "maze"}, {"quick", true}})["error"], "no_quick_play");
  EXPECT_EQ(make_room("ann", {{"game", "duel"}, {"quick", "yes"}})["error"], "bad_request");
  open_party("ann", "duel");
  for (const char* person : {"ann", "bob", "cal"}) arrive(person);
  const json together{{"game", "duel"}, {"quick", true}, {"with", code}};
  EXPECT_EQ(make_room("bob", together)["error"], "not_leader");
  EXPECT_EQ(make_room("ann", together)["error"], "party_too_large");
  EXPECT_EQ(PartyHost().make_room("ann", {{"game", "duel"}, {"quick", true}})["error"], "not_public");
}

TEST_F(QuickPlayTest, VoiceReachesOnlyThePartyThatCameTogether) {
  const auto party = play_together({"ann", "bob"}, "arena", in_pairs);
  const auto others = play_together({"cal", "dee"}, "arena", in_pairs);
  Tab& eve = play_quickly("eve", "arena", in_pairs);
  for (Tab* tab : {party[0], party[1], others[0], &eve}) ask(*tab, shell::CreateSetVoice, true);
  EXPECT_THAT(eve.page.refusals, testing::ElementsAre("no_voice"));
  for (const Tab* reader : {party[1], others[0]})
    ask(*party[0], shell::CreateSignalDirect, reader->me().voice(), shell::SignalKind::Offer, "my address",
        false);
  EXPECT_EQ(party[1]->page.signals.size(), 1U);
  EXPECT_TRUE(others[0]->page.signals.empty());
}

TEST_F(QuickPlayTest, AListedRoomKeepsVoiceForThoseWhoWereThereBefore) {
  open_party("ann", "arena");
  Tab& ann = arrive("ann");
  const Tab& bob = arrive("bob");
  ask(ann, shell::CreateSetListed, true);
  ask(ann, shell::CreateSetListed, false);
  EXPECT_FALSE(arrive("cal").page.state()->voice_allowed());
  EXPECT_TRUE(bob.page.state()->voice_allowed());

  ask(ann, shell::CreateSetPasswordDirect, "secret");
  stop();
  start();
  call("ann", "POST", "rooms/" + code + "/reopen");
  EXPECT_TRUE(arrive("bob").page.state()->voice_allowed());
  EXPECT_FALSE(arrive("cal").page.state()->voice_allowed());
  EXPECT_TRUE(arrive("dee", "secret").page.state()->voice_allowed());

  PartyHost lenient({.is_public = true, .stranger_voice = true});
  EXPECT_TRUE(lenient.play_quickly("ann", "arena").page.state()->voice_allowed());
}

TEST_F(QuickPlayTest, AStrangerWhoComesAlongWithAPartyGetsNoVoiceWithIt) {
  open_party("ann", "arena");
  Tab& ann = arrive("ann");
  Tab& bob = arrive("bob");
  ask(ann, shell::CreateSetListed, true);
  Tab& cal = arrive("cal");
  make_room("ann", {{"game", "arena"}, {"quick", true}, {"with", code}});
  follow_redirect(ann);
  EXPECT_TRUE(follow_redirect(bob).page.state()->voice_allowed());
  EXPECT_FALSE(follow_redirect(cal).page.state()->voice_allowed());
}

TEST_F(QuickPlayTest, ARoomThatNobodyWantsAnyMoreCloses) {
  for (int press = 0; press < 6; ++press)
    make_room("ann", {{"game", "arena"}, {"quick", true}, {"options", {{"team", 1 + press % 2}}}});
  wait();
  // A node does not know of a visitor's place in a queue that another gathers.
  EXPECT_LE(nodes().rooms().size(), nodes().all.size());
}

TEST_F(QuickPlayTest, AllWhoStayAreSeatedOnceAndNoPartyIsSplit) {
  Random random(22);
  std::vector<std::vector<Tab*>> groups;
  std::set<std::string> gone;
  for (int number = 0; number < 40; ++number) {
    std::vector<std::string> people(random.chance(0.5F) ? 1 : random.between(2, 3));
    for (std::size_t place = 0; place < people.size(); ++place)
      people[place] = fmt::format("p{}-{}", number, place);
    groups.push_back(people.size() == 1 ? std::vector{&play_quickly(people[0], "arena", in_pairs)}
                                        : play_together(people, "arena", in_pairs));
    wait(std::chrono::milliseconds(random.below(random.chance(0.1F) ? 16'000 : 1500)));
    Tab& someone = *groups[random.below(groups.size())].back();
    if (!someone.is_open() || someone.phase() != shell::Phase::Lobby) continue;
    gone.insert(someone.person);
    random.chance(0.5F) ? ask(someone, shell::CreateLeave) : close(someone);
  }
  wait(16s);

  EXPECT_GT(gone.size(), 3U);
  std::map<std::string, int> seats;
  for (const auto& [room, listing] : nodes().rooms()) {
    for (const MemberInfo& member : listing.info.members)
      seats[member.profile.name] += listing.info.summary.is_quick ? 1 : 0;
  }
  for (const auto& group : groups) {
    for (const Tab* tab : group) {
      EXPECT_EQ(seats[tab->person], gone.contains(tab->person) ? 0 : 1) << tab->person;
      EXPECT_TRUE(gone.contains(tab->person) || tab->me().playing()) << tab->person;
      EXPECT_EQ(tab->code, group[0]->code) << tab->person;
    }
    if (group.size() > 1) EXPECT_EQ(group[0]->me().team(), group[1]->me().team()) << group[0]->person;
  }
}

}  // namespace
}  // namespace parlor
