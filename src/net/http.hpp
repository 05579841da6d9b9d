// Requests and responses as plain data, so that few files pay for compiling Beast.

#pragma once

#include <chrono>
#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "net/entrance.hpp"
#include "store/disk_space.hpp"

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
  headers_too_large = 431,
  failed = 500,
  unavailable = 503,
  no_space = 507,
};

struct Request {
  std::string method;
  std::string path;  ///< Percent-decoded, and without its query.
  std::string host;
  std::string origin;
  std::string authorization;
  std::string owner_key;
  bool accepts_gzip = false;
  std::string body;
  std::string query;
  std::string address;  ///< See `Proxies::visitor`.
  std::string cookies;
  std::shared_ptr<ScratchFile> body_file;  ///< In place of `body`, for a large upload.
  std::shared_ptr<const Entrance> entrance;  ///< Null unless it came by a way that Invite opened.
  std::string node_key;  ///< See `Cluster::key`.
  bool is_from_node = false;  ///< It has that key, or the host is asking itself.
  int hops = 0;  ///< How many nodes have sent it on.

  [[nodiscard]] bool is_from_outside() const { return entrance && entrance->is_from_outside(); }
};

/// A download that is read from the disk as it is sent.
struct FileBody {
  explicit FileBody(const std::filesystem::path& path, std::shared_ptr<ScratchFile> scratch = {})
      : temporary(std::move(scratch)),
        stream(path, std::ios::binary),
        size(static_cast<std::int64_t>(std::filesystem::file_size(path))) {}

  std::shared_ptr<ScratchFile> temporary;
  std::ifstream stream;
  std::int64_t size;
};

struct Response {
  Status status = Status::ok;
  std::string type = "text/plain; charset=utf-8";
  std::string body;
  std::string cache = "no-store";
  bool gzipped = false;
  std::string file_name;  ///< For a download.
  std::string_view static_body;  ///< In place of `body`, for static data.
  std::shared_ptr<FileBody> file;  ///< In place of `body`.
  std::string set_cookie;
  std::string allow;  ///< The methods to list with 405.
  std::chrono::seconds retry_after{60};  ///< Sent with 429 and 503.
  std::string node;  ///< The address that /locate/ answers with.

  [[nodiscard]] std::string_view content() const { return body.empty() ? static_body : body; }
};

using Reply = std::function<void(Response)>;

/// Sends a request to the node at an address, and asks `is_worth_waiting` now and then. `then` is given
/// nothing if there was no answer.
using NodeTransport = std::function<void(const std::string& address, const Request& request,
                                         std::function<bool()> is_worth_waiting,
                                         std::function<void(std::optional<Response>)> then)>;

}  // namespace parlor
