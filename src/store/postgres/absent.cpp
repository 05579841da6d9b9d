// For the builds that have all their libraries in them, which libpq is not one of.

#include "store/errors.hpp"
#include "store/postgres.hpp"

namespace parlor {

Expected<void> check_database_url(const std::string& /*url*/) {
  return std::unexpected(errors::built_without_postgres());
}

Expected<std::unique_ptr<Database>> connect_to_postgres(const std::string& /*url*/,
                                                        const std::string& /*name*/) {
  return std::unexpected(errors::built_without_postgres());
}

}  // namespace parlor
