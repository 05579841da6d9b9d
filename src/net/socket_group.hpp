// The sockets of one room, which are read and written in batches. What a tick sends is gathered and written
// in runs of system calls. On Linux the group also has an epoll instance of its own, so a busy room can leave
// its sockets unwatched between ticks, and then read just those that have data, with one call each.

#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "net/strand_executor.hpp"

namespace parlor {

/// Only its strand may use it.
class SocketGroup : public std::enable_shared_from_this<SocketGroup> {
 public:
  using ErrorCode = boost::system::error_code;

  /// Whoever reads and writes a socket. It must not be destroyed from within one of its calls.
  class Member {
   public:
    virtual ~Member() = default;
    /// There is something to read, or the connection has ended. False if it may not have read all.
    virtual bool on_readable() = 0;
    virtual void on_writable() = 0;

    /// The group's own, kept here so that it needs no lookup.
    struct {
      int descriptor = -1;
      std::uint32_t events = 0;
    } polled;
  };

  /// Implemented once for each operating system.
  static std::shared_ptr<SocketGroup> open(boost::asio::io_context& home, StrandExecutor strand);
  virtual ~SocketGroup() = default;

  virtual void add(Socket socket, Member& member) = 0;
  /// Closes its socket.
  void remove(Member& member);
  // Neither of these waits.
  virtual std::size_t read(Member& member, boost::asio::mutable_buffer into, ErrorCode& error) = 0;
  virtual std::size_t write(Member& member, boost::asio::const_buffer from, ErrorCode& error) = 0;
  /// While it is on, `on_writable` is called whenever the socket has room again.
  virtual void watch_for_room(Member& member, bool on) = 0;
  /// See `Strand`.
  virtual void defer_reads(bool /*defer*/) {}
  virtual void read_deferred() {}

  /// Calls its `on_writable` after the current handler.
  void send_soon(Member& member);
  /// How long its sending has taken since the last call.
  std::chrono::nanoseconds take_time_sending() { return std::exchange(time_sending_, {}); }

  [[nodiscard]] const StrandExecutor& strand() const { return strand_; }

 protected:
  explicit SocketGroup(StrandExecutor strand) : strand_(std::move(strand)) {}

 private:
  virtual void close(Member& member) = 0;
  void send_some();

  StrandExecutor strand_;
  std::vector<Member*> senders_;
  bool is_sending_ = false;
  std::chrono::nanoseconds time_sending_{};
};

}  // namespace parlor
