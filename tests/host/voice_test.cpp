#include <gmock/gmock.h>

#include "host/hosting.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class Voice : public Hosting {
 protected:
  Voice() : Hosting({.message_bytes = 1024}, {.urls = {"stun:stun.example.org"}}) {}

  static std::uint32_t voice_of(const Page& page) {
    for (const auto* member : *page.state()->members()) {
      if (member->id() == page.state()->you()) return member->voice();
    }
    return 0;
  }
  static std::uint32_t turn_on(Page& page) {
    page.ask(shell::CreateSetVoice, true);
    return voice_of(page);
  }
  static void signal(Page& from, std::uint32_t to, const std::string& text = "hello") {
    from.ask(shell::CreateSignalDirect, to, shell::SignalKind::Offer, text.c_str(), false);
  }
  static std::vector<std::string> teammates_of(const Page& page) {
    std::vector<std::string> names;
    for (const auto* member : *page.state()->members()) {
      if (member->teammate()) names.push_back(member->name()->str());
    }
    return names;
  }

  std::string code = open_room(/*start_at_once=*/false);
  Page& ann = enter(code, "ann");
  Page& bob = enter(code, "bob");
  Page& cat = enter(code, "cat");
};

TEST_F(Voice, ASignalReachesOnlyWhomItIsForInItsSendersName) {
  for (Page* page : {&ann, &bob, &cat}) turn_on(*page);
  signal(ann, voice_of(bob));
  signal(ann, voice_of(ann));
  EXPECT_THAT(bob.signals, ElementsAre(Pair(voice_of(ann), "hello")));
  EXPECT_THAT(ann.signals, IsEmpty());
  EXPECT_THAT(cat.signals, IsEmpty());
}

TEST_F(Voice, SomebodyWithItOffNeitherSignalsNorIsSignalledNorLearnsTheServers) {
  turn_on(bob);
  signal(ann, voice_of(bob));
  signal(bob, voice_of(ann));
  for (const Page* page : {&ann, &bob, &cat}) EXPECT_THAT(page->signals, IsEmpty());
  EXPECT_THAT(ann.ice_servers, IsEmpty());
  EXPECT_THAT(bob.ice_servers, ElementsAre("stun:stun.example.org"));
}

TEST_F(Voice, ASignalStaysInItsRoom) {
  const std::string other = try_to_open("dan").value();
  turn_on(enter(other, "dan"));
  Page& eve = enter(other, "eve");
  turn_on(ann);
  signal(ann, turn_on(eve));
  EXPECT_THAT(eve.signals, IsEmpty());
}

TEST_F(Voice, ASignalForAnEarlierSessionIsDropped) {
  turn_on(ann);
  const auto earlier = turn_on(bob);
  bob.ask(shell::CreateSetVoice, false);
  EXPECT_GT(turn_on(bob), earlier);
  signal(ann, earlier);
  EXPECT_THAT(bob.signals, IsEmpty());
}

TEST_F(Voice, ItGoesOffWithALostConnectionASecondTabOrRemoval) {
  turn_on(ann);
  const auto dropped = turn_on(bob);
  bob.session->end();
  EXPECT_EQ(ann.state()->members()->Get(1)->voice(), 0U);
  signal(ann, dropped);

  const auto replaced = turn_on(cat);
  Page& second_tab = enter(code, "cat");
  EXPECT_EQ(voice_of(second_tab), 0U);
  signal(ann, replaced);

  const auto removed = turn_on(second_tab);
  ann.ask(shell::CreateRemove, second_tab.state()->you());
  signal(ann, removed);
  signal(second_tab, voice_of(ann));
  for (const Page* page : {&ann, &bob, &cat, &second_tab}) EXPECT_THAT(page->signals, IsEmpty());
}

TEST_F(Voice, TheEleventhIsRefusedUntilSomebodyTurnsItOff) {
  ann.ask(shell::CreateSettingDirect, "pairs", "9");
  turn_on(ann);
  for (int guest = 1; guest < limits::voices; ++guest)
    EXPECT_NE(turn_on(enter(code, std::to_string(guest))), 0U);
  EXPECT_EQ(turn_on(bob), 0U);
  EXPECT_THAT(bob.refusals, ElementsAre("voice_full"));
  ann.ask(shell::CreateSetVoice, false);
  EXPECT_NE(turn_on(bob), 0U);
}

TEST_F(Voice, TurningItOnAgainAndAgainIsRefusedForAWhile) {
  for (int time = 0; time < 10; ++time) {
    EXPECT_NE(turn_on(ann), 0U);
    ann.ask(shell::CreateSetVoice, false);
  }
  EXPECT_EQ(turn_on(ann), 0U);
  EXPECT_THAT(ann.refusals, ElementsAre("voice_rate"));
  loop.run_for(6s);
  EXPECT_NE(turn_on(ann), 0U);
}

TEST_F(Voice, TheLongestSignalFitsTheSmallestMessageAndALongerOneIsRefused) {
  turn_on(ann);
  signal(ann, turn_on(bob), std::string(limits::signal_bytes, 'a'));
  signal(ann, voice_of(bob), std::string(limits::signal_bytes + 1, 'a'));
  EXPECT_EQ(bob.signals.size(), 1U);
  EXPECT_THAT(ann.refusals, ElementsAre("signal_size"));
}

TEST_F(Voice, SignalsPastTheRateAreRefusedWithoutCostingTheSeat) {
  turn_on(ann);
  turn_on(bob);
  for (int sent = 0; sent < 101; ++sent) signal(ann, voice_of(bob));
  EXPECT_EQ(bob.signals.size(), 100U);
  EXPECT_THAT(ann.refusals, ElementsAre("signal_rate"));
  EXPECT_FALSE(ann.closed);
}

TEST_F(Voice, ASignalOfNoKnownKindIsMalformed) {
  turn_on(ann);
  ann.ask(shell::CreateSignalDirect, turn_on(bob), shell::SignalKind{3}, "hello", false);
  EXPECT_EQ(ann.closed, Dismissal::malformed);
  EXPECT_THAT(bob.signals, IsEmpty());
}

TEST_F(Voice, EachPageIsToldWhoItsTeamIsAndAWatcherIsNotOnIt) {
  EXPECT_THAT(teammates_of(ann), ElementsAre("ann", "bob"));
  bob.ask(shell::CreatePickTeam, 1);
  EXPECT_THAT(teammates_of(ann), ElementsAre("ann"));
  EXPECT_THAT(teammates_of(cat), ElementsAre("bob", "cat"));

  toy.watchers = 1;
  ann.ask(shell::CreateStart);
  toy.admits = false;
  const Page& dan = enter(code, "dan");
  EXPECT_THAT(teammates_of(dan), ElementsAre("dan"));
  EXPECT_THAT(teammates_of(ann), testing::Not(testing::Contains("dan")));
}

TEST(IceServers, AUrlIsCheckedAndItsMistakeNamed) {
  for (const char* url : {"stun:example.org", "stuns:192.0.2.1:5349", "turn:[2001:db8::1]",
                          "turn:[2001:db8::1]:3478?transport=udp", "turns:example.org:443?transport=tcp"})
    EXPECT_EQ(check_ice_url(url), "") << url;
  for (const auto& [url, mistake] :
       std::vector<std::pair<std::string, std::string>>{{"example.org:3478", "must begin"},
                                                        {"stun:", "must name a server"},
                                                        {"stun://example.org", "must name a server"},
                                                        {"stun:2001:db8::1", "must name a server"},
                                                        {"stun:example.org:", "port"},
                                                        {"stun:example.org:0", "port"},
                                                        {"stun:example.org:65536", "port"},
                                                        {"turn:ann:secret@example.org", "account"},
                                                        {"stun:example.org?transport=udp", "only for TURN"},
                                                        {"turn:example.org?transport=tls", "transport=tcp"}})
    EXPECT_THAT(check_ice_url(url), HasSubstr(mistake)) << url;
}

TEST(IceServers, TurnAndAnAccountNeedEachOther) {
  EXPECT_TRUE(check_turn_account({}));
  EXPECT_TRUE(check_turn_account({{"stun:example.org", "turn:example.org"}, "ann", "secret"}));
  EXPECT_FALSE(check_turn_account({{"turns:example.org"}, "ann", ""}));
  EXPECT_FALSE(check_turn_account({{"stun:example.org"}, "ann", "secret"}));
}

}  // namespace
}  // namespace parlor
