#include "store/directory.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/mapped.hpp"

namespace parlor {

std::vector<Lease> Directory::leases_where(const std::string& condition, const auto&... values) {
  std::vector<Lease> found;
  for (const Row& row : database_.select(
           "SELECT node, fence, join_code, is_lost FROM room_leases JOIN nodes ON id = node WHERE " +
               condition,
           values...))
    found.push_back({NodeId{row.number(0)}, Fence{row.number(1)}, row.text(2), row.flag(3)});
  return found;
}

std::optional<Lease> Directory::locate(Bytes code_hash) {
  const auto found = leases_where("code_hash = ?", code_hash);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::optional<Lease> Directory::with_join_code(const std::string& digits) {
  const auto found = leases_where("join_code = ?", digits);
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

std::vector<Lease> Directory::holders(const RoomFilter& wanted) {
  const SlotKey slot = wanted.slot.value_or(SlotKey{});
  auto found = leases_where("code_hash = ? OR world = ? OR (slot_owner = ? AND slot_game = ? AND slot = ?)",
                            wanted.code_hash, wanted.world, slot.owner, slot.game, slot.slot);
  if (wanted.profile) {
    std::ranges::move(
        leases_where("maker = ?1 OR slot_owner = ?1 OR world IN (SELECT id FROM documents WHERE owner = ?1)",
                     *wanted.profile),
        std::back_inserter(found));
  }
  // The lock keeps the node from coming back until this has committed, so that it then sees what it has lost.
  std::erase_if(found, [this](const Lease& lease) {
    if (!lease.is_lost ||
        database_.modify("SELECT 1 FROM nodes WHERE id = ? AND is_lost = 1 FOR SHARE", lease.node).empty())
      return false;
    release(lease.fence);
    return true;
  });
  return found;
}

/// If two nodes race, an index refuses the second, whose unit of work is then run again.
std::expected<Lease, Lease> Directory::acquire(const RoomFilter& wanted, ProfileId maker,
                                               const std::function<std::string(int)>& join_code) {
  if (auto holder = other_holder(no_fence, wanted)) return std::unexpected(std::move(*holder));
  for (int attempt = 0;; ++attempt) {
    const std::string digits = join_code(attempt);
    const SlotKey slot = wanted.slot.value_or(SlotKey{});
    const Rows added = database_.modify(
        "INSERT INTO room_leases (node, code_hash, join_code, maker, world, slot_owner, slot_game, slot) "
        "VALUES (?, ?, ?, ?, nullif(?, ''), nullif(?, 0), ?, ?) ON CONFLICT (join_code) DO NOTHING RETURNING "
        "fence",
        self_, wanted.code_hash, digits, maker, wanted.world, slot.owner, slot.game, slot.slot);
    if (!added.empty()) return Lease{self_, Fence{added[0].number(0)}, digits};
  }
}

std::optional<Lease> Directory::other_holder(Fence room, const RoomFilter& wanted) {
  // A room that has been taken over must not ask its successor to make way.
  if (room != no_fence &&
      database_.modify("SELECT 1 FROM room_leases WHERE fence = ? FOR KEY SHARE", room).empty())
    throw LeaseLost();
  for (Lease& lease : holders(wanted)) {
    if (lease.fence != room) return std::move(lease);
  }
  return std::nullopt;
}

std::optional<Lease> Directory::set_world(Fence room, const std::string& world) {
  auto holder = world.empty() ? std::nullopt : other_holder(room, {.world = world});
  if (!holder) database_.execute("UPDATE room_leases SET world = nullif(?, '') WHERE fence = ?", world, room);
  return holder;
}

std::optional<Lease> Directory::set_slot(Fence room, const std::optional<SlotKey>& slot) {
  auto holder = slot ? other_holder(room, {.slot = slot}) : std::nullopt;
  const SlotKey held = slot && !holder ? *slot : SlotKey{};
  database_.execute(
      "UPDATE room_leases SET slot_owner = nullif(?, 0), slot_game = ?, slot = ? WHERE fence = ?", held.owner,
      held.game, held.slot, room);
  return holder;
}

void Directory::release(Fence room) { database_.execute("DELETE FROM room_leases WHERE fence = ?", room); }

std::set<Fence> Directory::leases() {
  std::set<Fence> fences;
  for (const Lease& lease : leases_where("node = ?", self_)) fences.insert(lease.fence);
  return fences;
}

void Directory::set_listing(Fence room, const std::string& listing) {
  database_.execute("UPDATE room_leases SET listing = nullif(?, '') WHERE fence = ?", listing, room);
}

std::vector<std::string> Directory::listings_elsewhere() {
  return database_
      .select(
          "SELECT listing FROM room_leases JOIN nodes ON id = node "
          "WHERE listing IS NOT NULL AND is_lost = 0 AND node != ? ORDER BY fence",
          self_)
      .first_column();
}

std::vector<std::string> Directory::worlds_elsewhere() {
  return database_
      .select(
          "SELECT world FROM room_leases JOIN nodes ON id = node WHERE world IS NOT NULL AND is_lost = 0 AND "
          "node != ?",
          self_)
      .first_column();
}

NodeId Directory::node_for_queue(Bytes queue, std::span<const NodeId> suitable, std::chrono::seconds wait) {
  const auto numbers = mapped(suitable, [](NodeId node) { return std::to_underlying(node); });
  const Rows chosen = database_.modify(fmt::format(R"(
    INSERT INTO quick_queues AS old VALUES (?, ?, unixepoch() + ?) ON CONFLICT (queue) DO UPDATE SET
      node = CASE WHEN old.ends_at >= unixepoch() AND old.node IN ({}) THEN old.node ELSE excluded.node END,
      ends_at = excluded.ends_at
    RETURNING node)",
                                                   fmt::join(numbers, ", ")),
                                       queue, suitable.front(), wait.count());
  return NodeId{chosen.at(0).number(0)};
}

std::vector<std::string> Directory::abandoned_recordings() {
  return database_
      .select(
          "SELECT DISTINCT file FROM documents WHERE recording = 1 AND fence NOT IN (SELECT fence FROM "
          "room_leases)")
      .first_column();
}

void Directory::remove_expired() {
  for (const char* sql :
       {"DELETE FROM nodes WHERE is_lost = 1 AND renewed_at < now() - interval '1 hour'",
        "DELETE FROM quick_queues WHERE ends_at < unixepoch()",
        "DELETE FROM commits WHERE noted_at < unixepoch() - 30 * 86400",
        // Two nodes that each delete one of a replay's last two shares both leave its file.
        "DELETE FROM files WHERE NOT EXISTS (SELECT 1 FROM documents WHERE file = files.name)"})
    database_.execute(sql);
}

}  // namespace parlor
