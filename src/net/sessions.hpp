#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "net/proxies.hpp"
#include "net/site.hpp"
#include "net/strand_executor.hpp"

namespace parlor {

using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// A connection's slot in the connection quota.
struct Admission {
  Quota::Share share;  ///< Null if the connection is to be dropped without a refusal.
  bool crowded = false;
};

struct Upgrade {
  HttpRequest request;
  Admission admission;
};

// Each of these keeps itself alive until its socket closes.

void serve_http(Socket socket, Site& site, const Proxies& proxies);
/// Moves the socket to the room's strand.
void serve_websocket(Socket socket, Upgrade upgrade, std::shared_ptr<RoomHandle> handle);

}  // namespace parlor
