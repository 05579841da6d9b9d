#include "host/hosting.hpp"
#include "host/text.hpp"

namespace parlor {
namespace {

using Words = std::vector<std::string>;

class Lobby : public Hosting {
 protected:
  std::string code = open_room(/*start_at_once=*/false);
  Page& ann = enter(code, "ann");
  Page& bob = enter(code, "bob");
};

TEST_F(Lobby, ThoseBeyondTheSeatsWatchAndAreNeitherTalliedNorWaitedFor) {
  toy.watchers = 1;
  ann.ask(shell::CreateSettingDirect, "pairs", "1");
  Page& cat = enter(code, "cat");
  EXPECT_EQ(enter(code, "dan").closed, Dismissal::room_full);
  bob.ask(shell::CreatePickTeam, audience);
  cat.ask(shell::CreatePickTeam, 0);
  EXPECT_EQ(bob.refusals, Words{"team_full"});
  EXPECT_EQ(cat.refusals, Words{"team_full"});

  ann.ask(shell::CreateStart);
  EXPECT_TRUE(toy.entrants.at(0).leads);
  EXPECT_FALSE(toy.entrants.at(1).leads);
  EXPECT_EQ(toy.entrants.at(2).role, Role::watcher);
  EXPECT_FALSE(cat.views.empty());

  toy.standings = {{Seat{0}, {}}, {Seat{1}, {}}};
  toy.outcome = Outcome{};
  loop.run_for(1s);
  ann.ask(shell::CreatePlayAgain);
  bob.ask(shell::CreatePlayAgain);
  EXPECT_EQ(toy.matches, 2);
  EXPECT_TRUE(store->profiles().tallies(profile("cat")).empty());
}

TEST_F(Lobby, SomebodyTooLateToPlayWatchesWithoutHearingATeamAndPlaysNextTime) {
  toy.watchers = 1;
  ann.ask(shell::CreatePickTeam, 1);
  ann.ask(shell::CreateStart);
  toy.admits = false;
  const Page& cat = enter(code, "cat");
  EXPECT_EQ(toy.entrants.back().role, Role::watcher);
  bob.ask(shell::CreateSayDirect, "psst", true);
  EXPECT_EQ(cat.chat_lines, Words{});

  toy.standings = {{Seat{0}, {}}, {Seat{1}, {}}};
  loop.run_for(1s);
  ann.ask(shell::CreateStart);
  EXPECT_EQ(toy.entrants.at(2).role, Role::player);
}

TEST_F(Lobby, OnlyTheLeaderStartsSetsOrRemoves) {
  bob.ask(shell::CreateStart);
  bob.ask(shell::CreateSettingDirect, "pairs", "5");
  bob.ask(shell::CreateSetListed, true);
  bob.ask(shell::CreateSetPasswordDirect, "mine");
  bob.ask(shell::CreateRemove, ann.state()->you());
  EXPECT_EQ(bob.refusals, Words(5, "not_leader"));
  EXPECT_EQ(toy.matches, 0);

  ann.ask(shell::CreateSettingDirect, "pairs", "5");
  EXPECT_EQ(bob.state()->seats(), 10);
  ann.ask(shell::CreateStart);
  EXPECT_EQ(bob.state()->phase(), shell::Phase::Playing);
}

TEST_F(Lobby, TheLeadPassesOnWhenTheMakerLeaves) {
  ann.ask(shell::CreateLeave);
  bob.ask(shell::CreateStart);
  EXPECT_EQ(toy.matches, 1);
}

TEST_F(Lobby, ABadSettingOrOneThatUnseatsSomebodyIsRefused) {
  enter(code, "cat");
  ann.ask(shell::CreateSettingDirect, "pairs", "99");
  ann.ask(shell::CreateSettingDirect, "pairs", "1");
  EXPECT_EQ(ann.refusals, (Words{"bad_option", "too_few_seats"}));
  EXPECT_EQ(ann.state()->seats(), 4);
}

TEST_F(Lobby, FriendsStartOnOneTeamAndMayMoveToAnyWithRoom) {
  Page& cat = enter(code, "cat");
  cat.ask(shell::CreatePickTeam, 0);
  cat.ask(shell::CreatePickTeam, 2);
  cat.ask(shell::CreatePickTeam, -1);
  EXPECT_EQ(cat.refusals, Words(3, "team_full"));
  bob.ask(shell::CreatePickTeam, 1);
  ann.ask(shell::CreateStart);
  EXPECT_EQ((std::vector{toy.entrants[0].team, toy.entrants[1].team, toy.entrants[2].team}),
            (std::vector{0, 1, 1}));
}

TEST_F(Lobby, AFullRoomSaysSo) {
  enter(code, "cat");
  enter(code, "dan");
  EXPECT_EQ(enter(code, "eve").closed, Dismissal::room_full);
}

TEST_F(Lobby, APasswordKeepsOutNewcomersOnlyAndGuessesAreLimited) {
  ann.ask(shell::CreateSetPasswordDirect, "open sesame");
  EXPECT_FALSE(enter(code, "bob").closed);
  EXPECT_EQ(enter(code, "cat").closed, Dismissal::password);
  for (int guess = 0; guess < 10; ++guess) EXPECT_EQ(enter(code, "cat", "guess").closed, Dismissal::password);
  EXPECT_EQ(enter(code, "cat", "open sesame").closed, Dismissal::password_tries);
  loop.run_for(2s);
  EXPECT_FALSE(enter(code, "cat", "open sesame").closed);
}

TEST_F(Lobby, SomebodyRemovedCannotComeBackUntilTheLeaderLetsThem) {
  ann.ask(shell::CreateRemove, bob.state()->you());
  EXPECT_EQ(bob.closed, Dismissal::removed);
  EXPECT_EQ(enter(code, "bob").closed, Dismissal::removed);

  Page& cat = enter(code, "cat");
  EXPECT_EQ(cat.state()->removed()->size(), 0U);
  ASSERT_EQ(ann.state()->removed()->size(), 1U);
  EXPECT_EQ(ann.state()->removed()->Get(0)->name()->str(), "bob");
  const std::int64_t bobs = ann.state()->removed()->Get(0)->profile();
  cat.ask(shell::CreateLetBack, bobs);
  EXPECT_EQ(enter(code, "bob").closed, Dismissal::removed);
  ann.ask(shell::CreateLetBack, bobs);
  EXPECT_FALSE(enter(code, "bob").closed);
}

TEST_F(Lobby, TeamChatStaysInTheTeam) {
  const Page& cat = enter(code, "cat");
  ann.ask(shell::CreateSayDirect, "psst", true);
  ann.ask(shell::CreateSayDirect, " <b>hello</b>\n", false);
  EXPECT_EQ(bob.chat_lines, (Words{"ann: psst", "ann: <b>hello</b>"}));
  EXPECT_EQ(cat.chat_lines, Words{"ann: <b>hello</b>"});
}

TEST_F(Lobby, ChatIsRateLimitedEvenAcrossAReconnection) {
  for (int line = 0; line < 5; ++line) bob.ask(shell::CreateSayDirect, "spam", false);
  Page& again = enter(code, "bob");
  again.ask(shell::CreateSayDirect, "spam", false);
  EXPECT_EQ(ann.chat_lines.size(), 5U);
  EXPECT_EQ(again.refusals, Words{"chat_rate"});
}

TEST(Text, IsMadeOneCleanLineInAnyScript) {
  EXPECT_EQ(tidy_text("  Nguyễn \t\r\n 葫芦娃\u00A0", 20), "Nguyễn 葫芦娃");
  EXPECT_EQ(tidy_text("a\x1B[31m\u202Eb\u202C", 20), "a[31mb");
  EXPECT_EQ(tidy_text("می\u200Cخواهم", 20), "می\u200Cخواهم");
  EXPECT_EQ(tidy_text("жжж", 3), "жжж");
  EXPECT_EQ(tidy_text("жжжж", 3), std::nullopt);
  EXPECT_EQ(tidy_text(" \u200B\u200D ", 20), std::nullopt);
  EXPECT_EQ(tidy_text("caf\xE9", 20), std::nullopt);
}

}  // namespace
}  // namespace parlor
