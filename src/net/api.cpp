// Routes an API request, and authenticates its caller.

#include <boost/algorithm/string/erase.hpp>
#include <boost/algorithm/string/split.hpp>

#include "engine/error_json.hpp"
#include "engine/text_faults.hpp"
#include "engine/utf8_path.hpp"
#include "host/errors.hpp"
#include "host/wall_clock.hpp"
#include "net/call.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"
#include "store/file_kinds.hpp"

namespace parlor {

namespace {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  return boost::split(parts, text, [=](char letter) { return letter == separator; });
}

std::optional<std::vector<std::string>> match(std::string_view pattern, std::string_view path) {
  const auto wanted = split(pattern, '/');
  const auto given = split(path, '/');
  if (wanted.size() != given.size()) return std::nullopt;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (wanted[i] != "*" && wanted[i] != given[i]) return std::nullopt;
    if (wanted[i] == "*") names.push_back(given[i]);
  }
  return names;
}

/// Null if there is none.
const Route* find_route(std::string_view method, std::string_view path) {
  for (const Route& route : all_routes()) {
    if (route.method == method && match(route.path, path)) return &route;
  }
  return nullptr;
}

/// 405 if the path has routes for other methods, and otherwise 404.
Response no_route(std::string_view path) {
  std::string methods;
  for (const Route& route : all_routes()) {
    if (!match(route.path, path)) continue;
    methods.append(methods.empty() ? "" : ", ").append(route.method == "GET" ? "GET, HEAD" : route.method);
  }
  if (methods.empty())
    return Call::failure(Status::not_found, refusals::bad_request(errors::no_such_route()));
  Response response =
      Call::failure(Status::method_not_allowed, refusals::bad_request(errors::wrong_method()));
  response.allow = methods;
  return response;
}

void dispatch(const Route& route, const Call& call) {
  const bool needs_invitation = route.caller == Caller::invited && call.site->needs_invitation(*call.request);
  if (route.caller != Caller::profile && route.caller != Caller::banned_too && !needs_invitation)
    return route.handle(call);
  if (call.site->is_database_away()) return call.reply(database_away());
  call.site->host.store().find_visitor(
      bearer_token(*call.request), call.request->address, [&route, call = call](const auto& found) mutable {
        if (!found) return call.fail(Status::failed, refusals::storage(found.error()));
        if (!*found && route.caller == Caller::invited)
          return call.fail(Status::forbidden, refusals::not_invited());
        if (!*found) return call.fail(Status::unauthorized, refusals::unknown_profile());
        call.profile = (*found)->profile;
        call.restrictions = (*found)->restrictions;
        if (call.restrictions.banned_until > 0 && route.caller != Caller::banned_too && !call.from_owner())
          return call.reply(banned_until(call.restrictions.banned_until));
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

json failure_json(const Error& refusal) {
  json body = error_json(refusal);
  body["error"] = refusal.message.code;
  return body;
}

void erase_from_strings(json& value, const std::string& text) {
  if (value.is_string()) boost::erase_all(value.get_ref<std::string&>(), text);
  if (!value.is_structured()) return;
  for (json& member : value) erase_from_strings(member, text);
}

}  // namespace

const std::vector<Route>& all_routes() {
  static const std::vector<Route> all = [] {
    std::vector<Route> gathered;
    for (const RouteTable& routes :
         {host_routes, profile_routes, recovery_routes, room_routes, document_routes, save_routes,
          replay_routes, owner_routes, party_routes, invite_routes, leaderboard_routes, moderation_routes,
          privacy_routes, pack_routes, world_link_routes, quick_routes, node_routes})
      gathered.insert(gathered.end(), routes);
    return gathered;
  }();
  return all;
}

/// A disk error may name a file, and a visitor must not learn the data folder's path.
void Call::refuse_file(const Error& why) const {
  const std::filesystem::path& folder = site->host.store().space().folder();
  json answer = failure_json(refusals::bad_file(why));
  erase_from_strings(answer, utf8_of(folder / ""));
  reply(json_response(answer, Status::bad_request));
}

void Call::answer_from_store(std::function<Response(Store&)> work) const {
  ask_store<Response>(std::move(work),
                      [](const Call& call, Response response) { call.reply(std::move(response)); });
}

Response Call::json_response(const json& value, Status status) {
  return {.status = status,
          .type = "application/json",
          .body = value.dump(-1, ' ', false, json::error_handler_t::replace)};
}

Response Call::failure(Status status, const Error& refusal) {
  return json_response(failure_json(refusal), status);
}

Response banned_until(std::int64_t unix_seconds) {
  return Call::failure(Status::forbidden, refusals::banned(minutes_until(unix_seconds)));
}

Response database_away() {
  Response response = Call::failure(Status::unavailable, refusals::database_away());
  response.retry_after = Membership::silence;
  return response;
}

Response no_space() { return Call::failure(Status::no_space, refusals::storage(errors::no_space())); }

std::size_t upload_limit(const Request& request, const Site& site) {
  const Limits& allowed = site.host.limits();
  // The owner may upload anything that the host could store, such as a world downloaded from it.
  return (site.is_from_owner(request) ? std::max(allowed.upload_mb, allowed.disk_mb) : allowed.upload_mb) *
         megabyte;
}

std::size_t body_limit(const Request& request, const Site& site) {
  // Up to this size, a file that is too large for its kind is read, and gets that kind's own message.
  constexpr std::size_t for_any_kind = 64 * megabyte;
  const Route* route = find_route(request.method, request.path);
  if (route == nullptr || route->body != Body::file) return limits::request_body_bytes;
  const auto kind =
      find_kind(site.host.games(), query_value(request.query, "game"), query_value(request.query, "kind"));
  return std::min(upload_limit(request, site), std::max(for_any_kind, kind ? kind->max_bytes : 0));
}

void answer_api(Site& site, Request request, const Reply& reply) {
  Call call{.site = &site, .request = std::make_shared<Request>(std::move(request)), .reply = reply};
  const std::string& path = call.request->path;
  const Route* route = find_route(call.request->method, path);
  if (route == nullptr) return call.reply(no_route(path));

  call.names = match(route->path, path).value();
  call.body = route->body == Body::json ? parse_body(call.request->body) : json::object();
  if (!call.body.is_object())
    return call.bad_request(json_fault(call.request->body).value_or(errors::body_not_an_object()));
  if ((route->caller == Caller::owner && !call.from_owner()) ||
      (route->caller == Caller::node && !call.request->is_from_node))
    return call.fail(Status::forbidden, refusals::not_owner());
  route_home(call, route->body == Body::file || route->caller == Caller::node ? Home::here : route->home,
             [route](const Call& here) { dispatch(*route, here); });
}

}  // namespace parlor
