// What a page needs of a room's pack, and what the maker of one starts from. A pack itself is a document.

#include <fmt/format.h>

#include "engine/pack.hpp"
#include "host/errors.hpp"
#include "net/call.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

void get_room_pack(const Call& call) {
  const Listing* room = call.site->host.find_room(call.names[0]);
  if (room == nullptr) return call.reply(no_such_room());
  const Game& game = *room->info.summary.played;
  const auto& pack = game.pack();
  // The looks are JSON already, and may be megabytes.
  call.reply({.type = "application/json",
              .body = fmt::format(
                  R"({{"id":"{}","options":{},"looks":{}}})", pack ? pack->id : "",
                  options_to_json(game.options()).dump(-1, ' ', false, json::error_handler_t::replace),
                  pack && !pack->looks_json.empty() ? std::string_view(pack->looks_json) : "null")});
}

void answer_for_game(const Call& call, Response (*make)(const Game&)) {
  const Game* game = find_game(call.site->host.games(), call.names[0]);
  if (game == nullptr) return call.fail(Status::not_found, refusals::no_game());
  call.work_on_file<Response>([game, make]() -> Expected<Response> { return make(*game); },
                              [](const Call& self, Response response) { self.reply(std::move(response)); });
}

void get_schema(const Call& call) {
  answer_for_game(call, [](const Game& game) { return Call::json_response(pack_schema(game)); });
}

void get_starter(const Call& call) {
  answer_for_game(call, [](const Game& game) {
    return Response{.type = "application/zip",
                    .body = std::string(text_of(starter_zip(game))),
                    .file_name = fmt::format("{}-starter.zip", game.id())};
  });
}

}  // namespace

constinit const RouteTable pack_routes{
    {"GET", "/api/rooms/*/pack", Caller::anybody, get_room_pack, Body::json, Home::room},
    {"GET", "/api/games/*/schema", Caller::anybody, get_schema},
    {"GET", "/api/games/*/starter", Caller::anybody, get_starter, Body::json, Home::here},
};

}  // namespace parlor
