// The store's tables, on both databases.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/mapped.hpp"
#include "store/either_store.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;
using testing::Pair;

class Tables : public EitherStore {
 protected:
  Document save_for(ProfileId owner, std::uint8_t content, const SavedGame& extras = {}) {
    return store->saves().write({.owner = owner, .game = "toy", .slot = "mode/map"},
                                {{content}, extras.seats, extras.tallies});
  }
  void put_evening(const std::string& id, const std::vector<ProfileId>& people) {
    nlohmann::json pairs = nlohmann::json::array();
    for (const ProfileId one : people) pairs.push_back({one, {{"name", store->profiles().find(one)->name}}});
    store->evenings().put(id, nlohmann::json{{"id", id}, {"people", pairs}}.dump(),
                          mapped(people, person_of));
  }

  Buffer token{1, 0, 255};
  Day day{std::chrono::days(20'000)};
};
PARLOR_ON_BOTH_STORES(Tables);

TEST_P(Tables, EverythingIsThereAfterARestart) {
  store->profiles().add_credential(ann, token);
  store->profiles().add_credential(bob, token);
  store->profiles().rename(ann, "Лиса '?$1", 7);
  store->saves().finish({.game = "royale"}, {}, {{person_of(ann), {{"kills", 2}}}});
  store->saves().finish({.game = "royale"}, {}, {{person_of(ann), {{"kills", INT64_MAX - 2}}}});
  store->documents().add({.id = "a", .owner = ann}, Buffer{0, 2});
  const std::string host_id = store->id();
  restart();
  const Profile profile = store->profiles().find(token).value();
  EXPECT_EQ(profile.name, "Лиса '?$1");
  EXPECT_EQ(profile.avatar, 7);
  EXPECT_EQ(store->profiles().tallies(profile.id)["royale"]["kills"], INT64_MAX);
  EXPECT_EQ(store->documents().content(store->documents().find("a").value()), (Buffer{0, 2}));
  EXPECT_EQ(store->id(), host_id);
  EXPECT_NE(TestStorage(GetParam()).open()->id(), host_id);
  EXPECT_FALSE(store->profiles().find(Buffer{1, 0}));
  EXPECT_FALSE(store->profiles().find(token, Credential::recovery_code));
}

TEST_P(Tables, AnIdThatIsNoTextFindsNothing) {
  store->documents().add({.id = "a", .owner = ann}, {});
  for (const std::string& id : {std::string("a\0", 2), std::string("a\xFF"), std::string("\xED\xA0\x80")})
    EXPECT_FALSE(store->documents().find(id));
}

TEST_P(Tables, AStaleWriteChangesNoSaveAndIsKeptBesideIt) {
  const SlotKey key{ann, "toy", "mode/map"};
  Saves& saves = store->saves();
  const Document first = save_for(ann, 1);
  saves.write(first, {{2}});
  const Document stale = saves.write(first, {{3}});
  saves.finish(first, {}, {});
  EXPECT_EQ(saves.find(key)->game.content, Buffer{2});
  EXPECT_TRUE(stale.replaced);
  saves.restore(stale);
  EXPECT_EQ(saves.find(key)->game.content, Buffer{3});
  EXPECT_EQ(saves.count(key.owner), 2);
}

TEST_P(Tables, ASlotKeepsItsNewestReplacedSavesAndEachItsSeatsAndPack) {
  Saves& saves = store->saves();
  for (std::uint8_t run = 0; run < 8; ++run) saves.set_aside(save_for(ann, run), Saves::Keep::temporarily);
  const SavedGame game{
      {9}, {{person_of(bob), Seat{1}}, {PersonId{99}, Seat{2}}}, {{person_of(bob), {{"kills", 4}}}}};
  const Document save = saves.write({.owner = ann, .game = "toy", .slot = "mode/map"}, game, token);
  EXPECT_EQ(saves.count(ann), Saves::replaced_per_slot + 1);
  EXPECT_EQ(saves.total_bytes(), Saves::replaced_per_slot + 1 + std::ssize(token));
  EXPECT_EQ(saves.pack_of(save), token);
  const SavedGame stored = saves.find({ann, "toy", "mode/map"})->game;
  EXPECT_THAT(stored.seats, ElementsAre(Pair(person_of(bob), Seat{1})));
  EXPECT_EQ(stored.tallies, game.tallies);
}

TEST_P(Tables, ScoresAreRankedOnTheirOwnBoards) {
  const auto rank = [&](const char* board, int points, int stars) {
    return store->saves().finish({.game = "toy"}, {{person_of(ann), board, points, stars}}, {}).at(0);
  };
  EXPECT_THAT((std::array{rank("z", 5, 3), rank("a", 1, 0), rank("z", 9, 1), rank("z", 5, 0)}),
              ElementsAre(1, 1, 1, 3));
  const auto boards = store->saves().scores(ann, "toy", 2);
  EXPECT_THAT(mapped(boards, std::mem_fn(&ScoreBoard::board)), ElementsAre("z", "a"));
  EXPECT_THAT(mapped(boards[0].best, std::mem_fn(&ScoreRow::points)), ElementsAre(9, 5));
  EXPECT_EQ(std::pair(boards[0].stars, boards[0].count), std::pair(3, std::int64_t{3}));
}

TEST_P(Tables, AMergeKeepsAllThatBothHad) {
  const SavedGame both{.seats = {{person_of(ann), Seat{0}}, {person_of(bob), Seat{1}}}};
  save_for(ann, 1, both);
  save_for(bob, 2, both);
  store->profiles().add_credential(bob, token);
  store->saves().finish({.game = "toy"}, {},
                        {{person_of(ann), {{"wins", 1}}}, {person_of(bob), {{"wins", 2}}}});
  put_evening("shared", {ann, bob});
  put_evening("his", {bob});
  store->ratings().record_duel(ann, bob, {"toy", ""}, day);
  store->profiles().merge(bob, ann);

  EXPECT_EQ(store->profiles().find(token)->id, ann);
  EXPECT_EQ(store->profiles().count(), 1);
  EXPECT_EQ(store->profiles().tallies(ann)["toy"]["wins"], 3);
  EXPECT_EQ(store->saves().count(ann), 2);
  EXPECT_EQ(store->saves().find({ann, "toy", "mode/map"})->game.content, Buffer{2});
  EXPECT_EQ(store->evenings().history_of(ann).size(), 2U);
  EXPECT_GT(store->ratings().find(ann, {"toy", ""}, day).value, Rating{}.value);
}

TEST_P(Tables, ADeletedProfileLeavesNoFileAndNoName) {
  store->documents().add({.owner = bob, .file = "his.world"}, token);
  put_evening("shared", {ann, bob});
  put_evening("his", {bob});
  store->profiles().add_credential(bob, token);
  store->rooms().put(token, {.maker = bob, .game = "toy", .password_hash = {7}});
  EXPECT_EQ(store->profiles().companions_of(ann, 5).at(0).name, "Bob");
  const nlohmann::json kept = store->profiles().personal_data(bob);
  EXPECT_EQ(kept["tokens"].at(0)["hash"], "0100ff");
  EXPECT_EQ(kept["rooms"].at(0).size(), 2U);
  EXPECT_EQ(kept["rooms"][0]["game"], "toy");

  store->profiles().remove(bob);
  EXPECT_FALSE(store->files().size("his.world"));
  EXPECT_FALSE(store->evenings().find("his"));
  EXPECT_EQ(nlohmann::json::parse(store->evenings().find("shared")->content)["people"].dump(),
            R"([[1,{"name":"Ann"}],[2,{"name":"?"}]])");
  EXPECT_GT(store->profiles().add("Next").id, bob);
}

TEST_P(Tables, AnEveningGoesWhenItHasLeftEverybodysHistory) {
  put_evening("shared", {ann, bob});
  for (int evening = 0; evening <= Evenings::kept_per_profile; ++evening)
    put_evening(std::to_string(evening), {ann});
  const auto history = store->evenings().history_of(ann);
  EXPECT_EQ(std::ssize(history), Evenings::kept_per_profile);
  EXPECT_EQ(nlohmann::json::parse(history.front().content)["id"], "100");
  EXPECT_FALSE(store->evenings().find("0"));
  EXPECT_TRUE(store->evenings().find("shared"));
}

TEST_P(Tables, OnlyProfilesThatHaveNothingExpire) {
  const ProfileId present = store->profiles().add("Present").id;
  store->documents().add({.owner = ann}, {});
  storage->run_sql("UPDATE profiles SET created_at = created_at - 100");
  EXPECT_EQ(store->profiles().remove_unused(std::chrono::seconds(1000), {}), 0);
  EXPECT_EQ(store->profiles().remove_unused(std::chrono::seconds(10), std::array{present}), 1);
  EXPECT_FALSE(store->profiles().find(bob));
}

TEST_P(Tables, AWorldsNewestRoomAndLinkReplaceItsOlderOnes) {
  const std::string world = store->documents().add({.owner = ann}, {}).id;
  const StoredRoom room{.maker = ann, .game = "toy", .document = world, .slot = "a/b", .in_match = true};
  for (const Buffer& hash : {Buffer{1}, Buffer{2}, Buffer{2}}) store->rooms().put(hash, room);
  store->rooms().restrict_older_rooms(Buffer{2}, world);
  EXPECT_TRUE(store->rooms().find(Buffer{1})->makers_only);
  EXPECT_EQ(store->rooms().find(Buffer{2}), room);

  WorldLinks& links = store->world_links();
  for (const char* code : {"old", "new"}) links.set_code(world, code);
  links.set_removed(world, {{bob, "Bob"}, {ProfileId{99}, "Gone"}});
  EXPECT_FALSE(links.with_code("old"));
  EXPECT_THAT(links.with_code("new")->removed, ElementsAre(Pair(bob, "Bob")));
}

TEST_P(Tables, ADocumentThatIsTouchedBecomesTheNewestAndItsFactsStayStaleIfItChangesAgain) {
  Documents& documents = store->documents();
  const Document first = documents.add({.owner = ann, .file = "first"}, token);
  documents.add({.owner = ann}, token);
  documents.note_played(first.id);
  EXPECT_EQ(documents.list(ann, "", "").at(0).id, first.id);
  EXPECT_EQ(documents.kept_by(ann).bytes, 2 * std::ssize(token));
  documents.outdate_facts(first.id);
  documents.set_facts(first, "{}");
  documents.set_facts(documents.with_stale_facts().at(0), "{}");
  EXPECT_TRUE(documents.with_stale_facts().empty());
}

TEST_P(Tables, ReportsAreBoundedAndSanctionsSpareTheOwner) {
  Moderation& moderation = store->moderation();
  const Profile accused = store->profiles().find(bob).value();
  for (int reason = 0; reason <= Moderation::max_reports_by_one; ++reason) {
    EXPECT_EQ(moderation.add({.accused = accused,
                              .reporter = ann,
                              .reason = std::to_string(reason),
                              .chat = {{accused, "second to none"}, {accused, "and again"}}}),
              reason < Moderation::max_reports_by_one);
  }
  const nlohmann::json report = moderation.reports().at(0);
  EXPECT_EQ(report["reporter_name"], "Ann");
  EXPECT_EQ(report["recording"], false);
  EXPECT_EQ(report["chat"].at(1)["text"], "and again");

  constexpr std::int64_t far_off = 1LL << 40;
  moderation.add({.is_ban = true, .address = "192.0.2.1", .ends_at = far_off});
  moderation.add({.profile = bob, .ends_at = far_off + 1});
  store->profiles().set_owner(ann);
  EXPECT_EQ(moderation.restrictions(bob, "192.0.2.1").banned_until, far_off);
  EXPECT_EQ(moderation.restrictions(bob, "").muted_until, far_off + 1);
  EXPECT_EQ(moderation.restrictions(bob, "").banned_until, 0);
  EXPECT_EQ(moderation.restrictions(ann, "192.0.2.1").banned_until, 0);
  EXPECT_EQ(moderation.sanctions().at(0)["kind"], "mute");
}

}  // namespace
}  // namespace parlor
