#pragma once

#include <memory>
#include <string>

#include "engine/error.hpp"
#include "store/database.hpp"

namespace parlor {

/// No error of these, or of the connection, has the URL's password in it.
Expected<void> check_database_url(const std::string& url);
/// `name` is the connection's `application_name`. One that is lost is made again when it is next used.
Expected<std::unique_ptr<Database>> connect_to_postgres(const std::string& url, const std::string& name);

}  // namespace parlor
