// What a room and its parts are given by the host.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "host/async_store.hpp"
#include "host/ice_servers.hpp"
#include "host/limits.hpp"
#include "host/messages.hpp"
#include "host/meters.hpp"

namespace parlor {

/// What the rooms on one loop share.
struct RoomContext {
  Loop& loop;
  AsyncStore store;
  const Limits& limits;
  const IceServers& ice_servers;
  Meters& meters;
};

/// What a room plays. Its people, chat, voice and access do not depend on it.
struct GameSelection {
  const Game* game = nullptr;
  Options options;
  std::optional<Document> world_file;  ///< See `WorldFileFormat`.
  std::shared_ptr<const Buffer> document;  ///< See `MatchSetup`.
  std::string document_id;  ///< Of the world file, or else of the document.
  std::string map_name;  ///< The document's name, unless it is a save.
  bool resumes = false;  ///< The room was made to continue its maker's save.

  [[nodiscard]] Seating seating() const { return game->seating(options); }
  [[nodiscard]] MatchLabel label(const MatchSetup& setup) const {
    MatchLabel label = game->label(setup);
    for (auto& [key, value] : label) {
      if (key == "map" && value.empty()) value = map_name;
    }
    return label;
  }
};

struct MemberInfo {
  MemberId id{};
  Profile profile;
  bool connected = false;
  bool leads = false;
};

/// A copy of a room's state, for the host's directory, which runs on another loop.
struct RoomInfo {
  RoomSummary summary;
  std::vector<MemberInfo> members;
};

enum class Takeover : bool { no, yes };

/// A room's identity in the host, and its calls to the host.
struct HostLink {
  /// It is given the code of the room that holds the slot, or nothing if this room now does.
  using OnClaimed = std::function<void(const std::optional<std::string>& holder)>;

  int number = 0;
  std::string code;
  std::shared_ptr<TickTimes> ticks;
  std::function<void(RoomInfo)> on_change;
  /// A room holds at most one save slot, and a slot is held by at most one room.
  std::function<void(const SlotKey&, Takeover, OnClaimed)> claim_slot;
  Loop::Callback release_slot;
  /// The room has been closed, but cannot save, and stays to retry.
  Loop::Callback on_stuck;
  /// Called from the room's timer once it is empty and has expired. It may destroy the room.
  std::function<void(bool all_saved)> on_finished;
};

}  // namespace parlor
