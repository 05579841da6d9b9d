// How the host gives each room, world and save slot one holder. On one machine its own listings decide. A
// node checks those first, and then the directory in the database.
//
// The disk thread works in order, and answers in order. So if the directory names this node as a holder that
// the listings did not have, they have it by now, or it has been let go: either way the request starts again.

#include <nlohmann/json.hpp>
#include <utility>

#include "host/errors.hpp"
#include "host/host.hpp"
#include "host/log.hpp"

namespace parlor {

void Host::find_or_open_room(const RoomSetup& setup, const OnOpened& then, const OnElsewhere& elsewhere) {
  const auto& world = setup.selection.world_file;
  const auto holder = world ? room_in(world->id) : setup.slot ? room_with(*setup.slot) : std::nullopt;
  if (!holder || (stopping_ && !cluster_))
    return cluster_ ? lease_and_open_room(setup, then, elsewhere) : then(open_room(setup));
  const auto on_asked = [=, this](const Expected<void>& stays) {
    if (stays && rooms_.contains(*holder)) return then(*holder);
    close_room(*holder, Dismissal::idle,
               [=, this](bool /*all_gone*/) { find_or_open_room(setup, then, elsewhere); });
  };
  const Listing& held = rooms_.at(*holder);
  // A world's room that is left over gives way to one with another pack. One that has people in it stays.
  const bool has_other_pack = world && held.pack != setup.selection.pack.id();
  if (has_other_pack && held.has_people() && setup.selection.pack.game)
    return then(std::unexpected(NoRoom::world_in_use));
  if (held.closing || (has_other_pack && !held.has_people() && !held.info.summary.saves.cannot_save))
    return on_asked(std::unexpected(refusals::no_room()));
  const auto keep_open = [](Room& room, const Answer& done) {
    done(room.keep_open() ? Expected<void>() : std::unexpected(refusals::no_room()));
  };
  ask_room(*holder, keep_open, on_asked);
}

void Host::lease_and_open_room(const RoomSetup& setup, const OnOpened& then, const OnElsewhere& elsewhere) {
  if (rooms_.contains(setup.code)) return then(setup.code);
  if (cluster_->is_database_away()) return then(std::unexpected(NoRoom::database_away));
  // The request goes to another node, which must find that this one has let go.
  if (stopping_) return store_.after_writes([then] { then(std::unexpected(NoRoom::stopping)); });
  using Acquired = std::expected<Lease, Lease>;
  const std::string code = setup.code.empty() ? new_room_code() : setup.code;
  const SecretHash hash = hash_secret(code);
  const auto& world = setup.selection.world_file;
  const auto acquire = [wanted = RoomFilter{{hash.begin(), hash.end()}, world ? world->id : "", setup.slot},
                        maker = setup.maker, code](Store& store) {
    return store.directory().acquire(wanted, maker, std::bind_front(join_code_for, code));
  };
  store_.ask<Acquired>(acquire, [=, this](const Expected<Acquired>& acquired) {
    if (!acquired) return then(std::unexpected(NoRoom::database_away));
    if (!*acquired) {
      if (acquired->error().node != cluster_->self()) return elsewhere(acquired->error().node);
      release_again(acquired->error().fence);
      return find_or_open_room(setup, then, elsewhere);
    }
    RoomSetup leased = setup;
    leased.code = code;
    const auto opened = open_room(std::move(leased), **acquired);
    if (!opened) release_lease((*acquired)->fence);
    then(opened);
  });
}

void Host::release_lease(Fence fence) {
  if (cluster_) store_.tell([fence](Store& store) { store.directory().release(fence); });
}

/// If a release has failed, a request that starts again would otherwise meet the same holder for ever.
void Host::release_again(Fence fence) {
  const auto held = std::ranges::find(rooms_, fence, [](const auto& entry) { return entry.second.fence; });
  if (held == rooms_.end()) return release_lease(fence);
  if (!held->second.slot)
    store_.tell([fence](Store& store) { store.directory().set_slot(fence, std::nullopt); });
}

void Host::verify_leases() {
  std::set<Fence> before;
  for (const auto& [code, room] : rooms_) before.insert(room.fence);
  const auto on_read = [this, before](Expected<std::set<Fence>> leases) {
    if (!leases) return;
    for (const auto& [code, room] : rooms_) {
      if (leases->erase(room.fence) > 0 || !before.contains(room.fence)) continue;
      log_event(Severity::warning, "room_taken_over", {{"room", room.number}});
      post_to_room(code, &Room::evict);
    }
    for (const Fence unused : *leases) release_lease(unused);
    // It may have missed being told of some.
    review_restrictions();
  };
  store_.ask<std::set<Fence>>([](Store& store) { return store.directory().leases(); }, on_read);
}

void Host::publish(const std::string& code, Listing& room) {
  if (!cluster_) return;
  const std::string listing = room.is_listed() ? describe(code, room).dump() : "";
  if (std::exchange(room.published, listing) == listing) return;
  store_.tell([fence = room.fence, listing](Store& store) { store.directory().set_listing(fence, listing); });
}

void Host::make_way(const std::string& code, Demand demand, const OnWay& then) {
  const Listing& room = rooms_.at(code);
  const bool gives_way =
      demand == Demand::always || (demand == Demand::if_empty ? !room.has_people() : room.closing);
  if (!gives_way) return then(Way::kept, code);
  close_room(code, Dismissal::taken_over, [=](bool gone) { then(gone ? Way::made : Way::stuck, code); });
}

/// The other node must find the directory as this one's listings are, so this waits for its writes.
void Host::make_way(Fence fence, Demand demand, const OnWay& then) {
  store_.after_writes([=, this] {
    const auto held = std::ranges::find(rooms_, fence, [](const auto& entry) { return entry.second.fence; });
    const auto answer = [=, this](Way way, const std::string& code) {
      store_.after_writes([=] { then(way, code); });
    };
    held != rooms_.end() ? make_way(held->first, demand, answer) : answer(Way::made, "");
  });
}

void Host::ask_to_make_way(const Lease& holder, Demand demand, const OnWay& then) {
  if (holder.node == cluster_->self()) {
    release_again(holder.fence);
    return then(Way::made, "");
  }
  cluster_->ask(holder.node, "make-way", {{"fence", holder.fence}, {"demand", demand}},
                [then](const nlohmann::json& answer) {
                  answer.is_null() ? then(Way::unknown, "") : then(answer.at("way"), answer.at("code"));
                });
}

/// A room that nobody is in, as a closed tab leaves behind, gives its world up.
void Host::switch_game(const std::string& code, const GameSelection& selection, const Answer& then) {
  const Listing* room = find_room(code);
  if (room == nullptr) return;
  const auto on_way = [=, this](Way way, const std::string& /*holder*/) {
    if (way == Way::made) return switch_game(code, selection, then);
    if (way == Way::unknown) return then(std::unexpected(refusals::node_away()));
    then(std::unexpected(way == Way::kept ? refusals::world_in_use() : refusals::unsaved()));
  };
  const auto& world = selection.world_file;
  if (const auto holder = world ? room_in(world->id) : std::nullopt; holder && *holder != code)
    return make_way(*holder, Demand::if_empty, on_way);
  if (!cluster_ || (!world && !room->world_file)) return grant_game(code, selection, then);
  store_.ask<std::optional<Lease>>([fence = room->fence, id = world ? world->id : ""](
                                       Store& store) { return store.directory().set_world(fence, id); },
                                   [=, this](const Expected<std::optional<Lease>>& holder) {
                                     if (!holder)
                                       return then(std::unexpected(refusals::storage(holder.error())));
                                     *holder ? ask_to_make_way(**holder, Demand::if_empty, on_way)
                                             : grant_game(code, selection, then);
                                   });
}

void Host::grant_game(const std::string& code, const GameSelection& selection, const Answer& then) {
  const auto room = rooms_.find(code);
  if (room == rooms_.end()) return;
  const auto& world = selection.world_file;
  if (room->second.world_file) maintenance_.run_soon();
  if (world) store_.tell([id = world->id](Store& store) { store.documents().note_played(id); });
  room->second.game = find_game(games_, selection.game->id());
  room->second.pack = selection.pack.id();
  room->second.world_file = world;
  choose_thread(room->second);
  then({});
}

void Host::claim_slot(const std::string& code, const SlotKey& slot, Takeover takeover,
                      const HostLink::OnClaimed& then) {
  Listing& room = rooms_.at(code);
  if (room.slot != slot) release_slot(room);
  room.slot.reset();
  const auto is_current = [this, code, request = ++room.slot_requests] {
    return rooms_.contains(code) && rooms_.at(code).slot_requests == request;
  };
  const auto on_way = [=, this](Way way, const std::string& holder) {
    if (!is_current()) return;
    if (way == Way::made) return claim_slot(code, slot, takeover, then);
    way == Way::unknown ? then(std::unexpected(refusals::node_away())) : then(holder);
  };
  const Demand demand = takeover == Takeover::yes ? Demand::always : Demand::if_closing;
  if (const auto holder = room_with(slot)) return make_way(*holder, demand, on_way);
  room.slot = slot;
  if (!cluster_) return then(std::nullopt);
  store_.ask<std::optional<Lease>>(
      [fence = room.fence, slot](Store& store) { return store.directory().set_slot(fence, slot); },
      [=, this](const Expected<std::optional<Lease>>& holder) {
        if (!is_current()) return;
        if (holder && !*holder) return then(std::nullopt);
        rooms_.at(code).slot.reset();
        holder ? ask_to_make_way(**holder, demand, on_way)
               : then(std::unexpected(refusals::storage(holder.error())));
      });
}

void Host::release_slot(Listing& room) {
  ++room.slot_requests;
  if (std::exchange(room.slot, std::nullopt) && cluster_)
    store_.tell([fence = room.fence](Store& store) { store.directory().set_slot(fence, std::nullopt); });
}

}  // namespace parlor
