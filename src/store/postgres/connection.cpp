#include "store/postgres/connection.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <bit>
#include <boost/algorithm/string/trim.hpp>
#include <boost/endian/conversion.hpp>
#include <deque>

#include "engine/unicode.hpp"
#include "engine/whole_number.hpp"

namespace parlor {

namespace {

// From PostgreSQL's catalogue, where they never change.
constexpr Oid inferred_type = 0;
constexpr Oid boolean_type = 16;
constexpr Oid bytea_type = 17;
constexpr Oid bigint_type = 20;
constexpr Oid integer_type = 23;
constexpr Oid text_type = 25;
constexpr Oid double_type = 701;
constexpr int binary_format = 1;

/// They come before the URL, which can therefore change them. A peer that is gone is noticed in about 4 s.
constexpr std::array<std::pair<const char*, const char*>, 5> default_settings{{
    {"connect_timeout", "2"},
    {"tcp_user_timeout", "4000"},
    {"keepalives_idle", "2"},
    {"keepalives_interval", "1"},
    {"keepalives_count", "2"},
}};

/// The store's SQL has no other question marks.
std::string with_numbered_parameters(std::string_view sql) {
  std::string numbered;
  int count = 0;
  for (std::size_t at = 0; at < sql.size(); ++at) {
    const bool has_number = at + 1 < sql.size() && sql[at + 1] >= '0' && sql[at + 1] <= '9';
    numbered += sql[at] == '?' ? '$' : sql[at];
    if (sql[at] == '?' && !has_number) numbered += std::to_string(++count);
  }
  return numbered;
}

/// Parameters in libpq's binary format.
class BinaryParameters {
 public:
  void add(std::monostate /*null*/) { add(inferred_type, nullptr, 0); }
  void add(std::int64_t number) { add_big_endian(bigint_type, static_cast<std::uint64_t>(number)); }
  void add(double real) { add_big_endian(double_type, std::bit_cast<std::uint64_t>(real)); }
  void add(Bytes bytes) { add(bytea_type, bytes.empty() ? "" : text_of(bytes).data(), bytes.size()); }
  /// PostgreSQL refuses text that is not UTF-8. Only a visitor's made-up id can be such, and finds nothing.
  void add(std::string_view text) {
    if (text.contains('\0') || !is_utf8(text)) text = "\uFFFD";
    add(text_type, text.empty() ? "" : text.data(), text.size());
  }

  std::vector<Oid> types;
  std::vector<const char*> values;
  std::vector<int> sizes;

 private:
  void add(Oid type, const char* value, std::size_t size) {
    types.push_back(type);
    values.push_back(value);
    sizes.push_back(static_cast<int>(size));
  }
  void add_big_endian(Oid type, std::uint64_t bits) {
    add(type, reinterpret_cast<const char*>(&numbers_.emplace_back(boost::endian::native_to_big(bits))),
        sizeof bits);
  }

  std::deque<std::uint64_t> numbers_;
};

SqlValue value_at(const PGresult* result, int row, int column) {
  if (PQgetisnull(result, row, column) != 0) return {};
  const std::string_view raw(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  const Bytes bytes = bytes_of(raw);
  if (PQfformat(result, column) != binary_format) return std::string(raw);
  switch (PQftype(result, column)) {
    case boolean_type: return std::int64_t{bytes[0]};
    case integer_type: return std::int64_t{boost::endian::load_big_s32(bytes.data())};
    case bigint_type: return boost::endian::load_big_s64(bytes.data());
    case double_type: return std::bit_cast<double>(boost::endian::load_big_u64(bytes.data()));
    case text_type: return std::string(raw);
    default: return Buffer(bytes.begin(), bytes.end());
  }
}

/// By SQLSTATE. An error that has none is libpq's own.
PostgresFailure::Kind kind_of_failure(std::string_view state) {
  const auto is_one_of = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return state.starts_with(start); });
  };
  if (state.empty() || is_one_of({"08", "25006", "25P03", "53300", "57P"}))
    return PostgresFailure::Kind::away;
  return is_one_of({"23503", "23505", "40"}) ? PostgresFailure::Kind::conflict : PostgresFailure::Kind::other;
}

PGconn* open_session(const std::string& url, const std::string& name) {
  std::vector<const char*> keys;
  std::vector<const char*> values;
  for (const auto& [key, value] : default_settings) {
    keys.push_back(key);
    values.push_back(value);
  }
  keys.insert(keys.end(), {"dbname", "application_name", "client_encoding", nullptr});
  values.insert(values.end(), {url.c_str(), name.c_str(), "UTF8", nullptr});
  return PQconnectdbParams(keys.data(), values.data(), /*expand_dbname=*/1);
}

std::string first_line(std::string_view message) {
  return boost::trim_copy(std::string(message.substr(0, message.find('\n'))));
}

}  // namespace

PostgresConnection::PostgresConnection(const std::string& url, const std::string& name,
                                       std::function<bool()> keeps_waiting)
    : handle_(open_session(url, name), PQfinish), keeps_waiting_(std::move(keeps_waiting)) {
  if (PQstatus(handle_.get()) != CONNECTION_OK)
    throw PostgresFailure(PostgresFailure::Kind::away, first_line(PQerrorMessage(handle_.get())));
  // libpq would print the server's notices among the log's lines.
  PQsetNoticeProcessor(handle_.get(), [](void* /*context*/, const char* /*notice*/) {}, nullptr);
  // A transaction that a frozen program has left open must not keep its locks.
  run_script(
      "SET idle_in_transaction_session_timeout = '30s'; SET statement_timeout = 0;"
      "SET lock_timeout = 0; SET jit = off");
}

Rows PostgresConnection::run(const std::string& sql, std::span<const SqlParameter> parameters) {
  BinaryParameters bound;
  for (const SqlParameter& one : parameters) std::visit([&](auto value) { bound.add(value); }, one);
  const std::vector<int> formats(parameters.size(), binary_format);
  return take_rows(PQsendQueryParams(handle_.get(), with_numbered_parameters(sql).c_str(),
                                     static_cast<int>(parameters.size()), bound.types.data(),
                                     bound.values.data(), bound.sizes.data(), formats.data(),
                                     binary_format) != 0);
}

Rows PostgresConnection::run_script(const std::string& sql) {
  return take_rows(PQsendQuery(handle_.get(), sql.c_str()) != 0);
}

/// A server that is frozen keeps its connections alive, so PQexec would wait for ever.
PostgresConnection::Result PostgresConnection::await_result() {
  constexpr int patience_ms = 250;
  for (Result last(nullptr, PQclear);;) {
    while (PQisBusy(handle_.get()) != 0) {
      pollfd socket{.fd = PQsocket(handle_.get()), .events = POLLIN};
      if (poll(&socket, 1, patience_ms) <= 0 && !keeps_waiting_())
        throw PostgresFailure(PostgresFailure::Kind::away, "the server does not answer");
      if (PQconsumeInput(handle_.get()) == 0) return {nullptr, PQclear};
    }
    PGresult* next = PQgetResult(handle_.get());
    if (next == nullptr) return last;
    last.reset(next);
  }
}

Rows PostgresConnection::take_rows(bool was_sent) {
  const Result owned = was_sent ? await_result() : Result(nullptr, PQclear);
  PGresult* result = owned.get();
  if (const ExecStatusType status = PQresultStatus(result);
      status != PGRES_COMMAND_OK && status != PGRES_TUPLES_OK) {
    const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const bool is_connected = PQstatus(handle_.get()) == CONNECTION_OK && state != nullptr;
    // The lines after the first quote the rows.
    throw PostgresFailure(kind_of_failure(is_connected ? state : ""),
                          first_line(PQerrorMessage(handle_.get())));
  }
  Rows rows;
  rows.changed = whole_number<std::int64_t>(PQcmdTuples(result)).value_or(0);
  const int width = PQnfields(result);
  for (int column = 0; column < width; ++column) rows.columns.emplace_back(PQfname(result, column));
  for (int number = 0; number < PQntuples(result); ++number) {
    Row& row = rows.emplace_back();
    for (int column = 0; column < width; ++column) row.values.push_back(value_at(result, number, column));
  }
  return rows;
}

}  // namespace parlor
