#pragma once

#include <map>
#include <memory>
#include <string>

#include "host/records.hpp"
#include "host/room.hpp"

namespace parlor {

/// The games on offer, and the rooms that are open.
class Host {
 public:
  using Rooms = std::map<std::string, std::shared_ptr<Room>, std::less<>>;

  /// `build` names the page that this host serves. A page from any other is told to reload.
  Host(Loop& loop, Store& store, const Games& games, std::string build)
      : loop_(loop), records_(loop, store), games_(games), build_(std::move(build)) {}

  /// The room's code, or nothing if the host has as many rooms as it allows.
  std::optional<std::string> open_room(RoomSetup setup);
  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<Room> find_room(std::string_view code) const;
  /// The code of the room that takes place in a document.
  [[nodiscard]] std::optional<std::string> room_in(std::string_view document) const;
  void close_room(std::string_view code, Dismissal why);
  void close_rooms(Dismissal why);

  [[nodiscard]] const Rooms& rooms() const { return rooms_; }
  [[nodiscard]] const Games& games() const { return games_; }
  [[nodiscard]] const std::string& build() const { return build_; }
  Loop& loop() { return loop_; }
  Records& records() { return records_; }

 private:
  Loop& loop_;
  Records records_;
  const Games& games_;
  std::string build_;
  Rooms rooms_;
};

}  // namespace parlor
