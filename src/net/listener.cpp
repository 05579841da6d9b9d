#include "net/listener.hpp"

#include <tuple>
#include <utility>

#include "net/errors.hpp"
#include "net/process.hpp"

namespace parlor {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

namespace {

constexpr std::chrono::milliseconds accept_again_after{100};

Error listen_error(const tcp::endpoint& endpoint, error_code why) {
  const std::string address = endpoint.address().to_string();
  if (why == asio::error::address_in_use) return errors::port_in_use(endpoint.port());
  if (why == asio::error::access_denied) return errors::port_forbidden(endpoint.port());
  if (why == boost::system::errc::address_not_available) return errors::address_not_here(address);
  return errors::cannot_listen({.address = address, .port = endpoint.port(), .cause = why.message()});
}

}  // namespace

Listener::Listener(AsioLoop& loop, std::function<void(Socket)> on_connection)
    : loop_(loop),
      on_connection_(std::move(on_connection)),
      acceptor_(loop.context()),
      retry_(loop.timer([this] { accept(); })) {}

Expected<void> Listener::listen(const Endpoint& endpoint) {
  close();
  try {
    // To reuse an address on Windows is to share it with whoever is listening there.
    acceptor_ = Acceptor(loop_.context(), endpoint, /*reuse_addr=*/!on_windows);
  } catch (const boost::system::system_error& failure) {
    return std::unexpected(listen_error(endpoint, failure.code()));
  }
  endpoint_ = acceptor_.local_endpoint();
  accept();
  return {};
}

void Listener::close() {
  error_code ignored;
  std::ignore = acceptor_.close(ignored);
  retry_->set(TimePoint::max());
  ++times_closed_;
}

void Listener::accept() {
  acceptor_.async_accept([this, opening = times_closed_](error_code error, Socket socket) {
    // A connection may have been accepted just before the port was closed.
    if (opening != times_closed_) return;
    // Out of descriptors, most likely. Trying again at once would spin.
    if (error) return retry_->set(loop_.now() + accept_again_after);
    std::ignore = socket.set_option(tcp::no_delay(true), error);
    accept();
    on_connection_(std::move(socket));
  });
}

}  // namespace parlor
