#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "host/room_handle.hpp"

namespace parlor {

namespace shell {
struct Hello;
}

/// Where a socket comes from.
struct SocketSource {
  std::string address;
  /// Null, or set from any thread once the owner has closed the way that it came in by.
  std::shared_ptr<const std::atomic<bool>> is_cut_off;
};

/// The host's side of one socket: its handshake, its heartbeat, and the size, rate and format checks on each
/// message before it reaches a room. A violation closes this session and affects nothing else.
class ClientSession : public std::enable_shared_from_this<ClientSession> {
 public:
  ClientSession(std::shared_ptr<RoomHandle> handle, Connection& connection, SocketSource source = {});
  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;
  ~ClientSession() { end(); }

  /// The bytes must be aligned as a FlatBuffer needs.
  void receive(Bytes message);
  void dismiss(Dismissal why);
  /// The connection is lost.
  void end();

 private:
  enum class State : std::uint8_t { awaiting_hello, authenticating, in_room, ended };

  void receive_from_shell(Bytes message);
  void on_hello(const shell::Hello& hello);
  void enter(const Visitor& visitor, const std::string& password, bool as_display, bool draws);
  void on_heartbeat();
  void on_pong(std::uint32_t nonce);
  /// Null unless it is in the room, and the room is there.
  [[nodiscard]] Room* room() const { return state_ == State::in_room ? handle_->room.get() : nullptr; }

  std::shared_ptr<RoomHandle> handle_;
  Loop& loop_;
  Connection& connection_;
  State state_ = State::awaiting_hello;
  TokenBucket messages_{handle_->context.limits.messages()};
  TokenBucket requests_{limits::room_requests};

  TimePoint last_pong_at_;
  std::optional<std::uint32_t> nonce_;  ///< Of the outstanding ping.
  TimePoint pinged_at_;
  Duration round_trip_{};
  SocketSource source_;
  std::unique_ptr<Timer> heartbeat_;
};

}  // namespace parlor
