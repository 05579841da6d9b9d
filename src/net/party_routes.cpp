// Joining a room by its short code, and the evenings that a profile has played.

#include "host/text.hpp"
#include "net/room_answers.hpp"

namespace parlor {

namespace {

/// Once the tries have run out a right code is refused too, or the refusals would tell which codes are wrong.
void join_by_code(const Call& call) {
  RateLimits& rates = call.site->rate_limits;
  const TimePoint now = call.site->host.loop().now();
  const std::string& address = call.request->address;
  if (!rates.join_tries.has_one(address, now) || !rates.all_join_tries.has_one(now))
    return call.reply(over_rate(*call.request, refusals::join_rate(), limits::join_tries));

  const json given = call.body.value("code", json());
  std::string digits = given.is_string() ? fold_case(given.get<std::string>()) : given.dump();
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  const auto code = call.site->host.room_with_join_code(digits);
  if (!code) {
    rates.join_tries.spend(address, now);
    rates.all_join_tries.spend(now);
    return call.reply(no_such_room());
  }
  answer_with_room(call, *code, [profile = call.profile](Room& room, const Answer& answer) {
    room.knock(profile, answer);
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
    {"GET", "/api/evenings", Caller::profile, get_evenings},
    {"GET", "/api/evenings/*", Caller::anybody, get_evening},
};

}  // namespace parlor
