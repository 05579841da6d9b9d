#include <gmock/gmock.h>

#include "core/random.hpp"
#include "engine/database_reading.hpp"
#include "store/either_store.hpp"

namespace parlor {
namespace {

class Files : public EitherStore {};
PARLOR_ON_BOTH_STORES(Files);

Buffer noise(Random& random, std::size_t most) {
  Buffer bytes(random.below(most));
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.below(256));
  return bytes;
}

TEST_P(Files, OneThatGrowsIsReadWholeAtEveryLength) {
  Random random(1);
  Buffer model;
  for (const std::size_t most : {1, 100, 20'000, 6'000'000, 9000}) {
    const Buffer more = noise(random, most);
    store->files().append("log", more);
    model.insert(model.end(), more.begin(), more.end());
    EXPECT_EQ(store->files().size("log"), std::ssize(model));
    EXPECT_TRUE(store->documents().content({.file = "log"}) == model) << most;
  }
  store->files().remove("log");
  EXPECT_FALSE(exists(store->files().read("log").path));
}

std::map<std::int64_t, Buffer> rows_in(const LocalFile& file) {
  Sqlite database(open_for_reading(file.path));
  EXPECT_EQ(database.select_one("PRAGMA integrity_check").text(0), "ok");
  std::map<std::int64_t, Buffer> rows;
  for (const Row& row : database.select("SELECT id, content FROM things")) rows[row.number(0)] = row.blob(1);
  return rows;
}

TEST_P(Files, ADatabaseThatGrowsShrinksAndIsReopenedIsStoredWholeAfterEachEdit) {
  const auto scratch = store->space().scratch_file(0);
  Sqlite(scratch->path())
      .run_script(
          "PRAGMA auto_vacuum = FULL; PRAGMA journal_mode = WAL; CREATE TABLE things (id INTEGER PRIMARY "
          "KEY, content)");
  store->files().add("a.world", scratch->path());
  // On PostgreSQL, another node reads it.
  const auto other = store->is_shared() ? storage->open() : nullptr;
  FileStore& reader = (other ? other : store)->files();

  Random random(2);
  std::map<std::int64_t, Buffer> model;
  for (int match = 0; match < 4; ++match) {
    const auto edited = store->files().edit("a.world");
    edited->prepare();
    Sqlite database(edited->path());
    for (int edit = 0; edit < 25; ++edit) {
      const auto id = static_cast<std::int64_t>(random.below(12));
      if (random.chance(0.3F)) {
        database.execute("DELETE FROM things WHERE id >= ?", id);
        model.erase(model.lower_bound(id), model.end());
      } else {
        database.execute("REPLACE INTO things VALUES (?, ?)", id, model[id] = noise(random, 60'000));
      }
      if (random.chance(0.1F)) database.run_script("VACUUM");
      if (random.chance(0.2F)) database.checkpoint(Database::Log::emptied);
      edited->store_changes();
      if (random.chance(0.6F)) ASSERT_TRUE(rows_in(reader.read("a.world")) == model) << match << " " << edit;
    }
  }
}

}  // namespace
}  // namespace parlor
