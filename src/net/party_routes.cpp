// Joining a room by its short code, and the evenings that a profile has played.

#include "net/room_answers.hpp"

namespace parlor {

namespace {

void join_by_code(const Call& call) {
  with_short_code(call, call.body.value("code", json()), [](const Call& self, const std::string& code) {
    answer_with_room(self, code, [profile = self.profile](Room& room, const Answer& answer) {
      room.knock(profile, answer);
    });
  });
}

/// For a friend who comes back at a new address, where their browser has no token. Strangers are shown
/// nobody.
void list_regulars(const Call& call, const Listing& room) {
  constexpr int most = 16;
  if (call.site->host.policy().is_public) return call.succeed({{"regulars", json::array()}});
  call.answer_from_store(
      [maker = room.maker, present = room.info.members, caller = call.profile.id](Store& store) {
        const auto owner = store.profiles().owner();
        json all = json::array();
        for (const Profile& one : store.profiles().companions_of(maker, most)) {
          const auto is_them = [&](const MemberInfo& member) {
            return member.connected && member.profile.id == one.id;
          };
          if (one.id != caller && (!owner || one.id != owner->id) && std::ranges::none_of(present, is_them))
            all.push_back({{"name", one.name}, {"avatar", one.avatar}});
        }
        return Call::json_response({{"regulars", all}});
      });
}

void get_regulars(const Call& call) {
  if (const Listing* room = call.site->host.find_room(call.names[0])) return list_regulars(call, *room);
  with_short_code(call, call.names[0], [](const Call& self, const std::string& code) {
    const Listing& room = *self.site->host.find_room(code);
    room.info.summary.join_mode == JoinMode::open ? list_regulars(self, room) : self.reply(no_such_room());
  });
}

json describe(const StoredEvening& stored) {
  json evening = describe(read_evening(stored.content));
  evening["saved_at"] = stored.saved_at;
  return evening;
}

void get_evenings(const Call& call) {
  call.answer_from_store([profile = call.profile.id](Store& store) {
    json all = json::array();
    for (const StoredEvening& stored : store.evenings().history_of(profile)) {
      json evening = describe(stored);
      // The list needs only the games of the rounds.
      for (json& round : evening["rounds"]) round = json{{"game", round["game"]}};
      evening.erase("tournaments");
      all.push_back(std::move(evening));
    }
    return Call::json_response({{"evenings", all}});
  });
}

void get_evening(const Call& call) {
  call.answer_from_store([id = call.names[0]](Store& store) {
    const auto stored = store.evenings().find(id);
    return stored ? Call::json_response(describe(*stored))
                  : Call::failure(Status::not_found, refusals::no_evening());
  });
}

}  // namespace

constinit const RouteTable party_routes{
    {"POST", "/api/join", Caller::profile, join_by_code},
    {"GET", "/api/rooms/*/regulars", Caller::profile, get_regulars, Body::json, Home::room},
    {"GET", "/api/evenings", Caller::profile, get_evenings},
    {"GET", "/api/evenings/*", Caller::anybody, get_evening},
};

}  // namespace parlor
