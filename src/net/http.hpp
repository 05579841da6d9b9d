// Requests and responses as plain data, so that only two files pay for compiling Beast.

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace parlor {

enum class Status : std::uint16_t {
  ok = 200,
  created = 201,
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  method_not_allowed = 405,
  conflict = 409,
  too_large = 413,
  too_many = 429,
  failed = 500,
  unavailable = 503,
};

struct Request {
  std::string method;
  std::string path;  ///< Without its query.
  std::string host;
  std::string origin;
  std::string authorization;
  std::string owner_key;
  bool accepts_gzip = false;
  std::string body;
  std::string query;
  std::string address;  ///< See `Proxies::visitor`.
};

struct Response {
  Status status = Status::ok;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::string cache = "no-store";
  bool gzipped = false;
  std::string file_name;  ///< For a download.
  std::string_view lasting_body;  ///< In place of `body`, for what outlives every request.

  [[nodiscard]] std::string_view content() const { return body.empty() ? lasting_body : body; }
};

using Reply = std::function<void(Response)>;

}  // namespace parlor
