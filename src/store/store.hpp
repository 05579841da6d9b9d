#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/game.hpp"
#include "store/evenings.hpp"
#include "store/leaderboards.hpp"
#include "store/moderation.hpp"
#include "store/profiles.hpp"
#include "store/ratings.hpp"
#include "store/rooms.hpp"
#include "store/saves.hpp"
#include "store/world_links.hpp"

namespace parlor {

/// The data folder. Use it from one thread at a time. Its parts throw if the disk fails.
class Store {
 public:
  static constexpr const char* database_name = "parlor.sqlite";
  static constexpr const char* files_name = "documents";

  /// Whether it may be opened beside a running host, for a command that only adds a document.
  enum class Sharing : bool { refused, allowed };

  /// Makes the folder if need be, claims it, and brings the database up to this version's schema.
  static Expected<std::unique_ptr<Store>> open(const std::filesystem::path& folder, const Games& games = {},
                                               Sharing sharing = Sharing::refused);
  /// Whether another program has it open.
  static bool is_claimed(const std::filesystem::path& folder);

  Store(const std::filesystem::path& folder, std::unique_ptr<SQLite::Database> claim,
        std::unique_ptr<DiskSpace> space, std::unique_ptr<SQLite::Database> database);
  ~Store();

  /// Random, and the same in a backup. Any thread may ask.
  [[nodiscard]] const std::string& id() const { return id_; }
  DiskSpace& space() { return *space_; }
  Documents& documents() { return documents_; }
  Profiles& profiles() { return profiles_; }
  Saves& saves() { return saves_; }
  Rooms& rooms() { return rooms_; }
  WorldLinks& world_links() { return world_links_; }
  Evenings& evenings() { return evenings_; }
  Ratings& ratings() { return ratings_; }
  Leaderboards& leaderboards() { return leaderboards_; }
  Moderation& moderation() { return moderation_; }

  /// Frees what space it can, so that a write which has failed may work when it is tried again.
  void recover_from_failed_write();

 private:
  std::unique_ptr<SQLite::Database> claim_;
  std::unique_ptr<DiskSpace> space_;
  std::unique_ptr<SQLite::Database> database_;
  std::string id_;
  Documents documents_;
  Profiles profiles_{*database_, documents_, *space_};
  Saves saves_{*database_, documents_};
  Rooms rooms_{*database_};
  WorldLinks world_links_{*database_};
  Evenings evenings_{*database_};
  Ratings ratings_{*database_};
  Leaderboards leaderboards_{*database_};
  Moderation moderation_{*database_};
};

}  // namespace parlor
