// Three nodes on PostgreSQL. Each request goes to the next of them. tests/browser/cluster has real faults.

#include <gmock/gmock.h>

#include "net/party_host.hpp"

namespace parlor {
namespace {

class ThreeNodes : public testing::Test {
 protected:
  void SetUp() override {
    PARLOR_SKIP_WITHOUT_POSTGRES();
    host = std::make_unique<PartyHost>(Policy{.is_public = true}, 3);
  }

  [[nodiscard]] std::string address_with(const std::string& code) const {
    for (const auto& [address, node] : host->nodes().all) {
      if (node.host.find_room(code) != nullptr) return address;
    }
    return "";
  }
  TestNode& node_with(const std::string& code) { return host->nodes().all.at(address_with(code)); }

  /// Ann has won one duel against Bob, and the next is under way.
  std::pair<Tab*, Tab*> second_duel() {
    host->open_party("ann", "duel");
    Tab& ann = host->arrive("ann");
    Tab& bob = host->arrive("bob");
    for (int round = 0; round < 2; ++round) {
      host->ask(ann, shell::CreateStart);
      host->wait(6s);
      if (round == 0) host->try_to_win(ann);
    }
    return {&ann, &bob};
  }

  void kill_node_with(const std::string& code) {
    const std::string address = address_with(code);
    for (Tab& tab : host->tabs) tab.page.session->end();
    host->tabs.clear();
    host->wait();
    host->nodes().all.erase(address);
  }

  json reopen(const std::string& person) {
    return host->call(person, "POST", "rooms/" + host->code + "/reopen");
  }

  std::unique_ptr<PartyHost> host;
};

TEST_F(ThreeNodes, RoomsAreSpreadAndEveryNodeKnowsThemAll) {
  std::vector<std::pair<std::string, std::string>> codes;
  for (const char* maker : {"a", "b", "c", "d", "e", "f"}) {
    host->open_party(maker, "duel");
    Tab& tab = host->arrive(maker);
    host->ask(tab, shell::CreateSetListed, true);
    codes.emplace_back(host->code, tab.page.state()->party()->join_code()->str());
    host->wait(2s);
  }
  for (const auto& [address, node] : host->nodes().all) EXPECT_EQ(node.host.rooms().size(), 2U) << address;
  host->token_of("guest");
  for (const auto& [code, digits] : codes) {
    // Five calls, so that each comes to every node within three rounds.
    for (int round = 0; round < 3; ++round) {
      EXPECT_EQ(host->call("guest", "GET", "rooms/" + code)["members"], 1);
      EXPECT_EQ(host->call("guest", "POST", "join", json{{"code", digits}}.dump())["code"], code);
      EXPECT_EQ(host->call("guest", "GET", "rooms")["rooms"].size(), codes.size());
      EXPECT_EQ(host->call("owner", "GET", "owner/status")["rooms"].size(), codes.size());
      EXPECT_EQ(host->call("guest", "POST", "node/status")["error"], "not_owner");
    }
  }
}

TEST_F(ThreeNodes, ADeadNodesRoomGoesOnElsewhereAndItsMatchCountsForNobody) {
  second_duel();
  const std::string digits = host->tabs.front().page.state()->party()->join_code()->str();
  kill_node_with(host->code);
  EXPECT_EQ(reopen("bob")["error"], "node_away");
  host->wait(Membership::lease_term + 2s);
  EXPECT_EQ(reopen("bob")["code"], host->code);

  Tab& bob = host->arrive("bob");
  Tab& ann = host->arrive("ann");
  EXPECT_TRUE(bob.page.state()->match_lost());
  EXPECT_EQ(bob.page.state()->party()->join_code()->str(), digits);
  EXPECT_EQ(PartyHost::standings(bob, "wins"), (std::map<std::string, int>{{"ann", 1}, {"bob", 0}}));
  EXPECT_EQ(host->totals("bob", "duel")["matches"], 1);
  host->wait(6s);
  EXPECT_EQ(host->call("bob", "GET", "documents?kind=replay")["documents"].size(), 2U);
  host->ask(ann, shell::CreateStart);
  EXPECT_FALSE(bob.page.state()->match_lost());
}

TEST_F(ThreeNodes, ANodeThatComesBackTooLateStoresNothingAndSendsItsPlayersOn) {
  const auto [ann, bob] = second_duel();
  const TestNode& old = node_with(host->code);
  host->run_sql(
      fmt::format("UPDATE nodes SET is_lost = 1 WHERE id = {}", std::to_underlying(old.store->node())));
  for (int node = 0; node < 3; ++node) reopen("ann");
  host->try_to_win(*bob);
  host->wait(3s);

  EXPECT_EQ(host->totals("bob", "duel")["wins"], 0);
  EXPECT_EQ(ann->page.closed, Dismissal::moved);
  EXPECT_TRUE(old.host.rooms().empty());
  EXPECT_EQ(PartyHost::standings(host->arrive("bob"), "wins")["bob"], 0);
}

TEST_F(ThreeNodes, ADrainingNodeHandsOverItsLobbiesAndLetsItsMatchesEnd) {
  const auto [ann, bob] = second_duel();
  const std::string playing = host->code;
  TestNode& node = node_with(playing);
  do host->open_party(random_word(8), "duel");
  while (&node_with(host->code) != &node);
  Tab& waiting = host->arrive("cal");
  bool has_stopped = false;
  node.host.stop(30min, [&] { has_stopped = true; });
  host->wait(2min);

  EXPECT_EQ(waiting.page.closed, Dismissal::moved);
  EXPECT_EQ(reopen("cal")["code"], host->code);
  EXPECT_NE(&node_with(host->code), &node);
  node.site.answer({"GET", "/readyz"},
                   [](const Response& answer) { EXPECT_EQ(answer.status, Status::unavailable); });
  EXPECT_EQ(ann->page.state()->stops_in_seconds(), 0);
  host->try_to_win(*bob);
  EXPECT_FALSE(has_stopped);
  host->wait(6s);
  EXPECT_TRUE(has_stopped);
  EXPECT_EQ(ann->page.closed, Dismissal::moved);

  host->code = playing;
  reopen("bob");
  Tab& back = host->arrive("bob");
  EXPECT_FALSE(back.page.state()->match_lost());
  EXPECT_EQ(PartyHost::standings(back, "wins"), (std::map<std::string, int>{{"ann", 1}, {"bob", 1}}));
  EXPECT_EQ(host->call("owner", "GET", "owner/status")["nodes"].size(), 2U);
}

TEST_F(ThreeNodes, AMatchThatOutlastsTheGraceIsToldOfAsLost) {
  second_duel();
  node_with(host->code).host.stop(10s, [] {});
  host->wait(12s);
  reopen("bob");
  EXPECT_TRUE(host->arrive("bob").page.state()->match_lost());
  EXPECT_EQ(host->totals("bob", "duel")["matches"], 1);
}

TEST_F(ThreeNodes, APlayerWhoReconnectsToANodeThatIsCutOffFindsItAndTakesNothingOver) {
  second_duel();
  const std::string address = address_with(host->code);
  host->run_sql(fmt::format(R"(
    CREATE FUNCTION cut_off() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''cut off''; END';
    CREATE TRIGGER cut_off BEFORE INSERT ON nodes FOR EACH ROW WHEN (NEW.address = '{}') EXECUTE FUNCTION cut_off())",
                            address));
  host->wait(20s);
  for (int node = 0; node < 3; ++node) {
    const Tab& back = host->arrive("bob");
    ASSERT_TRUE(back.is_open());
    EXPECT_EQ(back.phase(), shell::Phase::Playing);
    EXPECT_EQ(host->call("bob", "GET", "profile")["name"], "bob");
  }
}

TEST_F(ThreeNodes, ThoseWhoWaitForQuickPlayOnADrainingNodeGetTheirMatchAndTheNextGoElsewhere) {
  Tab& ann = host->play_quickly("ann", "arena");
  TestNode& node = node_with(ann.code);
  bool has_stopped = false;
  node.host.stop(30min, [&] { has_stopped = true; });
  host->wait(2s);
  EXPECT_NE(&node_with(host->play_quickly("bob", "arena").code), &node);
  host->wait(20s);
  EXPECT_EQ(ann.phase(), shell::Phase::Playing);
  host->try_to_win(ann);
  host->wait(6s);
  EXPECT_TRUE(has_stopped);
  EXPECT_EQ(host->totals("ann", "arena")["wins"], 1);
}

TEST_F(ThreeNodes, ADrainingNodeHandsASavedGameOverAtOnce) {
  Tab& tab =
      host->play("ann", {{"game", "dungeon"}, {"options", {{"seed", 3}, {"size", "small"}, {"floors", 1}}}});
  host->advance(tab, 3);
  host->code = tab.code;
  node_with(tab.code).host.stop(30min, [] {});
  host->wait(1s);
  EXPECT_EQ(tab.page.closed, Dismissal::moved);
  const Tab& back = host->enter("ann", reopen("ann"));
  EXPECT_EQ(back.progress, 3);
  EXPECT_FALSE(back.page.state()->match_lost());
}

TEST_F(ThreeNodes, WithoutTheDatabaseAMatchGoesOnAndItsPlayersAreTold) {
  const auto [ann, bob] = second_duel();
  host->run_sql("ALTER TABLE nodes RENAME TO away");
  host->wait(1min);
  EXPECT_EQ(ann->save_failure(), "database");
  EXPECT_EQ(ann->phase(), shell::Phase::Playing);
  EXPECT_EQ(host->call("ann", "GET", "profile")["error"], "database_away");
  EXPECT_EQ(host->send({"GET", "/readyz"}).status, Status::unavailable);
  host->ask(*ann, shell::CreateChooseGameDirect, "maze");
  EXPECT_THAT(ann->page.refusals, testing::ElementsAre("database_away"));
  host->run_sql("ALTER TABLE away RENAME TO nodes");
  host->wait(10s);
  EXPECT_EQ(ann->save_failure(), "");
  host->try_to_win(*bob);
  EXPECT_EQ(host->totals("bob", "duel")["wins"], 1);
  EXPECT_EQ(host->send({"GET", "/readyz"}).status, Status::ok);
}

}  // namespace
}  // namespace parlor
