#pragma once

#include "store/database.hpp"

namespace parlor {

constexpr int schema_version = 2;

/// Brings SQLite's tables from `version` to `schema_version`, in one transaction.
void migrate(Database& database, int version);
/// The same for PostgreSQL's, which have versions of their own.
void migrate_postgres(Database& database);

}  // namespace parlor
