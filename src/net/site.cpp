#include "net/site.hpp"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "net/call.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"

namespace parlor {

namespace {

Response serve(const Asset& asset, const Request& request) {
  const bool gzipped = request.accepts_gzip && !asset.gzipped.empty();
  // Everything but the page has a hash of its content in its name.
  return {.type = std::string(asset.type),
          .cache = asset.path == "/" ? "no-cache" : "public, max-age=31536000, immutable",
          .gzipped = gzipped,
          .static_body = gzipped ? asset.gzipped : asset.content};
}

Response serve_metrics(const Site& site, const Request& request) {
  if (!site.metrics_token)
    return {.status = Status::not_found, .body = "The owner has not given this host a --metrics-token.\n"};
  if (hash_secret(bearer_token(request)) != *site.metrics_token)
    return {.status = Status::unauthorized, .body = "Send the metrics token as a Bearer authorization.\n"};
  return {.type = "text/plain; version=0.0.4; charset=utf-8",
          .body = write_metrics(site.host, site.rate_limits)};
}

Response readiness(const Site& site) {
  if (site.host.stopping()) return {.status = Status::unavailable, .body = "draining\n"};
  if (site.is_database_away()) return {.status = Status::unavailable, .body = "no database\n"};
  return {.body = "ok\n"};
}

}  // namespace

std::string bearer_token(const Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  if (!boost::istarts_with(request.authorization, scheme)) return {};
  return boost::trim_copy(request.authorization.substr(scheme.size()));
}

Response refusal(const Request& request, Status status, const Error& error) {
  if (request.path.starts_with("/api/")) return Call::failure(status, error);
  return {.status = status, .body = "Parlor cannot answer: " + error.text() + ".\n"};
}

Response over_rate(const Request& request, const Error& error, Rate rate) {
  Response response = refusal(request, Status::too_many, error);
  response.retry_after =
      std::chrono::ceil<std::chrono::seconds>(std::chrono::duration<double>(1 / rate.per_second));
  return response;
}

std::optional<Response> Site::check_access(const Request& request) {
  // The node that it came to first has checked it.
  if (request.is_from_node) return std::nullopt;
  std::vector<OriginPolicy> policies{origins};
  if (request.entrance) {
    for (const std::string& url : request.entrance->urls) policies.emplace_back("", url);
    anywhere.note_visit(*request.entrance, request.host);
  }
  if (std::ranges::none_of(policies,
                           [&](const OriginPolicy& one) { return one.allows_host(request.host); })) {
    return Response{
        .status = Status::forbidden,
        .body = "This host does not answer to that name. Its owner can allow it with --public-url.\n"};
  }
  if (std::ranges::none_of(policies, [&](const OriginPolicy& one) {
        return one.allows_origin(request.origin, request.host);
      })) {
    return Response{.status = Status::forbidden, .body = "Requests from other sites are refused.\n"};
  }
  if (!rate_limits.requests.spend(request.address, host.loop().now()))
    return over_rate(request, refusals::too_fast(), host.limits().requests());
  return std::nullopt;
}

void Site::answer(Request request, const Reply& reply) {
  if (request.path.starts_with("/api/")) return answer_api(*this, std::move(request), reply);
  if (request.method != "GET")
    return reply(
        {.status = Status::method_not_allowed, .body = "Only GET works here.\n", .allow = "GET, HEAD"});
  if (request.path == "/healthz") return reply({.body = "ok\n"});
  if (request.path == "/readyz") return reply(readiness(*this));
  if (constexpr std::string_view locate = "/locate/"; request.path.starts_with(locate))
    return locate_room(*this, request.path.substr(locate.size()), reply);
  if (request.path == "/metrics") return reply(serve_metrics(*this, request));
  const auto asset = std::ranges::find(assets, request.path, &Asset::path);
  if (asset == assets.end()) return reply({.status = Status::not_found, .body = "There is nothing here.\n"});
  reply(serve(*asset, request));
}

}  // namespace parlor
