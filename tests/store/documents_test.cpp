#include <gmock/gmock.h>

#include "store/either_store.hpp"
#include "store/sample_replay.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Usage ample{1000, 1000 * megabyte};

class Recordings : public EitherStore {
 protected:
  /// Ann's share has the file's name for its id.
  void record(const std::string& file, const Buffer& content) {
    store->documents().open_recording({.id = file, .owner = ann, .game = "toy", .file = file});
    store->documents().open_recording({.id = "bob's " + file, .owner = bob, .game = "toy", .file = file});
    store->documents().append(file, content);
  }
  void record_alone(ProfileId player, const std::string& file) {
    store->documents().open_recording({.id = file, .owner = player, .game = "toy", .file = file});
    store->documents().append(file, whole);
    store->documents().close_recording(file);
  }
  [[nodiscard]] std::vector<std::string> library() const {
    std::vector<std::string> ids;
    for (const Document& one : store->documents().list(ann, "", "replay")) ids.push_back(one.id);
    return ids;
  }
  [[nodiscard]] bool on_disk(const std::string& file) const { return store->files().size(file).has_value(); }

  Buffer whole = sample_replay(2, Outcome{80});
};
PARLOR_ON_BOTH_STORES(Recordings);

TEST_P(Recordings, OneThatAKilledHostLeftOpenIsKeptAsFarAsItGot) {
  record("cut", Buffer(whole.begin(), whole.end() - 60));
  record("empty", sample_replay(0));
  EXPECT_THAT(library(), ElementsAre());
  restart();
  for (const std::string& file :
       store->is_shared() ? store->directory().abandoned_recordings() : std::vector<std::string>())
    store->documents().close_recording(file);
  EXPECT_THAT(library(), ElementsAre("cut"));
  EXPECT_THAT(store->documents().find("cut")->facts, HasSubstr(R"("complete":false)"));
  EXPECT_FALSE(on_disk("empty"));
}

TEST_P(Recordings, TheOldestArePrunedToTheBudgetUnlessSomebodyKeepsThem) {
  Documents& documents = store->documents();
  for (const char* file : {"a", "b", "c", "d"}) {
    record(file, whole);
    documents.close_recording(file);
  }
  record("live", whole);
  Document kept = documents.find("bob's a").value();
  kept.kept = true;
  documents.update(kept);

  documents.prune_recordings({3 * std::ssize(whole), ample});
  EXPECT_THAT(library(), ElementsAre("d", "c", "b", "a"));
  documents.prune_recordings({2 * std::ssize(whole) - 1, ample});
  EXPECT_THAT(library(), ElementsAre("d", "a"));
  EXPECT_FALSE(on_disk("b"));
  EXPECT_TRUE(on_disk("live"));
}

TEST_P(Recordings, WhoeverHoldsTheMostIsPrunedFirstAndTheyCountInAProfilesUse) {
  record_alone(ann, "her only one");
  for (int run = 0; run < 56; ++run) {
    record_alone(bob, std::to_string(run));
    store->documents().prune_recordings({5 * std::ssize(whole), ample});
  }
  EXPECT_THAT(library(), ElementsAre("her only one"));
  EXPECT_TRUE(on_disk("52"));
  EXPECT_FALSE(on_disk("51"));
  const Account most = store->profiles().accounts(1).at(0);
  EXPECT_EQ(most.profile.id, bob);
  EXPECT_EQ(most.usage.bytes, 4 * std::ssize(whole));
}

TEST_P(Recordings, AllButTheNewestMakeWayForWhatTheirOwnProfileKeeps) {
  for (int run = 0; run < 14; ++run) record_alone(ann, std::to_string(run));
  store->documents().add({.owner = ann}, whole);
  store->documents().prune_recordings({ample.bytes, {ample.documents, 13 * std::ssize(whole)}});
  EXPECT_EQ(library().back(), "2");
  store->documents().prune_recordings({ample.bytes, {ample.documents, 1}});
  EXPECT_EQ(library().back(), "4");
}

TEST_P(Recordings, TheFileGoesWithItsLastShare) {
  Documents& documents = store->documents();
  record("a", whole);
  documents.close_recording("a");
  documents.remove(documents.find("a").value());
  EXPECT_EQ(documents.content(documents.find("bob's a").value()), whole);
  documents.remove(documents.find("bob's a").value());
  EXPECT_FALSE(on_disk("a"));
}

}  // namespace
}  // namespace parlor
