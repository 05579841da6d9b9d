// The host itself, and its games.

#include "net/call.hpp"
#include "net/errors.hpp"
#include "net/process.hpp"

namespace parlor {

namespace {

json describe(const OptionSpec& option) {
  json object{{"key", option.key}, {"default", option.fallback}};
  object.update(option.choices.empty() ? json{{"min", option.min}, {"max", option.max}}
                                       : json{{"choices", option.choices}});
  return object;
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
  const auto url = call.site->server.shared_url();
  call.succeed({{"id", call.site->host.store().host_id()},
                {"owner", call.from_owner()},
                {"shared_url", url ? json(*url) : json()},
                {"system", on_windows ? "windows" : "linux"},
                {"upload_bytes", upload_limit(*call.request, *call.site)}});
}

void post_invite(const Call& call) {
  const auto opened = call.site->server.open_to_lan();
  if (!opened) return call.fail(Status::unavailable, refusals::no_network(opened.error()));
  get_host(call);
}

}  // namespace

constinit const RouteTable host_routes{
    {"GET", "/api/games", Caller::anybody, get_games},
    {"GET", "/api/host", Caller::anybody, get_host},
    {"POST", "/api/invite", Caller::owner, post_invite},
};

}  // namespace parlor
