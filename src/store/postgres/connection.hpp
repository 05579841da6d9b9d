#pragma once

#include <libpq-fe.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "store/database.hpp"

namespace parlor {

struct PostgresFailure : std::runtime_error {
  enum class Kind : std::uint8_t {
    away,  ///< The server is unreachable, starting, read-only or out of connections.
    conflict,  ///< Another node wrote the same rows meanwhile.
    other,
  };

  PostgresFailure(Kind which, const std::string& message) : std::runtime_error(message), kind(which) {}

  Kind kind;
};

/// One session of libpq. Everything throws `PostgresFailure`.
class PostgresConnection {
 public:
  /// `keeps_waiting` is asked now and then while an answer is late. If it says no, the server counts as away.
  PostgresConnection(const std::string& url, const std::string& name, std::function<bool()> keeps_waiting);

  Rows run(const std::string& sql, std::span<const SqlParameter> parameters);
  /// Returns the rows of the last statement.
  Rows run_script(const std::string& sql);
  [[nodiscard]] int server_process() const { return PQbackendPID(handle_.get()); }

 private:
  using Result = std::unique_ptr<PGresult, decltype(&PQclear)>;

  /// Of the last statement that was sent, or the one that failed.
  Result await_result();
  Rows take_rows(bool was_sent);

  std::unique_ptr<PGconn, decltype(&PQfinish)> handle_;
  std::function<bool()> keeps_waiting_;
};

}  // namespace parlor
