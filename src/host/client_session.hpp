#pragma once

#include <memory>
#include <string>

#include "host/room_thread.hpp"

namespace parlor {

namespace shell {
struct Hello;
}

/// One socket's dealings with the host: its greeting, its heartbeat, and the checks that each message passes
/// on its way to a room. Whatever it does wrong ends this visit and nothing else.
class ClientSession : public std::enable_shared_from_this<ClientSession> {
 public:
  ClientSession(RoomThread& room_thread, Connection& connection, std::string room_code);
  ClientSession(const ClientSession&) = delete;
  ClientSession& operator=(const ClientSession&) = delete;
  ~ClientSession() { end(); }

  /// The bytes must be aligned as a FlatBuffer needs.
  void receive(Bytes message);
  void dismiss(Dismissal why);
  /// The connection is gone.
  void end();

 private:
  enum class Stage : std::uint8_t { greeting, checking, in_room, ended };

  void receive_from_shell(Bytes message);
  void greet(const shell::Hello& hello);
  void enter(const Profile& profile, const std::string& password);
  void beat();
  void hear_pong(std::uint32_t nonce);

  RoomThread& room_thread_;
  Loop& loop_;
  Connection& connection_;
  std::string room_code_;
  Stage stage_ = Stage::greeting;
  std::weak_ptr<Room> room_;
  TokenBucket messages_{room_thread_.context.limits.messages()};
  TokenBucket requests_{limits::room_requests};

  TimePoint heard_at_;
  std::optional<std::uint32_t> nonce_;  ///< Of the ping that is unanswered.
  TimePoint pinged_at_;
  Duration round_trip_{};
  std::unique_ptr<Timer> heartbeat_;
};

}  // namespace parlor
