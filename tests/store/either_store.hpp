#pragma once

#include <gtest/gtest.h>

#include "test_storage.hpp"

namespace parlor {

/// A test that runs on a data folder and on PostgreSQL.
class EitherStore : public testing::TestWithParam<StoreKind> {
 protected:
  void SetUp() override {
    if (GetParam() == StoreKind::postgres) PARLOR_SKIP_WITHOUT_POSTGRES();
    store = storage.emplace(GetParam()).open();
    ann = store->profiles().add("Ann").id;
    bob = store->profiles().add("Bob").id;
  }
  void restart() {
    store.reset();
    store = storage->open();
  }

  std::optional<TestStorage> storage;
  std::unique_ptr<Store> store;
  ProfileId ann{};
  ProfileId bob{};
};

#define PARLOR_ON_BOTH_STORES(suite)                                         \
  INSTANTIATE_TEST_SUITE_P(                                                  \
      Store, suite, testing::Values(StoreKind::folder, StoreKind::postgres), \
      [](const auto& test) { return test.param == StoreKind::folder ? "SQLite" : "PostgreSQL"; })

}  // namespace parlor
