#include "net/site.hpp"

#include <algorithm>

namespace parlor {

namespace {

Response serve(const Asset& asset, const Request& request) {
  const bool gzipped = request.accepts_gzip && !asset.gzipped.empty();
  // Everything but the page has a hash of its content in its name.
  return {.type = std::string(asset.type),
          .body = std::string(gzipped ? asset.gzipped : asset.content),
          .cache = asset.path == "/" ? "no-cache" : "public, max-age=31536000, immutable",
          .gzipped = gzipped};
}

}  // namespace

std::optional<Response> Site::screen(const Request& request) const {
  if (!origins.allows_host(request.host)) {
    return Response{
        .status = Status::forbidden,
        .body = "This host does not answer to that name. Its owner can allow it with --public-url.\n"};
  }
  if (!origins.allows_origin(request.origin, request.host)) {
    return Response{.status = Status::forbidden, .body = "Requests from other sites are refused.\n"};
  }
  return std::nullopt;
}

void Site::answer(Request request, const Reply& reply) {
  if (request.path.starts_with("/api/")) return answer_api(*this, std::move(request), reply);
  if (request.method != "GET")
    return reply({.status = Status::method_not_allowed, .body = "Only GET works here.\n"});
  if (request.path == "/healthz") return reply({.body = "ok\n"});
  const auto asset = std::ranges::find(assets, request.path, &Asset::path);
  if (asset == assets.end()) return reply({.status = Status::not_found, .body = "There is nothing here.\n"});
  reply(serve(*asset, request));
}

}  // namespace parlor
