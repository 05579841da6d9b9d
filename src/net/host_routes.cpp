// The host itself, and its games.

#include "net/call.hpp"
#include "net/process.hpp"

namespace parlor {

namespace {

void get_games(const Call& call) {
  json games = json::array();
  for (const auto& game : call.site->host.games()) {
    games.push_back({{"id", game->id()},
                     {"title", game->title()},
                     {"options", options_to_json(game->options())},
                     {"quick", has_quick_play(*game)},
                     {"leaderboards", game->leaderboards()}});
  }
  call.succeed({{"games", games}});
}

void get_host(const Call& call) { call.succeed(describe_host(call)); }

}  // namespace

json describe_host(const Call& call) {
  const Site& site = *call.site;
  const auto outside = site.anywhere.url();
  const auto inside = call.request->is_from_outside() ? std::nullopt : site.shared_url(*call.request);
  const auto text_or_null = [](const std::optional<std::string>& text) {
    return text ? json(*text) : json();
  };
  return {{"id", site.host.store().host_id()},
          {"owner", call.from_owner()},
          {"shared_url", text_or_null(inside ? inside : outside)},
          {"anywhere_url", text_or_null(outside)},
          {"anywhere_openings", site.anywhere.openings()},
          {"cluster", site.host.cluster() != nullptr},
          {"public", site.host.policy().is_public},
          {"quick_wait_seconds", site.host.policy().quick_wait_seconds},
          {"system", on_windows ? "windows" : "linux"},
          {"upload_bytes", upload_limit(*call.request, site)}};
}

constinit const RouteTable host_routes{
    {"GET", "/api/games", Caller::anybody, get_games},
    {"GET", "/api/host", Caller::anybody, get_host},
};

}  // namespace parlor
