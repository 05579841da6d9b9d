// A world's lasting link, which leads to the room that has the world open, or opens one.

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

struct LinkedWorld {
  GameRequest request;
  std::optional<NodeId> elsewhere;  ///< The other node that has it open. This one then need not fetch it.
};

void open_linked_world(const Call& call, const LinkedWorld& world) {
  if (world.elsewhere) return forward(call, *world.elsewhere);
  const auto prepare = [request = world.request](Store& store) -> OrRefusal<RoomSetup> {
    auto selection = select_game(store, request, {});
    if (!selection) return std::unexpected(room_refusal(selection.error()));
    return RoomSetup{.selection = std::move(*selection), .maker = request.owner};
  };
  call.ask_store<RoomSetup>(prepare, open_room);
}

void follow_link_here(const Call& call) {
  const auto look_up = [code = call.names[0], caller = call.profile.id,
                        &games = call.site->host.games()](Store& store) -> OrRefusal<LinkedWorld> {
    const auto link = store.world_links().with_code(code);
    const auto world = link ? store.documents().find(link->world) : std::nullopt;
    const Game* game = world ? find_game(games, world->game) : nullptr;
    if (game == nullptr) return std::unexpected(no_such_room());
    if (link->removed.contains(caller) && caller != world->owner)
      return std::unexpected(room_refusal(refusals::turned_away()));
    LinkedWorld found{{.game = game, .document = world->id, .owner = world->owner}};
    if (!store.is_shared()) return found;
    for (const Lease& lease : store.directory().holders({.world = world->id})) {
      if (lease.node != store.node()) found.elsewhere = lease.node;
    }
    return found;
  };
  call.ask_store<LinkedWorld>(look_up, open_linked_world);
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
