#include "store/rooms.hpp"

#include <nlohmann/json.hpp>

#include "store/statement.hpp"

namespace parlor {

namespace {

constexpr int seconds_guests_may_return = 24 * 3600;
constexpr int seconds_a_room_is_kept = 7 * seconds_guests_may_return;

}  // namespace

void Rooms::put(Bytes code_hash, const StoredRoom& room) {
  nlohmann::json settings{{"game", room.game},
                          {"options", room.options},
                          {"document", room.document},
                          {"listed", room.listed},
                          {"password", room.password_hash},
                          {"removed", room.removed},
                          {"party", room.party},
                          {"pack", room.pack}};
  if (room.slot) settings["slot"] = *room.slot;
  execute(database_,
          "REPLACE INTO rooms (code_hash, maker, settings) SELECT ?, id, ? FROM profiles WHERE id = ?",
          code_hash, settings.dump(), room.maker);
}

void Rooms::restrict_older_rooms(Bytes code_hash, const std::string& document) {
  execute(database_,
          "UPDATE rooms SET superseded = 1 WHERE code_hash != ? AND json_extract(settings, '$.document') = ?",
          code_hash, document);
}

std::optional<StoredRoom> Rooms::find(Bytes code_hash) {
  auto row = prepare(database_,
                     "SELECT maker, settings, superseded OR saved_at < unixepoch() - ? FROM rooms "
                     "WHERE code_hash = ? AND saved_at > unixepoch() - ?",
                     seconds_guests_may_return, code_hash, seconds_a_room_is_kept);
  if (!row.executeStep()) return std::nullopt;
  const auto settings = nlohmann::json::parse(row.getColumn(1).getString());
  return StoredRoom{
      ProfileId{row.getColumn(0).getInt64()},
      settings.at("game"),
      settings.at("options"),
      settings.at("document"),
      settings.contains("slot") ? std::optional(settings["slot"].get<std::string>()) : std::nullopt,
      settings.at("listed"),
      settings.at("password"),
      settings.at("removed"),
      settings.at("party"),
      settings.value("pack", ""),
      row.getColumn(2).getInt() != 0};
}

void Rooms::remove(Bytes code_hash) {
  execute(database_, "DELETE FROM rooms WHERE code_hash = ?", code_hash);
}

void Rooms::remove_expired() {
  execute(database_, "DELETE FROM rooms WHERE saved_at <= unixepoch() - ?", seconds_a_room_is_kept);
}

}  // namespace parlor
