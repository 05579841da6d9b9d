// SQL that runs on both SQLite and PostgreSQL.
//
// The store's statements are written once, in what the two dialects share: flags are the integers 0 and 1,
// parameters are `?` or `?N`, and a selected sum is cast to BIGINT. PostgreSQL's schema supplies SQLite's
// `unixepoch()` and `rowid`.

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "core/bytes.hpp"

namespace parlor {

using SqlValue = std::variant<std::monostate, std::int64_t, double, std::string, Buffer>;
using SqlParameter = std::variant<std::monostate, std::int64_t, double, std::string_view, Bytes>;

/// NULL reads as zero, or as empty.
struct Row {
  std::vector<SqlValue> values;

  [[nodiscard]] bool is_null(std::size_t column) const { return values.at(column).index() == 0; }
  [[nodiscard]] std::int64_t number(std::size_t column) const { return value_or_empty<std::int64_t>(column); }
  [[nodiscard]] int small_number(std::size_t column) const { return static_cast<int>(number(column)); }
  [[nodiscard]] bool flag(std::size_t column) const { return number(column) != 0; }
  [[nodiscard]] double real(std::size_t column) const { return value_or_empty<double>(column); }
  [[nodiscard]] std::string text(std::size_t column) const { return value_or_empty<std::string>(column); }
  [[nodiscard]] Buffer blob(std::size_t column) const { return value_or_empty<Buffer>(column); }

 private:
  template <class T>
  [[nodiscard]] T value_or_empty(std::size_t column) const {
    return is_null(column) ? T() : std::get<T>(values[column]);
  }
};

struct Rows : std::vector<Row> {
  std::vector<std::string> columns;
  std::int64_t changed = 0;

  [[nodiscard]] std::vector<std::string> first_column() const {
    std::vector<std::string> texts;
    for (const Row& row : *this) texts.push_back(row.text(0));
    return texts;
  }
};

/// For LIMIT, without which SQLite has no OFFSET.
constexpr std::int64_t no_limit = INT64_MAX;

/// The number of a room's lease, which is never given out again. Zero for work that is no room's.
enum class Fence : std::int64_t {};
constexpr Fence no_fence{};

/// A write was refused, because its room's lease has been taken over.
struct LeaseLost : std::runtime_error {
  LeaseLost() : std::runtime_error("another node has taken the room over") {}
};

/// One connection. Use it from one thread at a time. Failures throw.
class Database {
 public:
  enum class Access : bool { read, write };

  virtual ~Database() = default;

  Rows select(const std::string& sql, const auto&... values) { return bind(Access::read, sql, values...); }
  /// Of a query that always has a row.
  Row select_one(const std::string& sql, const auto&... values) {
    return std::move(select(sql, values...).at(0));
  }
  /// For a write with RETURNING, or a query that locks rows.
  Rows modify(const std::string& sql, const auto&... values) { return bind(Access::write, sql, values...); }
  /// Returns how many rows it changed.
  std::int64_t execute(const std::string& sql, const auto&... values) {
    return modify(sql, values...).changed;
  }

  virtual Rows run(Access access, const std::string& sql, std::span<const SqlParameter> parameters) = 0;
  /// Any number of statements, with no parameters.
  virtual void run_script(const std::string& sql) = 0;

  /// Whether other nodes use it too.
  [[nodiscard]] virtual bool is_shared() const { return false; }
  /// A write-ahead log that is kept is written over from its start, which needs no new space.
  enum class Log : bool { kept, emptied };
  /// It does as much as it can, and throws nothing.
  virtual void checkpoint(Log /*log*/) {}

  /// On a shared database, all that `work` writes is one transaction, which commits exactly once and only
  /// while `fence` is a lease. This waits for a database that is away, and may call `work` again.
  virtual void run_unit(Fence /*fence*/, const std::function<void()>& work) { work(); }
  /// Calls it once what has been written so far is committed.
  virtual void after_commit(const std::function<void()>& then) { then(); }

  // Any thread may call these.
  [[nodiscard]] virtual bool is_waiting() const { return false; }
  /// From now on a unit fails instead of waiting.
  virtual void stop_waiting() {}
  [[nodiscard]] virtual std::int64_t statements_sent() const { return 0; }

 private:
  friend class Transaction;
  virtual void begin() = 0;
  virtual void commit() = 0;
  virtual void roll_back() noexcept = 0;

  template <class Value>
  static SqlParameter parameter(const Value& value) {
    if constexpr (std::is_enum_v<Value> || std::is_integral_v<Value>) {
      return static_cast<std::int64_t>(value);
    } else if constexpr (std::is_floating_point_v<Value>) {
      return static_cast<double>(value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      return std::string_view(value);
    } else {
      return Bytes(value);
    }
  }

  Rows bind(Access access, const std::string& sql, const auto&... values) {
    return run(access, sql, std::initializer_list<SqlParameter>{parameter(values)...});
  }
};

/// It rolls back unless it is committed. Within `run_unit` on a shared database, that is the whole unit.
class Transaction {
 public:
  explicit Transaction(Database& database) : database_(database) { database_.begin(); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction() {
    if (!is_committed_) database_.roll_back();
  }

  void commit() {
    database_.commit();
    is_committed_ = true;
  }

 private:
  Database& database_;
  bool is_committed_ = false;
};

/// "(?, ?), (?, ?)", for an INSERT of several rows.
inline std::string placeholders(std::size_t rows, std::size_t columns) {
  std::string text;
  for (std::size_t place = 0; place < rows * columns; ++place)
    text += place == 0 ? "(?" : place % columns == 0 ? "), (?" : ", ?";
  return text + ")";
}

}  // namespace parlor
