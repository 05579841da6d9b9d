// A site on the toy host, asked without sockets.

#pragma once

#include <nlohmann/json.hpp>

#include "host/hosting.hpp"
#include "net/fake_server.hpp"
#include "net/site.hpp"

namespace parlor {

using nlohmann::json;

class Routes : public Hosting, public FakeServer {
 protected:
  explicit Routes(const Limits& given = {}) : Hosting(given) {}

  Response send(const Request& request) {
    std::vector<Response> responses;
    site.answer(request, [&](Response response) { responses.push_back(std::move(response)); });
    loop.run_for();
    EXPECT_EQ(responses.size(), 1U);
    if (const auto& file = responses.at(0).file)
      responses[0].body.assign(std::istreambuf_iterator(file->stream), {});
    return responses[0];
  }

  json call(const char* method, const std::string& path, const std::string& body = {}) {
    return json::parse(
        send({.method = method, .path = path, .authorization = "Bearer " + token, .body = body}).body);
  }

  json call_as_owner(const char* method, const std::string& path, const std::string& body = {}) {
    return json::parse(send({.method = method, .path = path, .owner_key = "the key", .body = body}).body);
  }

  json upload(const std::string& query, std::string_view content) {
    return json::parse(send({.method = "POST",
                             .path = "/api/documents",
                             .authorization = "Bearer " + token,
                             .body = std::string(content),
                             .query = query})
                           .body);
  }
  json library() { return call("GET", "/api/documents")["documents"]; }

  std::string token;
  std::array<Asset, 1> assets{{{"/", "text/html", "page", "packed"}}};
  RateLimits rate_limits{allowed};
  Site site{host,
            *this,
            rate_limits,
            OriginPolicy("Attic", "https://games.example.org/parlor/"),
            hash_secret("the key"),
            hash_secret("the metrics token"),
            assets};
};

}  // namespace parlor
