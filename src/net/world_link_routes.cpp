// A world's lasting link, which leads to the room that has the world open, or opens one.

#include <variant>

#include "engine/world_file.hpp"
#include "host/secrets.hpp"
#include "net/document_storage.hpp"
#include "net/forwarding.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

/// Sets the code of the world in the route's path if one is given, and answers with the code that it has.
void answer_with_link(const Call& call, const std::optional<std::string>& new_code) {
  call.answer_from_store([new_code, id = call.names[0], caller = call.profile.id,
                          is_owner = call.from_owner(), &games = call.site->host.games()](Store& store) {
    const auto world = store.documents().find(id);
    const Game* game = world ? find_game(games, world->game) : nullptr;
    const WorldFileFormat* format = game != nullptr ? game->world_file_format() : nullptr;
    if (format == nullptr || format->world_file_kind() != world->kind) return no_such_document();
    if (world->owner != caller && !is_owner) return not_yours();
    if (new_code) store.world_links().set_code(id, *new_code);
    const auto link = store.world_links().of_world(id);
    return Call::json_response({{"link", link ? json(link->code) : json()}});
  });
}

void get_link(const Call& call) { answer_with_link(call, std::nullopt); }
void renew_link(const Call& call) { answer_with_link(call, random_id()); }
void shut_link(const Call& call) { answer_with_link(call, ""); }

/// Either the room to open, or the other node that has the world, which this one then need not fetch.
using Destination = std::variant<RoomSetup, NodeId>;

void follow_link_here(const Call& call) {
  const auto prepare = [code = call.names[0], caller = call.profile.id,
                        &games = call.site->host.games()](Store& store) -> OrRefusal<Destination> {
    const auto link = store.world_links().with_code(code);
    const auto world = link ? store.documents().find(link->world) : std::nullopt;
    const Game* game = world ? find_game(games, world->game) : nullptr;
    if (game == nullptr) return std::unexpected(no_such_room());
    if (link->removed.contains(caller) && caller != world->owner)
      return std::unexpected(room_refusal(refusals::turned_away()));
    for (const Lease& lease :
         store.is_shared() ? store.directory().holders({.world = world->id}) : std::vector<Lease>()) {
      if (lease.node != store.node()) return lease.node;
    }
    auto selection = select_game(store, {.game = game, .document = world->id, .owner = world->owner}, {});
    if (!selection) return std::unexpected(room_refusal(selection.error()));
    return RoomSetup{.selection = std::move(*selection), .maker = world->owner};
  };
  call.ask_store<Destination>(prepare, [](const Call& self, const Destination& found) {
    const auto* setup = std::get_if<RoomSetup>(&found);
    setup != nullptr ? open_room(self, *setup) : forward(self, std::get<NodeId>(found));
  });
}

void follow_link(const Call& call) { place(call, follow_link_here); }

}  // namespace

constinit const RouteTable world_link_routes{
    {"GET", "/api/documents/*/link", Caller::profile, get_link},
    {"POST", "/api/documents/*/link", Caller::profile, renew_link},
    {"DELETE", "/api/documents/*/link", Caller::profile, shut_link},
    {"POST", "/api/links/*", Caller::profile, follow_link},
};

}  // namespace parlor
