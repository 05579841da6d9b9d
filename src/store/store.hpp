#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "engine/game.hpp"
#include "store/directory.hpp"
#include "store/evenings.hpp"
#include "store/leaderboards.hpp"
#include "store/moderation.hpp"
#include "store/profiles.hpp"
#include "store/ratings.hpp"
#include "store/rooms.hpp"
#include "store/saves.hpp"
#include "store/world_links.hpp"

namespace parlor {

/// All that a host keeps: in a data folder, or in the PostgreSQL database that nodes share. Use it from one
/// thread at a time. Its parts throw if the disk or the database fails.
class Store {
 public:
  static constexpr const char* database_name = "parlor.sqlite";
  static constexpr const char* files_name = "documents";

  /// Whether it may be opened beside a running host, for a command that only adds a document.
  enum class Sharing : bool { refused, allowed };

  /// Makes the folder if need be, claims it, and brings the database up to this version's schema.
  static Expected<std::unique_ptr<Store>> open(const std::filesystem::path& folder, const Games& games = {},
                                               Sharing sharing = Sharing::refused);
  /// For a new node. It brings the schema up to date, and claims a place in `folder` for temporary files.
  static Expected<std::unique_ptr<Store>> connect(const std::string& url,
                                                  const std::filesystem::path& folder);
  /// Whether another program has it open.
  static bool is_claimed(const std::filesystem::path& folder);

  struct Backend {
    std::unique_ptr<Database> claim;  ///< On the folder.
    std::unique_ptr<DiskSpace> space;
    std::unique_ptr<Database> database;
    std::unique_ptr<FileStore> files;
    NodeId node{};
  };
  explicit Store(Backend backend);

  /// Random, and the same in a backup. Any thread may ask.
  [[nodiscard]] const std::string& id() const { return id_; }
  /// Any thread may ask. It is zero unless the database is shared.
  [[nodiscard]] NodeId node() const { return backend_.node; }
  [[nodiscard]] bool is_shared() const { return backend_.database->is_shared(); }
  [[nodiscard]] DiskSpace& space() const { return *backend_.space; }
  [[nodiscard]] Database& database() const { return *backend_.database; }
  [[nodiscard]] FileStore& files() const { return *backend_.files; }
  /// Only if the database is shared.
  Directory& directory() { return directory_; }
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
  Backend backend_;
  std::string id_;
  Directory directory_{database(), backend_.node};
  Documents documents_{database(), space(), files()};
  Profiles profiles_{database(), documents_, space()};
  Saves saves_{database(), documents_};
  Rooms rooms_{database()};
  WorldLinks world_links_{database()};
  Evenings evenings_{database()};
  Ratings ratings_{database()};
  Leaderboards leaderboards_{database()};
  Moderation moderation_{database()};
};

}  // namespace parlor
