// The same party, save and report, as each released version of the two databases has them.

#include "net/party_host.hpp"

namespace parlor {
namespace {

void expect_all_of_it(int nodes, const char* dump) {
  ContestLog contests;
  RestartableHost host(nodes);
  host.add_game(std::make_unique<ContestGame>("duel", contests));
  host.tokens = {{"Ann", "24xy2vfwpfevf5w9dq6ns235yrenk5b9"}, {"Bob", "r9z5iifde3m2qfdry7hdi6ayp9h9q2by"}};
  std::filesystem::create_directories(host.storage.folder.path);
  host.run_sql(dump);
  // These expire.
  host.run_sql(
      "UPDATE rooms SET saved_at = unixepoch(); UPDATE reports SET created_at = unixepoch();"
      "UPDATE sanctions SET ends_at = unixepoch() + 600");
  host.start();

  const json room = host.call("Bob", "POST", "rooms/exjiu9dtb5w8rh/reopen");
  EXPECT_EQ(host.enter("Cat", room).page.closed, Dismissal::password);
  EXPECT_EQ(PartyHost::standings(host.enter("Bob", room), "wins"),
            (std::map<std::string, int>{{"Ann", 1}, {"Bob", 0}}));
  EXPECT_EQ(host.totals("Ann", "duel")["wins"], 1);
  EXPECT_EQ(host.score_count("Ann", "duel"), 1);
  EXPECT_EQ(host.play("Ann", {{"game", "dungeon"}, {"document", host.saves("Ann", "dungeon").at(0)["id"]}})
                .progress,
            3);
  EXPECT_EQ(host.call("owner", "GET", "owner/reports")["reports"].at(0)["chat"].at(0)["text"],
            "Unkind words");
  EXPECT_EQ(host.call("Bob", "PATCH", "profile", R"({"name": "Rob"})")["error"], "muted");
  EXPECT_EQ(host.store().leaderboards().top({"duel", "singles"}, Period::all, {}).at(0).profile.name, "Ann");
  const json replay = host.call("Ann", "GET", "documents?game=duel&kind=replay")["documents"].at(0);
  // A folder's files are not in its dump.
  if (nodes > 0)
    EXPECT_EQ(host.call("Ann", "GET", "replays/" + replay["id"].get<std::string>())["complete"], true);
}

TEST(StoredHost, Version2OfSqliteOpensWhole) {
  expect_all_of_it(0,
#include "fixtures/store-v2.sql.inc"
  );
}

TEST(StoredHost, Version1OfPostgresOpensWhole) {
  PARLOR_SKIP_WITHOUT_POSTGRES();
  expect_all_of_it(1,
#include "fixtures/postgres-v1.sql.inc"
  );
}

}  // namespace
}  // namespace parlor
