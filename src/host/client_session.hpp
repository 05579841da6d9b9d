#pragma once

#include <memory>
#include <string>

#include "host/room_thread.hpp"

namespace parlor {

namespace shell {
struct Hello;
}

/// The host's side of one socket: its handshake, its heartbeat, and the size, rate and format checks on each
/// message before it reaches a room. A violation closes this session and affects nothing else.
class ClientSession : public std::enable_shared_from_this<ClientSession> {
 public:
  ClientSession(RoomThread& room_thread, Connection& connection, std::string room_code);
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
  void enter(const Profile& profile, const std::string& password);
  void on_heartbeat();
  void on_pong(std::uint32_t nonce);

  RoomThread& room_thread_;
  Loop& loop_;
  Connection& connection_;
  std::string room_code_;
  State state_ = State::awaiting_hello;
  std::weak_ptr<Room> room_;
  TokenBucket messages_{room_thread_.context.limits.messages()};
  TokenBucket requests_{limits::room_requests};

  TimePoint last_pong_at_;
  std::optional<std::uint32_t> nonce_;  ///< Of the outstanding ping.
  TimePoint pinged_at_;
  Duration round_trip_{};
  std::unique_ptr<Timer> heartbeat_;
};

}  // namespace parlor
