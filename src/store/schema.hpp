#pragma once

#include <SQLiteCpp/Database.h>

namespace parlor {

constexpr int schema_version = 2;

/// Brings the tables from `version` to `schema_version`, in one transaction.
void migrate(SQLite::Database& database, int version);

}  // namespace parlor
