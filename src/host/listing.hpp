#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "host/room_handle.hpp"

namespace parlor {

/// What the host knows of a room, which runs on another loop.
struct Listing {
  RoomInfo info;  ///< As the room last reported it.
  const Game* game = nullptr;  ///< The host's own, without the room's pack.
  std::string pack;  ///< See `ChosenPack::id`.
  int number = 0;  ///< Identifies it in the log, since its code is a secret.
  ProfileId maker{};
  std::optional<Document> world_file;
  std::optional<SlotKey> slot;  ///< No other room holds it.
  std::shared_ptr<TickTimes> ticks;
  std::string join_code;
  Fence fence{};  ///< Of its lease, on a node.
  std::string published;  ///< What other nodes list of it.
  std::shared_ptr<RoomHandle> handle;
  LoopThread* home = nullptr;  ///< The real-time thread that waits for its sockets and timers.
  LoopThread* thread = nullptr;  ///< That one, or a background thread while its game has slow steps.
  int slot_requests = 0;  ///< Counts claims and releases, to detect that a delayed claim is stale.
  bool closing = false;

  [[nodiscard]] bool is_listed() const { return info.summary.listed && !info.members.empty(); }
  [[nodiscard]] bool has_people() const;
  /// By its world, its slot or its profile.
  [[nodiscard]] bool matches(const RoomFilter& filter) const;
};

/// As docs/protocol.md describes a room.
nlohmann::json describe(std::string_view code, const Listing& room);

}  // namespace parlor
