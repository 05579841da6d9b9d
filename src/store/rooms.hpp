#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/bytes.hpp"
#include "engine/options.hpp"
#include "store/documents.hpp"

namespace parlor {

/// Those who may not come back to a room, with the names that they had in it.
using RemovedProfiles = std::map<ProfileId, std::string>;

/// What is needed to reopen a room after the host has restarted.
struct StoredRoom {
  ProfileId maker{};
  std::string game;
  OptionValues options;
  std::string document;  ///< The id of its world or map, if it has one.
  std::optional<std::string> slot;  ///< The save slot of the maker's game in progress.
  bool listed = false;
  Buffer password_hash;  ///< Empty for none.
  RemovedProfiles removed;
  std::string party;  ///< See `write_party`.
  std::string pack;  ///< The id of its pack, if it has one.
  bool in_match = false;  ///< One that has no save, and so is lost if the host dies.
  /// Only its maker may open it again: it closed over a day ago, or its world has had another room since.
  bool makers_only = false;

  friend bool operator==(const StoredRoom&, const StoredRoom&) = default;
};

/// The rooms that are open, or were when the host last stopped. A room is found by the hash of its code, so a
/// copy of the database lets nobody in.
class Rooms {
 public:
  explicit Rooms(Database& database) : database_(database) {}

  void put(Bytes code_hash, const StoredRoom& room);
  /// Closes a world's older rooms to guests, so that old links cannot bypass its latest room's password or
  /// bans.
  void restrict_older_rooms(Bytes code_hash, const std::string& document);
  std::optional<StoredRoom> find(Bytes code_hash);
  void remove(Bytes code_hash);
  /// Removes those that have been closed for a week.
  void remove_expired();

 private:
  Database& database_;
};

}  // namespace parlor
