#include "store/store.hpp"

#include <SQLiteCpp/Database.h>
#include <gmock/gmock.h>

#include <fstream>

#include "scratch_folder.hpp"

namespace parlor {
namespace {

using testing::HasSubstr;

class Stored : public testing::Test {
 protected:
  void run_sql(const std::string& sql) const {
    std::filesystem::create_directories(folder.path);
    SQLite::Database(utf8_of(folder.path / "parlor.sqlite"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
        .exec(sql);
  }

  ScratchFolder folder;
  Buffer token{1, 2, 3};
};

TEST_F(Stored, AVersion1DatabaseOpensWhole) {
  run_sql(
#include "fixtures/store-v1.sql.inc"
  );
  run_sql("UPDATE sqlite_sequence SET seq = 7");
  const auto store = Store::open(folder.path).value();
  const Profile profile = store->profiles().find(token).value();
  EXPECT_EQ(profile.name, "Brisk Otter");
  EXPECT_EQ(store->profiles().tallies(profile.id)["royale"], (Tallies{{"kills", 12}, {"wins", 1}}));
  EXPECT_EQ(store->documents().content(store->documents().find("5f0c2a").value()), (Buffer{0, 255}));
  EXPECT_TRUE(store->profiles().owner_undecided());
  EXPECT_EQ(store->profiles().add("Next").id, ProfileId{8})
      << "the id of a deleted profile is not given out again";
}

TEST_F(Stored, OneFolderHasOneStoreAtATime) {
  auto first = Store::open(folder.path).value();
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("another Parlor is running with it"));
  first.reset();
  EXPECT_TRUE(Store::open(folder.path));
}

TEST_F(Stored, AFolderWithDocumentsAndNoDatabaseIsRefusedAndLeftAlone) {
  const auto database = folder.path / Store::database_name;
  {
    const auto store = Store::open(folder.path).value();
    store->documents().add({.owner = store->profiles().add("Ann").id, .file = "a.world"}, Buffer{7});
  }
  std::filesystem::resize_file(database, 0);
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("--data naming a backup"));
  std::filesystem::remove(database);
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("missing or empty"));
  EXPECT_FALSE(exists(database));
  run_sql("VACUUM");
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("missing or empty"));
}

TEST_F(Stored, ANewerDatabaseIsRefused) {
  run_sql("PRAGMA user_version = 999");
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("newer Parlor"));
}

TEST_F(Stored, AFolderThatCannotBeMadeOrAFileThatIsNoDatabaseIsNamedAndLeftAlone) {
  std::filesystem::create_directories(folder.path);
  std::ofstream(folder.path / "parlor.sqlite")
      << "somebody's notes, which are long enough to be looked at as a header";
  const auto size = std::filesystem::file_size(folder.path / "parlor.sqlite");
  EXPECT_THAT(Store::open(folder.path / "parlor.sqlite" / "data").error().text(),
              HasSubstr("cannot use the data folder"));
  EXPECT_THAT(Store::open(folder.path).error().text(), HasSubstr("is damaged. Put it back"));
  EXPECT_EQ(std::filesystem::file_size(folder.path / "parlor.sqlite"), size);
}

}  // namespace
}  // namespace parlor
