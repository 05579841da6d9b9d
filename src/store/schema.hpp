#pragma once

#include "store/database.hpp"

namespace parlor {

constexpr int schema_version = 2;

/// Brings SQLite's tables from `version` to `schema_version`, in one transaction.
void migrate(Database& database, int version);
/// The same for PostgreSQL's, which have versions of their own.
void migrate_postgres(Database& database);
/// It throws unless the tables are those of this version, and changes nothing.
void check_postgres_version(Database& database);

}  // namespace parlor
