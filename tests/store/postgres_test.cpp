// What only a shared database has: units of work, leases, membership, and copying in and out.

#include <gmock/gmock.h>

#include <deque>
#include <list>
#include <thread>

#include "core/mapped.hpp"
#include "store/transfer.hpp"
#include "test_storage.hpp"

namespace parlor {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class SharedStore : public testing::Test {
 protected:
  void SetUp() override {
    PARLOR_SKIP_WITHOUT_POSTGRES();
    storage.emplace(StoreKind::postgres);
  }

  void start_nodes() {
    for (int node = 0; node < 2; ++node) {
      stores[node] = storage->open();
      nodes[node] = {stores[node]->node(), std::to_string(node)};
      memberships[node] = storage->membership(nodes[node].id);
      memberships[node]->join(nodes[node]);
    }
    ann = stores[0]->profiles().add("Ann").id;
  }
  /// Only these renew meanwhile.
  void pass(int seconds, std::initializer_list<int> renewing) {
    for (; seconds > 0; --seconds) {
      storage->pass(1s);
      for (const int node : renewing) memberships[node]->renew(nodes[node]);
    }
  }
  std::expected<Lease, Lease> acquire(int node, const RoomFilter& wanted) {
    return stores[node]->directory().acquire(wanted, ann,
                                             [](int attempt) { return std::to_string(attempt); });
  }
  void add_a_win(int node, Fence fence) {
    stores[node]->database().run_unit(
        fence, [&] { stores[node]->saves().finish({.game = "toy"}, {}, {{person_of(ann), {{"wins", 1}}}}); });
  }
  std::int64_t wins() { return stores[1]->profiles().tallies(ann)["toy"]["wins"]; }

  std::optional<TestStorage> storage;
  std::array<std::unique_ptr<Store>, 2> stores;
  std::array<Node, 2> nodes;
  std::array<std::shared_ptr<Membership>, 2> memberships;
  ProfileId ann{};
};

TEST_F(SharedStore, NodesThatStartTogetherMigrateOnce) {
  std::array<std::string, 4> ids;
  {
    std::list<std::jthread> threads;
    for (std::string& id : ids) {
      threads.emplace_back([&] {
        const auto store = Store::connect(storage->url, ScratchFolder().path);
        id = store ? (*store)->id() : store.error().text();
      });
    }
  }
  EXPECT_THAT(ids, testing::Each(storage->open()->id()));
  EXPECT_EQ(storage->number("SELECT count(*) FROM schema_version"), 1);
  storage->run_sql("INSERT INTO schema_version VALUES (999)");
  EXPECT_THAT(Store::connect(storage->url, storage->folder.path).error().text(), HasSubstr("newer Parlor"));
}

TEST_F(SharedStore, NoErrorHasThePassword) {
  for (const char* url :
       {"postgresql://u:sesame@127.0.0.1:1/d", "postgresql://u:sesame/x@127.0.0.1:1/d",
        "postgresql://u:x@sesame@127.0.0.1:1/d", "postgresql://u:sesame%zz@127.0.0.1:1/d",
        "postgresql://u:sesame?x@127.0.0.1:1/d", "postgresql://127.0.0.1:1/d?password=sesame&x",
        "mysql://u:sesame@127.0.0.1:1/d", "password=sesame host"})
    EXPECT_THAT(connect_to_postgres(url, "parlor test").error().text(), Not(HasSubstr("sesame"))) << url;
}

TEST_F(SharedStore, ARoomAWorldAndASlotEachHaveOneLease) {
  start_nodes();
  const SlotKey slot{ann, "toy", "a/b"};
  const Lease first = acquire(0, {{1}, "world", slot}).value();
  for (const RoomFilter& wanted : {RoomFilter{{1}}, RoomFilter{{2}, "world"}, RoomFilter{{2}, "", slot}})
    EXPECT_EQ(acquire(1, wanted).error().fence, first.fence);
  const Lease second = acquire(1, {{2}}).value();
  EXPECT_GT(second.fence, first.fence);
  EXPECT_NE(second.join_code, first.join_code);
  Directory& directory = stores[1]->directory();
  EXPECT_EQ(directory.set_slot(second.fence, slot)->node, nodes[0].id);
  EXPECT_EQ(directory.set_world(second.fence, "world")->node, nodes[0].id);
  stores[0]->directory().set_slot(first.fence, std::nullopt);
  EXPECT_FALSE(directory.set_slot(second.fence, slot));
}

TEST_F(SharedStore, ANodeThatWasSilentCannotWriteForARoomThatWasTakenButKeepsItsOthers) {
  start_nodes();
  const Lease taken = acquire(0, {{1}, "world"}).value();
  const Lease spared = acquire(0, {{2}}).value();
  pass(6, {1});
  EXPECT_FALSE(acquire(1, {{3}, "world"}));
  add_a_win(0, taken.fence);
  pass(1, {1});
  EXPECT_TRUE(acquire(1, {{3}, "world"}));
  EXPECT_THROW(add_a_win(0, taken.fence), LeaseLost);
  EXPECT_THROW(stores[0]->directory().set_world(taken.fence, "world"), LeaseLost);
  add_a_win(0, spared.fence);
  EXPECT_EQ(wins(), 2);
  // Its sessions were ended with it.
  EXPECT_ANY_THROW(memberships[0]->renew(nodes[0]));
  EXPECT_TRUE(memberships[0]->renew(nodes[0]).was_away);
  EXPECT_THAT(stores[0]->directory().leases(), ElementsAre(spared.fence));
  EXPECT_FALSE(acquire(1, {{2}}));
}

TEST_F(SharedStore, AfterAnOutageEveryNodeHasATermToComeBack) {
  start_nodes();
  acquire(0, {{1}}).value();
  pass(10, {0, 1});
  storage->pass(60s);
  pass(6, {1});
  EXPECT_FALSE(acquire(1, {{1}}));
  pass(2, {1});
  EXPECT_TRUE(acquire(1, {{1}}));
}

TEST_F(SharedStore, AUnitCommitsOnceWhereverItsConnectionIsLost) {
  start_nodes();
  Database& database = stores[0]->database();
  const auto cut = fmt::format(
      "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '{}'",
      connection_name(nodes[0].id));
  for (int cut_at = 0; cut_at < 3; ++cut_at) {
    int runs = 0;
    int commits = 0;
    database.run_unit(no_fence, [&] {
      ++runs;
      for (int step = 0; step < 3; ++step) {
        if (runs == 1 && step == cut_at) storage->run_sql(cut);
        if (step < 2) stores[0]->saves().finish({.game = "toy"}, {}, {{person_of(ann), {{"wins", 1}}}});
      }
      database.after_commit([&] { ++commits; });
    });
    EXPECT_EQ(std::pair(runs, commits), std::pair(2, 1));
    EXPECT_EQ(wins(), 2 * (cut_at + 1));
  }
}

TEST_F(SharedStore, AUnitWhoseCommitGetsNoAnswerIsNotRepeated) {
  start_nodes();
  Database& database = stores[0]->database();
  int runs = 0;
  // The server commits, and then ends the session before the unit's own COMMIT is answered.
  database.run_unit(no_fence, [&] {
    ++runs;
    stores[0]->saves().finish({.game = "toy"}, {}, {{person_of(ann), {{"wins", 1}}}});
    database.run_script("COMMIT");
    storage->run_sql(fmt::format(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE application_name = '{}'",
        connection_name(nodes[0].id)));
  });
  EXPECT_EQ(runs, 1);
  EXPECT_EQ(wins(), 1);
}

TEST_F(SharedStore, AServerThatDoesNotAnswerIsWaitedForUntilTheHostStops) {
  start_nodes();
  Database& database = stores[0]->database();
  const std::jthread host([&] {
    while (!database.is_waiting()) std::this_thread::sleep_for(10ms);
    database.stop_waiting();
  });
  EXPECT_ANY_THROW(database.run_unit(no_fence, [&] { database.select("SELECT pg_sleep(60)"); }));
}

TEST_F(SharedStore, AStatementThatIsRefusedIsNotTriedForEver) {
  start_nodes();
  Database& database = stores[0]->database();
  for (const char* cause : {"disk_full", "out_of_memory", "query_canceled", "unique_violation"}) {
    EXPECT_ANY_THROW(database.run_unit(
        no_fence, [&] { database.execute(fmt::format("DO 'BEGIN RAISE {}; END'", cause)); }));
    EXPECT_FALSE(database.is_waiting());
  }
  add_a_win(0, no_fence);
  EXPECT_EQ(wins(), 1);
}

TEST_F(SharedStore, AWorldsEditCannotBeStoredOverAnothers) {
  start_nodes();
  const auto scratch = stores[0]->space().scratch_file(0);
  Sqlite(scratch->path()).run_script("PRAGMA journal_mode = WAL; CREATE TABLE things (name)");
  stores[0]->files().add("a.world", scratch->path());
  const auto edits = mapped(stores, [](const auto& store) { return store->files().edit("a.world"); });
  for (const auto& edit : edits) edit->prepare();
  const LocalFile before = stores[0]->files().read("a.world");
  Sqlite(edits[1]->path()).run_script("INSERT INTO things VALUES ('successor')");
  edits[1]->store_changes();
  Sqlite(edits[0]->path()).run_script("INSERT INTO things VALUES ('stale')");
  EXPECT_THROW(edits[0]->store_changes(), LeaseLost);
  const auto names_in = [](const LocalFile& file) {
    return Sqlite(file.path).select("SELECT name FROM things").first_column();
  };
  EXPECT_THAT(names_in(stores[0]->files().read("a.world")), ElementsAre("successor"));
  EXPECT_THAT(names_in(before), ElementsAre());
}

/// Every table of the folder's database, with its rows in the order in which the store would read them.
std::map<std::string, std::vector<std::vector<SqlValue>>> tables_in(Store& store) {
  std::map<std::string, std::vector<std::vector<SqlValue>>> all;
  for (const std::string& table :
       store.database()
           .select("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'sqlite_sequence'")
           .first_column()) {
    all[table] = mapped(store.database().select("SELECT * FROM " + table), std::mem_fn(&Row::values));
    std::ranges::sort(all[table]);
  }
  return all;
}

void fill_every_table(Store& store) {
  std::deque<Profile> people;
  for (int number = 0; number < 250; ++number)
    people.push_back(store.profiles().add("Người " + std::to_string(number)));
  store.profiles().remove(people.back().id);
  const ProfileId one = people[0].id;
  store.profiles().set_owner(one);
  store.profiles().add_credential(one, Buffer{0, 1});
  const std::string world =
      store.documents().add({.owner = one, .kind = "replay", .file = "a"}, Buffer(20'000, 7)).id;
  store.saves().write({.owner = one, .slot = "a/b"},
                      {{1}, {{person_of(one), Seat{}}}, {{person_of(one), {}}}}, Buffer{2});
  store.saves().finish({.game = "toy"}, {{person_of(one), "board", 5}}, {{person_of(one), {{"wins", 1}}}});
  store.rooms().put(Buffer{3}, {.maker = one});
  store.world_links().set_code(world, "code");
  store.world_links().set_removed(world, {{people[1].id, "Removed"}});
  store.evenings().put("evening", "{}", std::array{person_of(one)});
  store.ratings().record_duel(one, people[1].id, {"toy", ""}, {});
  store.leaderboards().add({"toy", "board"}, std::array{BoardResult{.profile = one, .replay = world}}, {});
  store.moderation().add({.accused = people[1], .chat = {{people[1], "line"}}});
  store.moderation().add(Sanction{.address = "192.0.2.1"});
}

TEST_F(SharedStore, EveryTableAndFileGoesInAndComesBackOut) {
  const TestStorage from(StoreKind::folder);
  const TestStorage back(StoreKind::folder);
  const auto copy_in = [&] {
    return copy_to_database(from.folder.path, storage->url, {}, [](const auto&) {});
  };
  auto original = from.open();
  fill_every_table(*original);
  const auto tables = tables_in(*original);
  for (const auto& [table, rows] : tables) EXPECT_FALSE(rows.empty()) << table;
  EXPECT_THAT(copy_in().error().text(), HasSubstr("another Parlor is running"));
  original.reset();

  EXPECT_EQ(copy_in().value().documents, 2);
  EXPECT_THAT(copy_in().error().text(), HasSubstr("already has profiles"));
  ASSERT_TRUE(copy_to_folder(storage->url, back.folder.path, [](const auto&) {}));
  EXPECT_FALSE(copy_to_folder(storage->url, back.folder.path, [](const auto&) {}));
  const auto copy = back.open();
  EXPECT_EQ(tables_in(*copy), tables);
  EXPECT_EQ(copy->documents().content({.file = "a"}), Buffer(20'000, 7));
  EXPECT_GT(copy->profiles().add("Next").id, ProfileId{250});
  const auto node = storage->open();
  EXPECT_GT(node->profiles().add("Next").id, ProfileId{250});
  node->documents().add({.owner = ProfileId{1}}, {});
  EXPECT_EQ(node->saves().finish({.game = "toy"}, {{PersonId{1}, "board", 1}}, {}).at(0), 2);
}

TEST_F(SharedStore, ACopyThatDiffersIsNotKeptAndAMissingFileIsNamed) {
  const TestStorage from(StoreKind::folder);
  fill_every_table(*from.open());
  const auto copy_in = [&] {
    return copy_to_database(from.folder.path, storage->url, {}, [](const auto&) {});
  };
  std::ignore = storage->open();
  storage->run_sql(R"(
    CREATE FUNCTION garble() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN NEW.total = 9; RETURN NEW; END';
    CREATE TRIGGER garble BEFORE INSERT ON tallies FOR EACH ROW EXECUTE FUNCTION garble())");
  EXPECT_THAT(copy_in().error().text(), HasSubstr("tallies differs"));
  EXPECT_EQ(storage->number("SELECT count(*) FROM profiles"), 0);
  storage->run_sql("DROP TRIGGER garble ON tallies");
  std::filesystem::remove(from.folder.path / Store::files_name / "a");
  EXPECT_THAT(copy_in().value().problems.at(0).text(), HasSubstr("its file is missing"));
}

}  // namespace
}  // namespace parlor
