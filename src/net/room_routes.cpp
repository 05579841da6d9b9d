// Finding rooms, opening them, changing their game, and opening them again after a restart.

#include <utility>

#include "host/errors.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"
#include "net/quick_routes.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

void get_rooms(const Call& call) {
  json rooms = json::array();
  for (const auto& [code, room] : call.site->host.rooms()) {
    if (room.is_listed()) rooms.push_back(describe(code, room));
  }
  if (call.site->host.cluster() == nullptr) return call.succeed({{"rooms", rooms}});
  call.answer_from_store([here = rooms](Store& store) {
    json all = here;
    for (const std::string& listing : store.directory().listings_elsewhere())
      all.push_back(json::parse(listing));
    return Call::json_response({{"rooms", all}});
  });
}

OrRefusal<GameRequest> read_game_request(const Call& call) {
  const auto refuse = [](const Error& why) {
    return std::unexpected(Call::failure(Status::bad_request, why));
  };
  const Game* game = find_game(call.site->host.games(), call.text("game"));
  if (game == nullptr) return refuse(refusals::no_game());
  const json given = call.body.value("options", json::object());
  if (!given.is_object()) return refuse(refusals::bad_request(errors::bad_room_params()));
  OptionValues values;
  for (const auto& [key, value] : given.items())
    values[key] = value.is_string() ? value.get<std::string>() : value.dump();
  if (call.body.contains("pack") && !call.body["pack"].is_string()) return refuse(refusals::no_pack());
  return GameRequest{game, std::move(values), call.text("document"), call.profile.id, {call.text("pack")}};
}

void select_then(const Call& call, const GameRequest& request,
                 std::function<void(const Call&, GameSelection)> next) {
  const auto select = [request,
                       quota = call.site->host.limits().quota()](Store& store) -> OrRefusal<GameSelection> {
    auto selection = select_game(store, request, quota);
    if (!selection) return std::unexpected(room_refusal(selection.error()));
    return std::move(*selection);
  };
  call.ask_store<GameSelection>(select, std::move(next));
}

void select_and_open(const Call& call, const GameRequest& request, bool start, bool party) {
  select_then(call, request, [start, party](const Call& self, GameSelection chosen) {
    RoomSetup setup{std::move(chosen), self.profile.id, start};
    if (party) setup.party = Party::new_party();
    setup.slot = setup.selection.resumes;
    // A lobby's slot is not known until it starts, and one who means to start over is asked in a room of
    // their own.
    const SaveFormat* format = setup.selection.game->save_format();
    if (!setup.slot && format != nullptr && start &&
        format->intent_of(setup.selection.options) != SaveIntent::start_over)
      setup.slot = setup.selection.slot_of(setup.maker);
    open_room(self, setup);
  });
}

void post_rooms(const Call& call) {
  const auto request = read_game_request(call);
  if (!request) return call.reply(request.error());
  const json quick = call.body.value("quick", json(false));
  if (!quick.is_boolean() ||
      (quick == true && !(request->document.empty() && request->pack.document.empty())))
    return call.bad_request(errors::bad_quick_params());
  if (quick == true) return quick_play(call, *request);
  const json start = call.body.value("start", json(false));
  const json party = call.body.value("party", json(false));
  if (!start.is_boolean() || !party.is_boolean()) return call.bad_request(errors::bad_room_params());
  place(call, [=](const Call& self) { select_and_open(self, *request, start == true, party == true); });
}

void patch_room(const Call& call) {
  const Listing* room = call.site->host.find_room(call.names[0]);
  if (room == nullptr) return call.reply(no_such_room());
  const auto is_caller_leading = [&](const MemberInfo& one) {
    return one.leads && one.profile.id == call.profile.id;
  };
  if (room->info.members.empty() ? room->maker != call.profile.id
                                 : std::ranges::none_of(room->info.members, is_caller_leading))
    return call.reply(room_refusal(refusals::not_leader()));
  const auto request = read_game_request(call);
  if (!request) return call.reply(request.error());
  // It is looked up here too, so that a wrong id does not end the game that the room has.
  select_then(call, *request, [request = *request](const Call& self, const GameSelection& /*selection*/) {
    answer_with_room(self, self.names[0], [request](Room& running, const Answer& answer) {
      running.change_game(request, answer);
    });
  });
}

/// Nothing if its world has gone.
std::optional<GameSelection> stored_selection(Store& store, const StoredRoom& room,
                                              const GameRequest& request) {
  if (const auto save = store.documents().find(room.maker, room.game, room.slot.value_or(""))) {
    if (auto resuming = select_save(store, request, *save)) return std::move(*resuming);
  }
  auto selection = select_game(store, request, {});
  if (!selection) return std::nullopt;
  selection->resumes.reset();
  return std::move(*selection);
}

/// For a party whose world it cannot have.
std::optional<GameSelection> without_world(const Games& games) {
  const auto game = std::ranges::find(games, nullptr, &Game::world_file_format);
  if (game == games.end()) return std::nullopt;
  return GameSelection{unowned(**game), Options::parse((*game)->options(), {}).value()};
}

/// Nothing if the room was not open when the host stopped, or it is no party and its world has gone.
std::optional<RoomSetup> prepare_to_reopen(Store& store, const Games& games, const std::string& code,
                                           ProfileId asker) {
  const auto room = store.rooms().find(hash_secret(code));
  const Game* game = room ? find_game(games, room->game) : nullptr;
  if (game == nullptr || (room->makers_only && room->maker != asker)) return std::nullopt;
  RoomSetup setup{.maker = room->maker,
                  .party = read_party(room->party),
                  .code = code,
                  .access = {room->listed, room->password_hash, room->removed},
                  .match_lost = room->in_match};
  if (const auto evening = store.evenings().find(setup.party.evening))
    setup.evening = read_evening(evening->content);

  GameRequest request{game,        room->options, room->document,
                      room->maker, {room->pack},  GameRequest::Mismatch::use_default};
  auto selection = stored_selection(store, *room, request);
  setup.start_at_once = selection && room->slot;
  // If its map has gone, it is a lobby with the game's own maps.
  request.document.clear();
  if (!selection && game->world_file_format() == nullptr) selection = stored_selection(store, {}, request);
  if (!selection && setup.party.is_party) selection = without_world(games);
  if (!selection) return std::nullopt;
  setup.unfinished = selection->resumes;
  setup.selection = std::move(*selection);
  return setup;
}

struct Reopening {
  std::optional<RoomSetup> setup;
  std::optional<Lease> lease;  ///< Of the room, if a node has it after all.
  bool world_is_leased = false;
};

/// A lost node's lease is revoked first, so that it cannot store the room again after that has been read.
Reopening look_up_reopening(Store& store, const Games& games, const std::string& code, ProfileId asker) {
  if (!store.is_shared()) return {prepare_to_reopen(store, games, code, asker)};
  const SecretHash hash = hash_secret(code);
  if (auto holders = store.directory().holders({{hash.begin(), hash.end()}}); !holders.empty())
    return {.lease = std::move(holders[0])};
  Reopening found{prepare_to_reopen(store, games, code, asker)};
  if (found.setup && found.setup->selection.world_file) {
    found.world_is_leased = !store.directory().holders({.world = found.setup->selection.document_id}).empty();
    found.lease = store.directory().locate(hash);
  }
  return found;
}

void reopen_here(const Call& call) {
  Host& host = call.site->host;
  const auto look_up = [code = call.names[0], asker = call.profile.id, &games = host.games()](Store& store) {
    return look_up_reopening(store, games, code, asker);
  };
  // This commits on its own, so that other nodes do not wait on its lock while a world is fetched.
  if (const SecretHash hash = hash_secret(call.names[0]); host.cluster() != nullptr)
    host.store().tell([hash](Store& store) { store.directory().holders({{hash.begin(), hash.end()}}); });
  call.ask_store<Reopening>(look_up, [&host](const Call& self, Reopening found) {
    const std::string& code = self.names[0];
    auto& [setup, lease, world_is_leased] = found;
    if (host.stopping()) return refuse_room(self, NoRoom::stopping);
    if (const Listing* open = host.find_room(code)) return self.succeed(describe(code, *open));
    if (lease) return forward(self, lease->node);
    if (!setup) return self.reply(no_such_room());
    // Its world may have been opened in another room since. Only the maker is led there.
    if (const auto& world = setup->selection.world_file;
        world && (world_is_leased || host.room_in(world->id))) {
      const auto other = setup->party.is_party ? without_world(host.games()) : std::nullopt;
      if (!other && setup->maker != self.profile.id) return self.reply(no_such_room());
      if (other) setup->selection = *other;
    }
    open_room(self, *setup);
  });
}

void reopen_room(const Call& call) {
  const Host& host = call.site->host;
  const Listing* open = host.cluster() != nullptr ? host.find_room(call.names[0]) : nullptr;
  open != nullptr ? call.succeed(describe(call.names[0], *open)) : place(call, reopen_here);
}

void get_room(const Call& call) {
  const std::string& code = call.names[0];
  if (const Listing* room = call.site->host.find_room(code)) return call.succeed(describe(code, *room));
  if (!call.room_is_lost) return call.reply(no_such_room());
  Call reopening = call;
  reopening.reply = [reply = call.reply](Response response) {
    if (response.status == Status::created) response.status = Status::ok;
    reply(std::move(response));
  };
  reopen_room(reopening);
}

}  // namespace

constinit const RouteTable room_routes{
    {"GET", "/api/rooms", Caller::invited, get_rooms},
    {"POST", "/api/rooms", Caller::profile, post_rooms},
    {"GET", "/api/rooms/*", Caller::anybody, get_room, Body::json, Home::room},
    {"PATCH", "/api/rooms/*", Caller::profile, patch_room, Body::json, Home::room},
    {"POST", "/api/rooms/*/reopen", Caller::profile, reopen_room, Body::json, Home::room},
};

}  // namespace parlor
