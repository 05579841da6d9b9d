#pragma once

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "host/client_session.hpp"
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
  SocketSource source;
};

// Each of these keeps itself alive until its socket closes.

/// `entrance` is as in `Request`.
void serve_http(Socket socket, Site& site, const Proxies& proxies, std::shared_ptr<const Entrance> entrance);
/// Moves the socket to the room's strand.
void serve_websocket(Socket socket, Upgrade upgrade, std::shared_ptr<RoomHandle> handle);

}  // namespace parlor
