#include "store/rooms.hpp"

#include <nlohmann/json.hpp>

namespace parlor {

namespace {

constexpr int seconds_guests_may_return = 24 * 3600;
constexpr int seconds_a_room_is_kept = 7 * seconds_guests_may_return;

}  // namespace

void Rooms::put(Bytes code_hash, const StoredRoom& room) {
  nlohmann::json settings{{"game", room.game},       {"options", room.options},
                          {"listed", room.listed},   {"password", room.password_hash},
                          {"removed", room.removed}, {"party", room.party},
                          {"pack", room.pack},       {"in_match", room.in_match}};
  if (room.slot) settings["slot"] = *room.slot;
  database_.execute(R"(
    INSERT INTO rooms (code_hash, maker, document, settings) SELECT ?, id, ?, ? FROM profiles WHERE id = ?
    ON CONFLICT (code_hash) DO UPDATE SET maker = excluded.maker, document = excluded.document,
      settings = excluded.settings, superseded = 0, saved_at = unixepoch())",
                    code_hash, room.document, settings.dump(), room.maker);
}

void Rooms::restrict_older_rooms(Bytes code_hash, const std::string& document) {
  database_.execute("UPDATE rooms SET superseded = 1 WHERE code_hash != ? AND document = ?", code_hash,
                    document);
}

std::optional<StoredRoom> Rooms::find(Bytes code_hash) {
  const Rows found = database_.select(
      "SELECT maker, settings, superseded = 1 OR saved_at < unixepoch() - ?, document FROM rooms "
      "WHERE code_hash = ? AND saved_at > unixepoch() - ?",
      seconds_guests_may_return, code_hash, seconds_a_room_is_kept);
  if (found.empty()) return std::nullopt;
  const Row& row = found[0];
  const auto settings = nlohmann::json::parse(row.text(1));
  return StoredRoom{
      ProfileId{row.number(0)},
      settings.at("game"),
      settings.at("options"),
      row.text(3),
      settings.contains("slot") ? std::optional(settings["slot"].get<std::string>()) : std::nullopt,
      settings.at("listed"),
      settings.at("password"),
      settings.at("removed"),
      settings.at("party"),
      settings.at("pack"),
      settings.at("in_match"),
      row.flag(2)};
}

void Rooms::remove(Bytes code_hash) { database_.execute("DELETE FROM rooms WHERE code_hash = ?", code_hash); }

void Rooms::remove_expired() {
  database_.execute("DELETE FROM rooms WHERE saved_at <= unixepoch() - ?", seconds_a_room_is_kept);
}

}  // namespace parlor
