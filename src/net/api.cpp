#include <array>
#include <nlohmann/json.hpp>

#include "host/text.hpp"
#include "net/site.hpp"

namespace parlor {

namespace {

using nlohmann::json;

/// One request on its way to an answer. It is copied into callbacks.
struct Call {
  Site* site;
  Request request;
  Reply reply;
  json body;
  Profile profile;  ///< On routes that need one.

  void succeed(const json& value, Status status = Status::ok) const {
    reply({.status = status,
           .type = "application/json",
           .body = value.dump(-1, ' ', false, json::error_handler_t::replace)});
  }
  /// `error` is for programs, and is the page's key to a message of its own.
  void fail(Status status, std::string_view error, std::string_view message) const {
    succeed({{"error", error}, {"message", message}}, status);
  }
  [[nodiscard]] bool from_owner() const { return hash_secret(request.owner_key) == site->owner_key; }
  [[nodiscard]] std::string text(const char* key) const {
    return body.contains(key) && body[key].is_string() ? body[key].get<std::string>() : "";
  }

  /// A callback for `Records` that deals with failure itself.
  template <class T>
  Records::Then<T> then(void (*use)(const Call&, const T&)) const {
    return [call = *this, use](const OrProblem<T>& result) {
      if (result) return use(call, *result);
      call.fail(Status::failed, "storage", result.error().message);
    };
  }
};

json describe(const OptionSpec& option) {
  json object{{"key", option.key}, {"default", option.fallback}};
  object.update(option.choices.empty() ? json{{"min", option.min}, {"max", option.max}}
                                       : json{{"choices", option.choices}});
  return object;
}

json describe(std::string_view code, const Room& room) {
  const RoomSummary summary = room.summary();
  const Member* leader = room.roster().leader();
  return {{"code", code},
          {"game", room.game().id()},
          {"leader", leader != nullptr ? leader->profile.name : ""},
          {"members", room.roster().size()},
          {"seats", summary.seating.seats},
          {"playing", summary.phase == Phase::playing},
          {"locked", summary.locked}};
}

void get_games(const Call& call) {
  json games = json::array();
  for (const auto& game : call.site->host.games()) {
    json options = json::array();
    for (const OptionSpec& option : game->options()) options.push_back(describe(option));
    games.push_back({{"id", game->id()}, {"title", game->title()}, {"options", options}});
  }
  call.succeed({{"games", games}});
}

void get_host(const Call& call) {
  const auto url = call.site->reach.shared_url();
  call.succeed({{"owner", call.from_owner()}, {"shared_url", url ? json(*url) : json()}});
}

void post_invite(const Call& call) {
  if (!call.from_owner())
    return call.fail(Status::forbidden, "not_owner", "only the host's owner can open it to the network");
  const auto opened = call.site->reach.open_to_lan();
  if (!opened) return call.fail(Status::unavailable, "no_network", opened.error().message);
  get_host(call);
}

void post_profiles(const Call& call) {
  call.site->host.records().add_profile(
      call.then<Records::NewProfile>([](const Call& self, const Records::NewProfile& made) {
        self.succeed({{"token", made.token}, {"name", made.profile.name}, {"tallies", json::object()}},
                     Status::created);
      }));
}

/// Saves the profile's name, if asked to, and answers with the profile.
void answer_profile(const Call& call, bool save_name) {
  using ByGame = std::map<std::string, Tallies>;
  const auto query = [profile = call.profile, save_name](Store& store) {
    if (save_name) store.rename_profile(profile.id, profile.name);
    return store.tallies(profile.id);
  };
  call.site->host.records().ask<ByGame>(query, call.then<ByGame>([](const Call& self, const ByGame& tallies) {
    self.succeed({{"name", self.profile.name}, {"tallies", tallies}});
  }));
}

void get_profile(const Call& call) { answer_profile(call, /*save_name=*/false); }

void patch_profile(const Call& call) {
  const auto name = tidy_text(call.text("name"), limits::name_length);
  if (!name)
    return call.fail(Status::bad_request, "bad_name",
                     "a name has 1 to " + std::to_string(limits::name_length) + " characters");
  Call renamed = call;
  renamed.profile.name = *name;
  answer_profile(renamed, /*save_name=*/true);
}

void get_rooms(const Call& call) {
  json rooms = json::array();
  for (const auto& [code, room] : call.site->host.rooms()) {
    if (room->summary().listed && room->roster().size() > 0) rooms.push_back(describe(code, *room));
  }
  call.succeed({{"rooms", rooms}});
}

void get_room(const Call& call) {
  const std::string code = call.request.path.substr(call.request.path.rfind('/') + 1);
  const auto room = call.site->host.find_room(code);
  if (!room) return call.fail(Status::not_found, "no_room", "there is no such room");
  call.succeed(describe(code, *room));
}

void post_rooms(const Call& call) {
  const Game* game = find_game(call.site->host.games(), call.text("game"));
  if (game == nullptr) return call.fail(Status::bad_request, "no_game", "\"game\" must be the id of a game");
  const json given = call.body.value("options", json::object());
  const json start = call.body.value("start", json(false));
  if (!given.is_object() || !start.is_boolean()) {
    return call.fail(Status::bad_request, "bad_request",
                     R"("options" must be an object, and "start" true or false)");
  }
  OptionValues values;
  for (const auto& [key, value] : given.items())
    values[key] = value.is_string() ? value.get<std::string>() : value.dump();
  auto options = Options::parse(game->options(), values);
  if (!options) return call.fail(Status::bad_request, "bad_option", options.error().text());

  const auto code =
      call.site->host.open_room({game, std::move(*options), call.profile.id, start.get<bool>()});
  if (!code) return call.fail(Status::unavailable, "host_full", "this host has as many rooms as it allows");
  call.succeed(describe(*code, *call.site->host.find_room(*code)), Status::created);
}

enum class Caller : bool { anybody, profile };

struct Route {
  std::string_view method;
  std::string_view path;  ///< One that ends in a slash matches whatever follows.
  Caller caller;
  void (*handle)(const Call&);

  [[nodiscard]] bool matches(std::string_view target) const {
    return path.ends_with('/') ? target.starts_with(path) : target == path;
  }
};

constexpr std::array routes{
    Route{"GET", "/api/games", Caller::anybody, get_games},
    Route{"GET", "/api/host", Caller::anybody, get_host},
    Route{"POST", "/api/invite", Caller::anybody, post_invite},
    Route{"POST", "/api/profiles", Caller::anybody, post_profiles},
    Route{"GET", "/api/profile", Caller::profile, get_profile},
    Route{"PATCH", "/api/profile", Caller::profile, patch_profile},
    Route{"GET", "/api/rooms", Caller::anybody, get_rooms},
    Route{"POST", "/api/rooms", Caller::profile, post_rooms},
    Route{"GET", "/api/rooms/", Caller::anybody, get_room},
};

void dispatch(const Route& route, Call call) {
  if (route.caller == Caller::anybody) return route.handle(call);
  constexpr std::string_view scheme = "Bearer ";
  const std::string token =
      call.request.authorization.starts_with(scheme) ? call.request.authorization.substr(scheme.size()) : "";
  Records& records = call.site->host.records();
  records.find_profile(
      token, [&route, call = std::move(call)](const OrProblem<std::optional<Profile>>& found) mutable {
        if (!found) return call.fail(Status::failed, "storage", found.error().message);
        const std::optional<Profile>& profile = *found;
        if (!profile)
          return call.fail(Status::unauthorized, "unknown_profile",
                           "send a profile's token as a Bearer authorization");
        call.profile = *profile;
        route.handle(call);
      });
}

/// Copying a JSON value recurses, so its depth is limited.
json parse_body(const std::string& body) {
  constexpr int deepest = 8;
  bool too_deep = false;
  const auto watch = [&](int depth, json::parse_event_t /*event*/, json& /*value*/) {
    return !(too_deep |= depth > deepest);
  };
  json parsed = body.empty() ? json::object() : json::parse(body, watch, /*allow_exceptions=*/false);
  return too_deep ? json() : parsed;
}

}  // namespace

void answer_api(Site& site, const Request& request, const Reply& reply) {
  Call call{.site = &site, .request = request, .reply = reply, .body = parse_body(request.body)};
  if (!call.body.is_object())
    return call.fail(Status::bad_request, "bad_request",
                     "the body must be a JSON object, nested at most 8 deep");
  bool path_known = false;
  for (const Route& route : routes) {
    if (!route.matches(request.path)) continue;
    if (route.method == request.method) return dispatch(route, std::move(call));
    path_known = true;
  }
  if (path_known)
    return call.fail(Status::method_not_allowed, "bad_request", "this route does not take that method");
  call.fail(Status::not_found, "bad_request", "there is no such route");
}

}  // namespace parlor
