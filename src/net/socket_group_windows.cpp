// Windows has no epoll, so Asio waits for each socket, and reads are never deferred.

#include <boost/asio/bind_executor.hpp>
#include <map>
#include <tuple>
#include <utility>

#include "net/socket_group.hpp"

namespace parlor {

namespace {

struct WatchedSocket : std::enable_shared_from_this<WatchedSocket> {
  WatchedSocket(Socket given, StrandExecutor executor, SocketGroup::Member& owner)
      : socket(std::move(given)), strand(std::move(executor)), member(owner) {}

  /// The handler does nothing once the socket has been removed, and keeps it while it runs.
  void wait(Socket::wait_type kind, void (WatchedSocket::*then)()) {
    socket.async_wait(kind,
                      boost::asio::bind_executor(strand, [weak = weak_from_this(), then](auto /*error*/) {
                        if (const auto self = weak.lock()) ((*self).*then)();
                      }));
  }

  void read() {
    member.on_readable();
    if (socket.is_open()) wait(Socket::wait_read, &WatchedSocket::read);
  }

  void write() {
    is_waiting_to_write = false;
    member.on_writable();
    wait_to_write();
  }

  void wait_to_write() {
    if (wants_room && !std::exchange(is_waiting_to_write, true))
      wait(Socket::wait_write, &WatchedSocket::write);
  }

  Socket socket;
  StrandExecutor strand;
  SocketGroup::Member& member;
  bool wants_room = false;
  bool is_waiting_to_write = false;
};

class AsioGroup final : public SocketGroup {
 public:
  explicit AsioGroup(StrandExecutor strand) : SocketGroup(std::move(strand)) {}

  void add(Socket socket, Member& member) override {
    socket.non_blocking(true);
    const auto& added = sockets_[&member] =
        std::make_shared<WatchedSocket>(std::move(socket), strand(), member);
    added->wait(Socket::wait_read, &WatchedSocket::read);
  }
  std::size_t read(Member& member, boost::asio::mutable_buffer into, ErrorCode& error) override {
    return sockets_.at(&member)->socket.read_some(into, error);
  }
  std::size_t write(Member& member, boost::asio::const_buffer from, ErrorCode& error) override {
    return sockets_.at(&member)->socket.write_some(from, error);
  }
  void watch_for_room(Member& member, bool on) override {
    sockets_.at(&member)->wants_room = on;
    sockets_.at(&member)->wait_to_write();
  }

 private:
  void close(Member& member) override {
    ErrorCode ignored;
    std::ignore = sockets_.extract(&member).mapped()->socket.close(ignored);
  }

  std::map<const Member*, std::shared_ptr<WatchedSocket>> sockets_;
};

}  // namespace

std::shared_ptr<SocketGroup> SocketGroup::open(boost::asio::io_context& /*home*/, StrandExecutor strand) {
  return std::make_shared<AsioGroup>(std::move(strand));
}

}  // namespace parlor
