// Which node runs which room. A room's lease also holds its world and its save slot, so unique indexes are
// what give each of those one writer. A lease lasts as long as its node does (see membership.hpp). Asking for
// anything that a lost node's room holds revokes that room's whole lease.

#pragma once

#include <chrono>
#include <expected>
#include <functional>
#include <set>

#include "store/membership.hpp"
#include "store/saves.hpp"

namespace parlor {

struct Lease {
  NodeId node{};
  Fence fence{};
  std::string join_code;
  bool is_lost = false;  ///< Its node is.
};

/// The rooms that have any of these.
struct RoomFilter {
  Buffer code_hash;
  std::string world;  ///< A document's id.
  std::optional<SlotKey> slot;
  std::optional<ProfileId> profile;  ///< It made the room, or owns its world or its slot.
};

class Directory {
 public:
  Directory(Database& database, NodeId self) : database_(database), self_(self) {}

  /// These two revoke nothing.
  std::optional<Lease> locate(Bytes code_hash);
  std::optional<Lease> with_join_code(const std::string& digits);
  /// Revokes those that lost nodes have, and returns the rest.
  std::vector<Lease> holders(const RoomFilter& wanted);

  /// A lease on `wanted`'s code, world and slot, or else the one that has any of them. `join_code` is given
  /// the number of the attempt.
  std::expected<Lease, Lease> acquire(const RoomFilter& wanted, ProfileId maker,
                                      const std::function<std::string(int)>& join_code);
  /// Each of these two gives the room that in place of what it had, or else returns the lease that has it.
  std::optional<Lease> set_world(Fence room, const std::string& world);
  std::optional<Lease> set_slot(Fence room, const std::optional<SlotKey>& slot);
  void release(Fence room);
  /// This node's.
  std::set<Fence> leases();

  /// As JSON. Empty for a room that is not listed.
  void set_listing(Fence room, const std::string& listing);
  std::vector<std::string> listings_elsewhere();
  /// The ids of the worlds that other nodes have open.
  std::vector<std::string> worlds_elsewhere();

  /// The node that gathers a queue of quick play. It stays the same while requests come within `wait` of each
  /// other and it is among `suitable`, whose first is chosen otherwise.
  NodeId node_for_queue(Bytes queue, std::span<const NodeId> suitable, std::chrono::seconds wait);

  /// The files of the recordings that no room is writing any more.
  std::vector<std::string> abandoned_recordings();
  /// Deletes what nodes that are long gone have left.
  void remove_expired();

 private:
  std::vector<Lease> leases_where(const std::string& condition, const auto&... values);
  std::optional<Lease> other_holder(Fence room, const RoomFilter& wanted);

  Database& database_;
  NodeId self_;
};

}  // namespace parlor
