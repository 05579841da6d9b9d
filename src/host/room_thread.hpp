#pragma once

#include <map>
#include <memory>
#include <string>

#include "host/room.hpp"

namespace parlor {

/// The rooms that run on one event loop, with their players' sockets. Only that loop touches them, so a tick
/// takes no lock.
struct RoomThread {
  RoomContext context;
  std::string build;  ///< Of the page that the host serves. A page from any other is told to reload.
  std::map<std::string, std::shared_ptr<Room>, std::less<>> rooms;

  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<Room> find_room(std::string_view code) const {
    const auto found = rooms.find(code);
    return found == rooms.end() ? nullptr : found->second;
  }
};

}  // namespace parlor
