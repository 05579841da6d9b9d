#pragma once

#include <fmt/format.h>

#include <cstdlib>

#include "scratch_folder.hpp"
#include "store/postgres.hpp"
#include "store/sqlite.hpp"
#include "store/store.hpp"

namespace parlor {

enum class StoreKind : bool { folder, postgres };

/// scripts/postgres.sh starts one. Empty without it.
inline std::string postgres_server() {
  const char* url = std::getenv("PARLOR_TEST_DATABASE");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
  return url != nullptr ? url : "";
}

#define PARLOR_SKIP_WITHOUT_POSTGRES() \
  if (postgres_server().empty()) GTEST_SKIP() << "run it through scripts/postgres.sh"

/// An empty data folder, or an empty schema in PostgreSQL. There, `now()` stands still until a test moves it.
class TestStorage {
 public:
  explicit TestStorage(StoreKind kind) {
    if (kind == StoreKind::folder) return;
    url = fmt::format("{}?options=-csearch_path%3D{},pg_catalog", postgres_server(), schema_);
    own_ = connect_to_postgres(url, "parlor test").value();
    run_sql(fmt::format(R"(
      CREATE SCHEMA {};
      CREATE TABLE clock AS SELECT pg_catalog.now() AS time;
      CREATE FUNCTION now() RETURNS TIMESTAMPTZ LANGUAGE sql STABLE AS 'SELECT time FROM clock')",
                        schema_));
  }
  TestStorage(const TestStorage&) = delete;
  TestStorage& operator=(const TestStorage&) = delete;
  ~TestStorage() {
    if (!own_) return;
    std::ignore = attempt([this]() -> Expected<void> {
      run_sql(fmt::format("DROP SCHEMA {} CASCADE", schema_));
      return {};
    });
  }

  [[nodiscard]] std::unique_ptr<Store> open(const Games& games = {}) const {
    return (own_ ? Store::connect(url, folder.path) : Store::open(folder.path, games)).value();
  }
  [[nodiscard]] std::shared_ptr<Membership> membership(NodeId node) const {
    return std::make_shared<Membership>(connect_to_postgres(url, connection_name(node)).value());
  }

  void run_sql(const std::string& sql) const {
    own_ ? own_->run_script(sql) : Sqlite(folder.path / Store::database_name).run_script(sql);
  }
  [[nodiscard]] std::int64_t number(const std::string& sql) const {
    return (own_ ? own_->select_one(sql) : Sqlite(folder.path / Store::database_name).select_one(sql))
        .number(0);
  }
  void pass(std::chrono::seconds time) const {
    run_sql(fmt::format("UPDATE clock SET time = time + interval '{} s'", time.count()));
  }

  ScratchFolder folder;
  std::string url;  ///< Empty for a folder.

 private:
  std::string schema_ = "test_" + random_word(12);
  std::unique_ptr<Database> own_;
};

}  // namespace parlor
