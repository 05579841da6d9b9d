// Finding rooms, opening them, changing their game, and opening them again after a restart.

#include <utility>

#include "engine/pack.hpp"
#include "host/errors.hpp"
#include "host/wall_clock.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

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

/// The caller, or the party that they lead. Teammates are next to each other.
OrRefusal<QuickGroup> quick_group(const Call& call) {
  if (!call.body.contains("with")) return QuickGroup{.people = {call.profile.id}};
  const Listing* room = call.site->host.find_room(call.text("with"));
  if (room == nullptr) return std::unexpected(no_such_room());
  std::vector<MemberInfo> members = room->info.members;
  const auto leader = std::ranges::find_if(members, &MemberInfo::leads);
  if (leader == members.end() || leader->profile.id != call.profile.id)
    return std::unexpected(room_refusal(refusals::not_leader()));
  if (room->info.summary.phase == Phase::playing) return std::unexpected(room_refusal(refusals::in_match()));
  std::erase_if(members,
                [](const MemberInfo& one) { return !one.leads && (!one.connected || one.sits_out); });
  std::ranges::stable_sort(members, {}, &MemberInfo::team);
  QuickGroup group;
  for (const MemberInfo& member : members) {
    group.people.push_back(member.profile.id);
    if (member.is_stranger) group.strangers.insert(member.profile.id);
  }
  return group;
}

void quick_play(const Call& call, const GameRequest& request) {
  Host& host = call.site->host;
  if (!host.policy().is_public) return call.fail(Status::forbidden, refusals::not_public());
  if (!has_quick_play(*request.game)) return call.fail(Status::bad_request, refusals::no_quick_play());
  const auto options = Options::parse(request.game->options(), request.options);
  if (!options) return call.reply(room_refusal(refusals::bad_option(options.error())));
  const GameSelection selection{unowned(*request.game), *options};
  const auto group = quick_group(call);
  if (!group) return call.reply(group.error());
  if (std::ssize(group->people) > selection.seating().seats)
    return call.fail(Status::conflict, refusals::party_too_large(selection.seating().seats));

  const auto on_placed = [call, group = group->people, &host](const Expected<std::string>& code) {
    if (!code) return call.reply(room_refusal(code.error()));
    if (call.body.contains("with"))
      host.post_to_room(call.text("with"),
                        [group, code = *code](Room& party) { party.send_to_quick_play(group, code); });
    const Listing* room = host.find_room(*code);
    room != nullptr ? call.succeed(describe(*code, *room), Status::created) : call.reply(no_such_room());
  };
  call.ask_store<Rating>([profile = call.profile.id, ladder = ladder_of(selection)](
                             Store& store) { return store.ratings().find(profile, ladder, today()); },
                         [=, &host, group = *group](const Call& /*self*/, Rating rating) {
                           host.quick_play().place({selection, group, rating.value, on_placed});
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

  select_then(call, *request,
              [start = start == true, party = party == true](const Call& self, GameSelection chosen) {
                RoomSetup setup{std::move(chosen), self.profile.id, start};
                if (party) setup.party = Party::new_party();
                setup.slot = setup.selection.resumes;
                // A lobby's slot is not known until it starts, and one who means to start over is asked in a
                // room of their own.
                const SaveFormat* format = setup.selection.game->save_format();
                if (!setup.slot && format != nullptr && start &&
                    format->intent_of(setup.selection.options) != SaveIntent::start_over)
                  setup.slot = setup.selection.slot_of(setup.maker);
                open_room(self, setup);
              });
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
                  .access = {room->listed, room->password_hash, room->removed}};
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
        // Its world may have been opened in another room since. Only the maker is led there.
        if (const auto& world = setup->selection.world_file; world && host.room_in(world->id)) {
          const auto other = setup->party.is_party ? without_world(host.games()) : std::nullopt;
          if (!other && setup->maker != self.profile.id) return self.reply(no_such_room());
          if (other) setup->selection = *other;
        }
        open_room(self, *setup);
      });
}

}  // namespace

constinit const RouteTable room_routes{
    {"GET", "/api/rooms", Caller::invited, get_rooms},
    {"POST", "/api/rooms", Caller::profile, post_rooms},
    {"GET", "/api/rooms/*", Caller::anybody, get_room},
    {"PATCH", "/api/rooms/*", Caller::profile, patch_room},
    {"POST", "/api/rooms/*/reopen", Caller::profile, reopen_room},
};

}  // namespace parlor
