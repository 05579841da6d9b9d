// Units of work on PostgreSQL: fencing, and committing exactly once.
//
// A unit's transaction begins at its first write, by locking its room's lease. Taking a lease over deletes
// that row, so a write either commits before the takeover or fails after it.
//
// If the connection is lost, the unit waits for a new one and is run again. But a connection that is lost
// during COMMIT does not tell whether it committed. So each transaction also writes its number to this
// session's row of `commits`, which is read back before anything is repeated.

#include "store/postgres.hpp"

#include <fmt/format.h>

#include <atomic>
#include <random>
#include <thread>
#include <utility>

#include "store/errors.hpp"
#include "store/postgres/connection.hpp"

namespace parlor {

namespace {

constexpr std::chrono::milliseconds reconnect_interval{250};
/// A statement that has taken this long counts as waiting for the database.
constexpr std::chrono::seconds late_answer{3};
constexpr int max_conflicts = 5;

class Postgres final : public Database {
 public:
  Postgres(std::string url, std::string name) : url_(std::move(url)), name_(std::move(name)) {
    std::random_device random;
    session_ = std::uniform_int_distribution<std::int64_t>()(random);
    connection();
  }

  Rows run(Access access, const std::string& sql, std::span<const SqlParameter> parameters) override {
    if (unit_ && access == Access::write) begin();
    return send([&](PostgresConnection& open) { return open.run(sql, parameters); });
  }

  void run_script(const std::string& sql) override { send_script(sql); }
  [[nodiscard]] bool is_shared() const override { return true; }

  void run_unit(Fence fence, const std::function<void()>& work) override {
    in_doubt_.reset();
    for (int conflicts = 0, outages = 0;;) {
      try {
        std::optional<Unit> done = settle_doubt();
        if (!done) done = run_once(fence, work);
        is_waiting_ = false;
        for (const auto& then : done->after_commit) then();
        return;
      } catch (const PostgresFailure& failure) {
        if (failure.kind == PostgresFailure::Kind::conflict && ++conflicts < max_conflicts) continue;
        // A connection that only went stale is made again at once.
        is_waiting_ = failure.kind == PostgresFailure::Kind::away && !stops_waiting_ && outages > 0;
        if (failure.kind != PostgresFailure::Kind::away || stops_waiting_) throw;
      } catch (...) {
        is_waiting_ = false;
        throw;
      }
      if (outages++ > 0) std::this_thread::sleep_for(reconnect_interval);
    }
  }

  void after_commit(const std::function<void()>& then) override {
    unit_&& in_transaction_ ? unit_->after_commit.push_back(then) : then();
  }

  [[nodiscard]] bool is_waiting() const override { return is_waiting_ || is_late_; }
  void stop_waiting() override { stops_waiting_ = true; }
  [[nodiscard]] std::int64_t statements_sent() const override { return statements_; }

 private:
  struct Unit {
    Fence fence{};
    std::vector<std::function<void()>> after_commit;
  };

  Unit run_once(Fence fence, const std::function<void()>& work) {
    unit_ = {fence};
    try {
      work();
      if (failure_) std::rethrow_exception(failure_);
    } catch (...) {
      unit_.reset();
      roll_back();
      throw;
    }
    Unit unit = *std::exchange(unit_, std::nullopt);
    if (!std::exchange(in_transaction_, false)) return unit;
    in_doubt_ = unit;
    send_script("COMMIT");
    in_doubt_.reset();
    return unit;
  }

  /// The unit whose COMMIT got no answer, if it did commit. The lock waits until its transaction has ended.
  std::optional<Unit> settle_doubt() {
    if (!in_doubt_) return std::nullopt;
    const Rows noted = modify(
        "INSERT INTO commits VALUES (?, 0) ON CONFLICT (session) DO UPDATE SET noted_at = unixepoch() "
        "RETURNING number",
        session_);
    auto unit = std::exchange(in_doubt_, std::nullopt);
    return noted.at(0).number(0) == transactions_ ? unit : std::nullopt;
  }

  void begin() override {
    if (in_transaction_) return;
    if (!unit_) run_script("BEGIN");
    in_transaction_ = true;
    if (!unit_) return;
    const Rows held = send_script(fmt::format(R"(BEGIN;
      WITH noted AS (INSERT INTO commits VALUES ({0}, {1})
                     ON CONFLICT (session) DO UPDATE SET number = {1}, noted_at = unixepoch())
      SELECT (SELECT fence FROM room_leases WHERE fence = {2} FOR KEY SHARE),
             set_config('parlor.fence', '{2}', true))",
                                              session_, ++transactions_, std::to_underlying(unit_->fence)));
    if (unit_->fence == no_fence || !held.at(0).is_null(0)) return;
    failure_ = std::make_exception_ptr(LeaseLost());
    std::rethrow_exception(failure_);
  }

  void commit() override {
    if (failure_) std::rethrow_exception(failure_);
    if (!unit_ && std::exchange(in_transaction_, false)) run_script("COMMIT");
  }

  void roll_back() noexcept override {
    // The unit's own roll-back follows.
    if (unit_ && failure_) return;
    failure_ = nullptr;
    if (unit_) unit_->after_commit.clear();
    if (!std::exchange(in_transaction_, false) || !connection_) return;
    try {
      sent_at_ = std::chrono::steady_clock::now();
      connection_->run_script("ROLLBACK");
    } catch (const std::exception&) {
      connection_.reset();
    }
    is_late_ = false;
  }

  /// After a partition the server may still have the last session, and its locks.
  PostgresConnection& connection() {
    if (connection_) return *connection_;
    PostgresConnection fresh(url_, name_, [this] {
      is_late_ = std::chrono::steady_clock::now() - sent_at_ > late_answer;
      return !is_late_ || !stops_waiting_;
    });
    fresh.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
        "WHERE pid = ? AND pid != pg_backend_pid() AND application_name = ?",
        std::initializer_list<SqlParameter>{std::int64_t{server_process_}, name_});
    server_process_ = fresh.server_process();
    return connection_.emplace(std::move(fresh));
  }

  /// Once a statement has failed, so does all the rest of its unit or its transaction.
  Rows send(const std::function<Rows(PostgresConnection&)>& statement) {
    if (failure_) std::rethrow_exception(failure_);
    sent_at_ = std::chrono::steady_clock::now();
    try {
      // Each try to connect may take seconds, and a stopping host has many units left to fail.
      if (stops_waiting_ && !connection_) throw PostgresFailure(PostgresFailure::Kind::away, "it is away");
      PostgresConnection& open = connection();
      ++statements_;
      Rows rows = statement(open);
      is_late_ = false;
      return rows;
    } catch (const PostgresFailure& failure) {
      is_late_ = false;
      if (failure.kind == PostgresFailure::Kind::away) connection_.reset();
      if (unit_ || in_transaction_) failure_ = std::current_exception();
      throw;
    }
  }

  Rows send_script(const std::string& sql) {
    return send([&](PostgresConnection& open) { return open.run_script(sql); });
  }

  std::string url_;
  std::string name_;
  std::int64_t session_ = 0;
  std::int64_t transactions_ = 0;
  std::optional<PostgresConnection> connection_;
  int server_process_ = 0;
  bool in_transaction_ = false;
  std::exception_ptr failure_;
  std::optional<Unit> unit_;
  std::optional<Unit> in_doubt_;
  std::atomic<bool> is_waiting_ = false;
  std::chrono::steady_clock::time_point sent_at_ = std::chrono::steady_clock::now();
  std::atomic<bool> is_late_ = false;
  std::atomic<bool> stops_waiting_ = false;
  std::atomic<std::int64_t> statements_ = 0;
};

}  // namespace

/// libpq's own messages quote the URL. And it would take what follows a stray "@" or "/" in a password for
/// the host or the port, and quote that.
Expected<void> check_database_url(const std::string& url) {
  if (!url.starts_with("postgresql://") && !url.starts_with("postgres://"))
    return std::unexpected(errors::bad_database_url());
  const std::string_view rest = std::string_view(url).substr(url.find("//") + 2);
  if (rest.contains('@') && rest.rfind('@') != rest.find_first_of("@/?"))
    return std::unexpected(errors::bad_database_url());
  PQconninfoOption* options = PQconninfoParse(url.c_str(), nullptr);
  if (options == nullptr) return std::unexpected(errors::bad_database_url());
  PQconninfoFree(options);
  return {};
}

Expected<std::unique_ptr<Database>> connect_to_postgres(const std::string& url, const std::string& name) {
  if (const auto valid = check_database_url(url); !valid) return std::unexpected(valid.error());
  try {
    return std::make_unique<Postgres>(url, name);
  } catch (const PostgresFailure& failure) {
    return std::unexpected(errors::database_unusable(failure.what()));
  }
}

}  // namespace parlor
