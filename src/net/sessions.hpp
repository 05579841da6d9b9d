#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "net/site.hpp"

namespace parlor {

using Socket = boost::asio::ip::tcp::socket;
using HttpRequest = boost::beast::http::request<boost::beast::http::string_body>;

// Each of these keeps itself alive until its socket closes.

void serve_http(Socket socket, Site& site);
void serve_websocket(Socket socket, const HttpRequest& upgrade, Host& host, std::string room_code);

}  // namespace parlor
