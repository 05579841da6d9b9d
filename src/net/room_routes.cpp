// Finding rooms, opening them, and opening them again after a restart.

#include <utility>

#include "engine/world_file.hpp"
#include "host/errors.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

json describe(std::string_view code, const Listing& room) {
  const auto& [summary, members] = room.info;
  const auto leader = std::ranges::find_if(members, &MemberInfo::leads);
  return {{"code", code},
          {"game", room.game->id()},
          {"leader", leader != members.end() ? leader->profile.name : ""},
          {"members", members.size()},
          {"players", summary.players},
          {"seats", summary.seating.seats},
          {"playing", summary.phase == Phase::playing},
          {"locked", summary.locked}};
}

Response no_such_room() { return Call::failure(Status::not_found, refusals::no_room()); }

void get_rooms(const Call& call) {
  json rooms = json::array();
  for (const auto& [code, room] : call.site->host.rooms()) {
    if (room.info.summary.listed && !room.info.members.empty()) rooms.push_back(describe(code, room));
  }
  call.succeed({{"rooms", rooms}});
}

void get_room(const Call& call) {
  const std::string& code = call.names[0];
  const Listing* room = call.site->host.find_room(code);
  if (room == nullptr) return call.reply(no_such_room());
  call.succeed(describe(code, *room));
}

void refuse_room(const Call& call, NoRoom why) {
  switch (why) {
    case NoRoom::host_full: return call.fail(Status::unavailable, refusals::host_full());
    case NoRoom::profile_full:
      return call.fail(Status::too_many, refusals::profile_full(
                                             errors::room_quota(call.site->host.limits().rooms_per_profile)));
    case NoRoom::stopping: return call.fail(Status::unavailable, refusals::stopping());
  }
}

void open_room(const Call& call, const RoomSetup& setup) {
  Host& host = call.site->host;
  host.find_or_open_room(
      setup, [call, world_file = setup.world_file, &host](const std::expected<std::string, NoRoom>& code) {
        if (!code) return refuse_room(call, code.error());
        if (world_file)
          host.store().tell([id = world_file->id](Store& store) { store.documents().note_played(id); });
        call.succeed(describe(*code, *host.find_room(*code)), Status::created);
      });
}

/// The caller's document that the body names, or else the one last played, or their newest, or a new one.
void find_world_file(const Call& call, const RoomSetup& setup) {
  const std::string game(setup.game->id());
  const std::string kind(setup.game->world_file_format()->world_file_kind());
  const auto open_in = [setup](const Call& self, const Document& world_file) {
    RoomSetup with_world = setup;
    with_world.world_file = world_file;
    open_room(self, with_world);
  };
  const auto list = [owner = call.profile.id, game, kind](Store& store) {
    return store.documents().list(owner, game, kind);
  };
  call.ask_store<std::vector<Document>>(list, [=](const Call& self, const std::vector<Document>& own) {
    const std::string id = self.text("document");
    const auto chosen = id.empty() ? std::ranges::max_element(own, {}, &Document::played_at)
                                   : std::ranges::find(own, id, &Document::id);
    if (chosen != own.end()) return open_in(self, *chosen);
    if (!id.empty()) return self.reply(no_such_document());
    const FileKind first = find_kind(self.site->host.games(), game, kind).value();
    store_document(self, created(game, first, json::object()), open_in);
  });
}

using Prepared = std::expected<RoomSetup, Response>;

/// False if there is no such document of its game. It may be anybody's: having its id is the right to read
/// it.
bool read_document(Documents& documents, const std::string& id, RoomSetup& setup) {
  setup.document_id = id;
  setup.document = nullptr;
  setup.map_name.clear();
  if (id.empty()) return true;
  const auto document = documents.find(id);
  if (!document || document->game != setup.game->id() || document->kind == "replay") return false;
  setup.document = std::make_shared<Buffer>(documents.content(*document));
  if (document->slot.empty()) setup.map_name = document->name;
  return true;
}

std::optional<SlotKey> slot_of(const RoomSetup& setup) {
  const SaveFormat* format = setup.game->save_format();
  if (format == nullptr) return std::nullopt;
  const auto slot = format->slot_for(setup.options, setup.document.get());
  if (!slot) return std::nullopt;
  return SlotKey{setup.maker, std::string(setup.game->id()), slot_name(*slot)};
}

/// A save may hold its own map. If not, the room needs the document that leads to the save's slot: the one
/// that it was last played on, none at all, or another of its owner's.
Prepared prepare_to_resume(Documents& documents, const Document& save, const std::string& first_choice,
                           RoomSetup setup) {
  setup.resumes = true;
  setup.slot = {save.owner, save.game, save.slot};
  std::vector<std::string> sources{first_choice, save.id, json::parse(save.facts).value("document", ""), ""};
  for (const Document& own : documents.list(save.owner, save.game, "")) sources.push_back(own.id);
  for (const std::string& source : sources) {
    if (read_document(documents, source, setup) && slot_of(setup) == setup.slot) return setup;
  }
  return std::unexpected(Call::failure(Status::not_found, refusals::no_map()));
}

Prepared prepare_room(Documents& documents, const std::string& document_id, RoomSetup setup) {
  const auto save = documents.find(document_id);
  if (save && save->game == setup.game->id() && save->owner == setup.maker && !save->slot.empty() &&
      !save->replaced)
    return prepare_to_resume(documents, *save, save->id, std::move(setup));
  if (!read_document(documents, document_id, setup)) return std::unexpected(no_such_document());
  // A lobby's slot is not known until it starts, and one who means to start over is asked in a room of their
  // own.
  const SaveFormat* format = setup.game->save_format();
  if (format != nullptr && setup.start_at_once && format->intent_of(setup.options) != SaveIntent::start_over)
    setup.slot = slot_of(setup);
  return setup;
}

void post_rooms(const Call& call) {
  const Game* game = find_game(call.site->host.games(), call.text("game"));
  if (game == nullptr) return call.fail(Status::bad_request, refusals::no_game());
  const json given = call.body.value("options", json::object());
  const json start = call.body.value("start", json(false));
  if (!given.is_object() || !start.is_boolean()) {
    return call.bad_request(errors::bad_room_params());
  }
  OptionValues values;
  for (const auto& [key, value] : given.items())
    values[key] = value.is_string() ? value.get<std::string>() : value.dump();
  auto options = Options::parse(game->options(), values);
  if (!options) return call.fail(Status::bad_request, refusals::bad_option(options.error()));

  const RoomSetup setup{game, std::move(*options), call.profile.id, start.get<bool>()};
  if (game->world_file_format() != nullptr) return find_world_file(call, setup);
  call.ask_store<Prepared>([setup, id = call.text("document")](
                               Store& store) { return prepare_room(store.documents(), id, setup); },
                           [](const Call& self, const Prepared& prepared) {
                             prepared ? open_room(self, *prepared) : self.reply(prepared.error());
                           });
}

/// Nothing if the room was not open when the host stopped, or its world has gone.
std::optional<RoomSetup> prepare_to_reopen(Store& store, const Games& games, const std::string& code,
                                           ProfileId asker) {
  const auto room = store.rooms().find(hash_secret(code));
  const Game* game = room ? find_game(games, room->game) : nullptr;
  if (game == nullptr || (room->makers_only && room->maker != asker)) return std::nullopt;
  auto options = Options::parse(game->options(), room->options);
  if (!options) return std::nullopt;
  RoomSetup setup{.game = game,
                  .options = std::move(*options),
                  .maker = room->maker,
                  .start_at_once = room->slot.has_value(),
                  .code = code,
                  .access = {room->listed, room->password_hash, room->removed}};
  Documents& documents = store.documents();
  if (game->world_file_format() != nullptr) {
    setup.world_file = documents.find(room->document);
    return setup.world_file && setup.world_file->owner == room->maker ? std::optional(setup) : std::nullopt;
  }
  if (const auto save = documents.find(room->maker, room->game, room->slot.value_or(""))) {
    if (auto resuming = prepare_to_resume(documents, *save, room->document, setup)) {
      resuming->unfinished = std::exchange(resuming->slot, std::nullopt);
      return std::move(*resuming);
    }
  }
  // If its map or its save has gone, it is a lobby with the game's own maps.
  if (!read_document(documents, room->document, setup)) {
    setup.document_id.clear();
    setup.start_at_once = false;
  }
  return setup;
}

void reopen_room(const Call& call) {
  Host& host = call.site->host;
  const auto prepare = [code = call.names[0], asker = call.profile.id, &games = host.games()](Store& store) {
    return prepare_to_reopen(store, games, code, asker);
  };
  call.ask_store<std::optional<RoomSetup>>(
      prepare, [&host](const Call& self, std::optional<RoomSetup> setup) {
        const std::string& code = self.names[0];
        if (host.stopping()) return refuse_room(self, NoRoom::stopping);
        if (const Listing* open = host.find_room(code)) return self.succeed(describe(code, *open));
        if (!setup) return self.reply(no_such_room());
        // If its world has been opened in another room since, only the maker is led there.
        if (setup->world_file && host.room_in(setup->world_file->id) && setup->maker != self.profile.id)
          return self.reply(no_such_room());
        open_room(self, *setup);
      });
}

}  // namespace

constinit const RouteTable room_routes{
    {"GET", "/api/rooms", Caller::anybody, get_rooms},
    {"POST", "/api/rooms", Caller::profile, post_rooms},
    {"GET", "/api/rooms/*", Caller::anybody, get_room},
    {"POST", "/api/rooms/*/reopen", Caller::profile, reopen_room},
};

}  // namespace parlor
