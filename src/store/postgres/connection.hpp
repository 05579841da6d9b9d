#pragma once

#include <libpq-fe.h>

#include <memory>
#include <stdexcept>
#include <string>

#include "store/database.hpp"

namespace parlor {

struct PostgresFailure : std::runtime_error {
  enum class Kind : std::uint8_t {
    away,  ///< The server is unreachable, starting, read-only or out of resources.
    conflict,  ///< Another node wrote the same rows meanwhile.
    other,
  };

  PostgresFailure(Kind which, const std::string& message) : std::runtime_error(message), kind(which) {}

  Kind kind;
};

/// One session of libpq. Everything throws `PostgresFailure`.
class PostgresConnection {
 public:
  PostgresConnection(const std::string& url, const std::string& name);

  Rows run(const std::string& sql, std::span<const SqlParameter> parameters);
  /// Returns the rows of the last statement.
  Rows run_script(const std::string& sql);
  [[nodiscard]] int server_process() const { return PQbackendPID(handle_.get()); }

 private:
  Rows take(PGresult* result);

  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_;
};

}  // namespace parlor
