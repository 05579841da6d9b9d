#pragma once

#include "net/http.hpp"
#include "net/loop_pool.hpp"

namespace parlor {

/// `address` is "IP:PORT", with an IPv6 address in brackets. Nothing if it is not that.
std::optional<boost::asio::ip::tcp::endpoint> node_endpoint(const std::string& address);

/// One exchange, on a connection of its own. See `NodeTransport`.
void send_to_node(AsioLoop& loop, const std::string& address, const Request& request,
                  std::function<bool()> is_worth_waiting, std::function<void(std::optional<Response>)> then);

}  // namespace parlor
