// Opening the host to its network or to the internet, and closing it again.

#include <algorithm>

#include "core/id.hpp"
#include "engine/error_json.hpp"
#include "net/call.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

void get_invite(const Call& call) {
  const Site& site = *call.site;
  const Anywhere::Status& status = site.anywhere.status();
  json available = json::array();
  for (std::size_t way = 0; way < way_names.size(); ++way) {
    if (site.host.cluster() == nullptr && site.anywhere.is_available(static_cast<Way>(way)))
      available.push_back(way_names[way]);
  }
  const auto network_url = site.shared_url(*call.request);
  json answer = describe_host(call);
  answer["network"] = {{"url", network_url ? json(*network_url) : json()},
                       {"can_close", site.server.was_opened_to_lan()}};
  answer["anywhere"] = {
      {"state", Anywhere::state_names[index(status.state)]},
      {"way", status.state == Anywhere::State::off ? json() : json(way_names[index(status.way)])},
      {"url", status.url.empty() ? json() : json(status.url)},
      {"problem", status.problem ? error_json(*status.problem) : json()},
      {"output", status.output},
      {"available", available},
      {"open_to_all", site.anywhere.is_open_to_all || site.host.policy().is_public}};
  call.succeed(answer);
}

void answer_invite(const Call& call, const Expected<void>& done) {
  done ? get_invite(call) : call.fail(Status::unavailable, refusals::no_network(done.error()));
}

void post_invite(const Call& call) {
  if (call.site->host.cluster() != nullptr) return call.bad_request(errors::not_for_nodes());
  if (!call.body.contains("way") || call.text("way") == "network")
    return answer_invite(call, call.site->server.open_to_lan());
  const auto* const named = std::ranges::find(way_names, call.text("way"));
  if (named == way_names.end()) return call.bad_request(errors::bad_way());
  answer_invite(call, call.site->anywhere.open(static_cast<Way>(named - way_names.begin())));
}

void patch_invite(const Call& call) {
  const json open_to_all = call.body.value("open_to_all", json());
  if (!open_to_all.is_boolean()) return call.bad_request(errors::open_to_all_not_boolean());
  call.site->anywhere.is_open_to_all = open_to_all;
  get_invite(call);
}

void close_network(const Call& call) { answer_invite(call, call.site->server.close_to_lan()); }

void close_anywhere(const Call& call) {
  call.site->anywhere.close();
  get_invite(call);
}

}  // namespace

constinit const RouteTable invite_routes{
    {"GET", "/api/invite", Caller::owner, get_invite},
    {"POST", "/api/invite", Caller::owner, post_invite},
    {"PATCH", "/api/invite", Caller::owner, patch_invite},
    {"DELETE", "/api/invite/network", Caller::owner, close_network},
    {"DELETE", "/api/invite/anywhere", Caller::owner, close_anywhere},
};

}  // namespace parlor
