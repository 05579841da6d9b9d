// What a room and its parts are given by the host.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "host/async_store.hpp"
#include "host/game_selection.hpp"
#include "host/ice_servers.hpp"
#include "host/limits.hpp"
#include "host/messages.hpp"
#include "host/meters.hpp"
#include "host/policy.hpp"

namespace parlor {

struct RoomContext {
  Strand& loop;
  AsyncStore store;
  const Games& games;
  const Limits& limits;
  const IceServers& ice_servers;
  const Policy& policy;
  Meters& meters;
};

struct MemberInfo {
  MemberId id{};
  Profile profile;
  bool connected = false;
  bool leads = false;
  std::string address;
  int team = 0;
  bool sits_out = false;
  bool is_stranger = false;  ///< They came by the list of rooms.
};

/// A copy of a room's state, for the host's directory, which runs on another loop.
struct RoomInfo {
  RoomSummary summary;
  std::vector<MemberInfo> members;
};

enum class Takeover : bool { no, yes };

/// Is told, once, that something was done or why it was refused.
using Answer = std::function<void(const Expected<void>&)>;

/// A room's identity in the host, and its calls to the host.
struct HostLink {
  /// It is given the code of the room that holds the slot, nothing if this room now does, or a refusal.
  using OnClaimed = std::function<void(const Expected<std::optional<std::string>>& holder)>;

  int number = 0;
  std::string code;
  std::string join_code;
  std::shared_ptr<TickTimes> ticks;
  TickLoad* load = nullptr;  ///< Of its real-time thread.
  std::function<void(RoomInfo)> on_change;
  /// A room holds at most one save slot, and a slot is held by at most one room.
  std::function<void(const SlotKey&, Takeover, OnClaimed)> claim_slot;
  Loop::Callback release_slot;
  /// Gives up the room's world for the selection's, and moves the room to a thread that suits the game.
  std::function<void(const GameSelection&, Answer)> switch_game;
  /// The room has been closed, but cannot save, and stays to retry.
  Loop::Callback on_stuck;
  /// Called from the room's timer once it is empty and has expired. It may destroy the room.
  std::function<void(bool all_saved)> on_finished;
};

}  // namespace parlor
