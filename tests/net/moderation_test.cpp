#include <gmock/gmock.h>

#include "core/mapped.hpp"
#include "core/random.hpp"
#include "engine/pack.hpp"
#include "engine/zip.hpp"
#include "host/wall_clock.hpp"
#include "net/party_host.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;

class PublicHost : public testing::Test, public PartyHost {
 protected:
  PublicHost() : PartyHost({.is_public = true, .words = WordList::parse("darn").value()}) {
    addresses = {{"ann", "192.0.2.1"}, {"bob", "192.0.2.2"}, {"cal", "192.0.2.2"}};
  }

  std::int64_t id_of(const std::string& person) { return call(person, "GET", "profile")["id"]; }
  json as_owner(const char* method, const std::string& path, const json& body = json::object()) {
    return call("owner", method, "owner/" + path, body.dump());
  }
  json board(const char* period = "all") {
    return call("ann", "GET", "leaderboards/duel")["boards"][0][period];
  }
  /// Ann and Bob, in a duel that has taken its first step.
  std::pair<Tab&, Tab&> duel() {
    Tab& ann = play_quickly("ann", "duel");
    Tab& bob = play_quickly("bob", "duel");
    wait(2s);
    return {ann, bob};
  }
  void report(Tab& reporter, const Tab& accused) {
    ask(reporter, shell::CreateReportDirect, accused.me().id(), shell::ReportReason::Chat, "Rude");
  }
  void review_restrictions() const {
    for (auto& [address, node] : nodes().all) node.host.review_restrictions();
  }
  void restart() {
    stop();
    start();
    wait();
  }
  bool has_profile(const std::string& person) { return call(person, "GET", "profile").contains("id"); }
};

TEST_F(PublicHost, AReportHasTheChatThatItsReporterSawAndThenTheReplay) {
  const auto [ann, bob] = duel();
  ask(bob, shell::CreateSayDirect, "You are bad", false);
  ask(bob, shell::CreateSayDirect, "For my team only", true);
  ask(bob, shell::CreateLeave);
  report(ann, bob);
  report(ann, bob);
  EXPECT_EQ(ann.page.reports_made, 2);
  EXPECT_EQ(as_owner("GET", "reports")["reports"].at(0)["recording"], true);

  try_to_win(ann);
  restart();
  const json reports = as_owner("GET", "reports")["reports"];
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_EQ(reports[0]["profile"], id_of("bob"));
  EXPECT_EQ(reports[0]["address"], "192.0.2.2");
  EXPECT_EQ(reports[0]["reporter_name"], "ann");
  EXPECT_EQ(reports[0]["chat"],
            json::array({{{"profile", id_of("bob")}, {"name", "bob"}, {"text", "You are bad"}}}));
  EXPECT_EQ(call("owner", "GET", "replays/" + reports[0]["replay"].get<std::string>())["complete"], true);
}

TEST_F(PublicHost, AFlagJoinsTheQueueAndBansNobody) {
  contests.suspects_winners = true;
  const auto [ann, bob] = duel();
  try_to_win(bob);
  const json flag = as_owner("GET", "reports")["reports"].at(0);
  EXPECT_EQ(flag["reason"], "aim");
  EXPECT_EQ(flag["name"], "bob");
  EXPECT_EQ(flag["figures"][0]["count"], 4);
  EXPECT_TRUE(flag["replay"].is_string());
  EXPECT_TRUE(bob.is_open());
  EXPECT_TRUE(as_owner("GET", "sanctions")["sanctions"].empty());
}

TEST_F(PublicHost, TheWordListRefusesChatAndNamesAndHidesAnOlderName) {
  Tab& ann = play_quickly("ann", "duel");
  ask(ann, shell::CreateSayDirect, "DARN it", false);
  ask(ann, shell::CreateRenameDirect, "Mr. Darn", std::uint8_t{0});
  EXPECT_THAT(ann.page.refusals, ElementsAre("bad_words", "bad_words"));
  EXPECT_TRUE(ann.page.chat_lines.empty());
  EXPECT_EQ(call("ann", "PATCH", "profile", R"({"name": "darn"})")["error"], "bad_words");

  store().profiles().rename(ProfileId{id_of("bob")}, "Darn Bob", 0);
  EXPECT_EQ(play_quickly("bob", "duel").me().name()->str(), fmt::format("#{}", id_of("bob")));
}

TEST_F(PublicHost, MutesAndBansAgreeWithAModelThroughExpiryAndRestarts) {
  struct Entry {
    bool is_ban;
    std::set<std::string> people;
  };
  const std::array<std::string, 3> people{"ann", "bob", "cal"};
  std::map<std::int64_t, Entry> model;
  const auto is_under = [&](const std::string& person, bool is_ban) {
    return std::ranges::any_of(model, [&](const auto& one) {
      return one.second.is_ban == is_ban && one.second.people.contains(person);
    });
  };
  std::map<std::string, Tab*> present;
  allowed.rooms_per_profile = 100;
  Random random(5);
  for (int step = 0; step < 60; ++step) {
    const std::string& target = people[random.below(people.size())];
    const std::size_t action = random.below(model.size() > 2 ? 9 : 6);
    if (action < 4) {
      Entry entry{random.chance(0.4F), {target}};
      json sanction{{"kind", entry.is_ban ? "ban" : "mute"}, {"seconds", 3600}};
      if (action % 2 == 0) {
        sanction["profile"] = id_of(target);
      } else {
        sanction["address"] = addresses[target];
        if (target != "ann") entry.people = {"bob", "cal"};
      }
      model[as_owner("POST", "sanctions", sanction).at("id")] = entry;
    } else if (action == 4 || model.empty()) {
      present.clear();
      restart();
    } else if (action % 2 == 0) {
      as_owner("DELETE", fmt::format("sanctions/{}", model.extract(model.begin()).key()));
    } else {
      run_sql(fmt::format("UPDATE sanctions SET ends_at = unixepoch() WHERE id = {}",
                          model.extract(model.begin()).key()));
      review_restrictions();
    }

    wait(3s);
    EXPECT_EQ(as_owner("GET", "sanctions")["sanctions"].size(), model.size());
    open_party("owner", "arena");
    for (const std::string& person : people) {
      SCOPED_TRACE(fmt::format("step {}, {}", step, person));
      if (!present.contains(person) || present[person]->page.closed == Dismissal::banned)
        present[person] = &arrive(person);
      Tab& tab = *present[person];
      ASSERT_EQ(tab.page.closed == Dismissal::banned, is_under(person, true));
      ASSERT_EQ(call(person, "GET", "documents").value("error", "") == "banned", is_under(person, true));
      if (tab.page.closed) continue;
      tab.page.refusals.clear();
      ask(tab, shell::CreateSayDirect, "Hello", false);
      ASSERT_EQ(tab.page.refusals == std::vector<std::string>{"muted"}, is_under(person, false));
    }
  }
}

TEST_F(PublicHost, ABannedAddressGetsNoNewProfileAndTheOwnerIsNeverBanned) {
  store().profiles().set_owner(ProfileId{id_of("cal")});
  as_owner("POST", "sanctions", {{"kind", "ban"}, {"address", " ::FFFF:192.0.2.2"}, {"seconds", 60}});
  for (const char* path : {"/api/profiles", "/api/session/open"})
    EXPECT_EQ(send({.method = "POST", .path = path, .address = "192.0.2.2"}).status, Status::forbidden);
  EXPECT_TRUE(play_quickly("cal", "duel").is_open());
  for (const json& bad :
       {json{{"kind", "ban"}, {"seconds", 60}}, json{{"kind", "ban"}, {"address", ""}, {"seconds", 60}},
        json{{"kind", "ban"}, {"profile", 1}}, json{{"kind", "scold"}, {"profile", 1}, {"seconds", 60}}})
    EXPECT_EQ(as_owner("POST", "sanctions", bad)["error"], "bad_request") << bad;
}

TEST_F(PublicHost, AWinIsOnEveryPeriodsBoardWithAReplayThatOutlastsPruning) {
  try_to_win(duel().first);
  run_sql("DELETE FROM ratings");
  try_to_win(duel().first);
  ASSERT_EQ(contests.winners.size(), 2U);
  store().documents().prune_recordings({});
  restart();
  for (const char* period : {"day", "week", "all"}) {
    ASSERT_EQ(board(period).size(), 1U);
    EXPECT_EQ(board(period)[0]["name"], "ann");
    EXPECT_EQ(board(period)[0]["wins"], 2);
  }
  EXPECT_EQ(call("bob", "GET", "replays/" + board()[0]["replay"].get<std::string>())["complete"], true);
  EXPECT_EQ(call("ann", "GET", "documents")["documents"].size(), 1U);

  const json ban =
      as_owner("POST", "sanctions", {{"kind", "ban"}, {"profile", id_of("ann")}, {"seconds", 60}});
  EXPECT_TRUE(board().empty());
  Tab& bob = play("bob", {{"game", "duel"}});
  wait(2s);
  try_to_win(bob);
  store().documents().prune_recordings({});
  as_owner("DELETE", "sanctions/" + ban["id"].dump());
  ASSERT_EQ(board().at(0)["name"], "ann");
  call("ann", "DELETE", "documents/" + board()[0]["replay"].get<std::string>());
  EXPECT_EQ(board().at(0)["name"], "bob");
}

TEST_F(PublicHost, UnusualOptionsAndChangedRulesDoNotCount) {
  Tab& ann = play("ann", {{"game", "duel"}, {"options", {{"team", 2}}}});
  wait(1s);
  try_to_win(ann);
  game("duel").set_pack(std::make_shared<Pack>());
  restart();
  try_to_win(duel().first);
  EXPECT_EQ(contests.winners.size(), 2U);
  EXPECT_TRUE(board().empty());
}

/// The tables that refer to a profile.
std::vector<std::pair<std::string, std::string>> references_to_profiles() {
  const TestStorage empty(StoreKind::folder);
  return mapped(empty.open()->database().select(
                    R"(SELECT name, key."from" FROM sqlite_schema, pragma_foreign_key_list(name) AS key
                                     WHERE type = 'table' AND key."table" = 'profiles')"),
                [](const Row& row) { return std::pair(row.text(0), row.text(1)); });
}

TEST_F(PublicHost, AVisitorDownloadsAndDeletesAllThatIsKeptOfThemEvenWhenBanned) {
  call("bob", "PATCH", "profile", R"({"name": "Bobsleigh"})");
  const std::string map = upload("bob", "towers", lane_map("His", 0));
  const auto [ann, bob] = duel();
  ask(bob, shell::CreateSayDirect, "Unkind words", false);
  try_to_win(bob);
  report(ann, bob);
  open_party("ann", "duel");
  Tab& leader = arrive("ann");
  arrive("bob");
  ask(leader, shell::CreateStart);
  wait(1s);
  try_to_win(leader);
  const std::int64_t id = id_of("bob");
  as_owner("POST", "sanctions", {{"kind", "ban"}, {"profile", id}, {"seconds", 60}});

  Response zip =
      send({.method = "GET", .path = "/api/profile/export", .authorization = "Bearer " + token_of("bob")});
  ASSERT_NE(zip.file, nullptr);
  const Buffer packed(std::istreambuf_iterator(zip.file->stream), {});
  const Folder files = folder_in_zip(packed);
  const json kept = json::parse(files.at("profile.json").read());
  EXPECT_EQ(kept["profile"]["name"], "Bobsleigh");
  EXPECT_EQ(kept["report_lines"].at(0)["text"], "Unkind words");
  EXPECT_EQ(kept["reports"].at(0)["address"], "192.0.2.2");
  EXPECT_FALSE(kept["reports"][0].contains("reporter"));
  EXPECT_EQ(files.size(), 1 + kept["documents"].size());
  EXPECT_EQ(text_of(files.at("towers/" + map + ".txt").read()), lane_map("His", 0));

  call("bob", "DELETE", "profile");
  for (const auto& [table, column] : references_to_profiles()) {
    EXPECT_TRUE(kept.contains(table) || table == "host" || table == "evening_people") << table;
    EXPECT_EQ(storage.number(fmt::format("SELECT count(*) FROM {} WHERE {} = {}", table, column, id)), 0)
        << table;
  }
  const json evenings = call("ann", "GET", "evenings")["evenings"];
  ASSERT_EQ(evenings.size(), 1U);
  EXPECT_FALSE(evenings.dump().contains("Bobsleigh"));
  EXPECT_FALSE(leader.page.evening.dump().contains("Bobsleigh"));
}

TEST_F(PublicHost, ANameThatIsDeletedDuringARoundStaysOutOfItsStandings) {
  call("bob", "PATCH", "profile", R"({"name": "Bobsleigh"})");
  open_party("ann", "duel");
  Tab& ann = arrive("ann");
  arrive("bob");
  ask(ann, shell::CreateStart);
  wait(5s);
  call("bob", "DELETE", "profile");
  try_to_win(ann);
  ASSERT_EQ(ann.page.evening["people"].size(), 2U);
  EXPECT_FALSE(ann.page.evening.dump().contains("Bobsleigh"));
}

TEST_F(PublicHost, OnlyProfilesThatNeverDidAnythingExpire) {
  for (const char* person : {"idle", "new", "player", "keeper", "waiting"})
    tokens[person] = json::parse(send({"POST", "/api/profiles"}).body)["token"];
  token_of("named");
  Tab& player = play("player", {{"game", "duel"}});
  wait(1s);
  try_to_win(player);
  ask(player, shell::CreateLeave);
  upload("keeper", "towers", lane_map("Kept", 0));
  run_sql(
      fmt::format("UPDATE profiles SET created_at = created_at - 8 * 86400 WHERE id != {}", id_of("new")));
  wait(59min + 50s);
  play_quickly("waiting", "arena");
  wait(10s);

  EXPECT_FALSE(has_profile("idle"));
  for (const char* person : {"new", "named", "player", "keeper", "waiting"})
    EXPECT_TRUE(has_profile(person)) << person;
}

}  // namespace
}  // namespace parlor
