#pragma once

#include <boost/asio/basic_socket_acceptor.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>

#include "net/loop_pool.hpp"

namespace parlor {

/// Accepts connections on one port. Those that it has accepted outlive it.
class Listener {
 public:
  using Endpoint = boost::asio::ip::tcp::endpoint;

  Listener(AsioLoop& loop, std::function<void(Socket)> on_connection);

  /// In place of wherever it was listening.
  Expected<void> listen(const Endpoint& endpoint);
  void close();
  [[nodiscard]] const Endpoint& endpoint() const { return endpoint_; }

 private:
  using Acceptor = boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor>;

  void accept();

  AsioLoop& loop_;
  std::function<void(Socket)> on_connection_;
  Acceptor acceptor_;
  Endpoint endpoint_;
  int times_closed_ = 0;
  std::unique_ptr<Timer> retry_;
};

}  // namespace parlor
