#pragma once

#include <chrono>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "store/profiles.hpp"

namespace parlor {

/// A player's complaint about another, or the host's own flag on their aim.
struct PlayerReport {
  struct Line {
    Profile speaker;
    std::string text;
  };

  Profile accused;
  std::string address;  ///< The accused's. Empty if it is not known.
  std::optional<ProfileId> reporter;  ///< Nothing for a flag.
  std::string game;
  std::string reason;
  std::string note;
  std::string figures = "[]";  ///< JSON.
  std::string replay;  ///< The id of anybody's copy, which may still be recording.
  std::vector<Line> chat;
};

/// A mute or a ban of a profile, an address or both.
struct Sanction {
  bool is_ban = false;
  std::optional<ProfileId> profile;
  std::string address;
  std::int64_t ends_at = 0;  ///< In Unix seconds.
};

/// What is in force against one visitor. Each is in Unix seconds, and zero for none.
struct Restrictions {
  std::int64_t banned_until = 0;
  std::int64_t muted_until = 0;
};

/// The owner's queue of reports, and their sanctions.
class Moderation {
 public:
  /// A report holds its replay on disk, so the queue is bounded. Flags are counted apart.
  static constexpr int max_reports = 200;
  static constexpr int max_reports_by_one = 10;
  static constexpr std::chrono::days report_lifetime{30};

  explicit Moderation(Database& database) : database_(database) {}

  /// It replaces the same reporter's last one about that player for that reason. False if the queue is full,
  /// for them or for everybody.
  bool add(const PlayerReport& report);
  /// Oldest first, as docs/protocol.md describes them.
  nlohmann::json reports();
  bool remove_report(std::int64_t id);

  /// Returns its id, or nothing if there is no such profile.
  std::optional<std::int64_t> add(const Sanction& sanction);
  /// Those in force, newest first, as docs/protocol.md describes them.
  nlohmann::json sanctions();
  bool remove_sanction(std::int64_t id);
  /// The owner's profile has none. A visitor without a profile is `ProfileId{}`.
  Restrictions restrictions(ProfileId profile, const std::string& address);

  void remove_expired();

 private:
  Database& database_;
};

}  // namespace parlor
