#pragma once

#include <map>
#include <memory>
#include <string>

#include "host/room.hpp"

namespace parlor {

/// A room, and the strand that it shares with its players' sockets. Only that strand touches the room, so a
/// tick takes no lock.
struct RoomHandle {
  std::unique_ptr<Strand> strand;
  RoomContext context;
  std::string build;  ///< Of the page that the host serves. A page from any other is told to reload.
  std::unique_ptr<Room> room;  ///< Null once it has closed.
  /// By the hash of their token, so that a node's members can connect again while its database is away.
  std::map<SecretHash, ProfileId> profiles;
};

}  // namespace parlor
