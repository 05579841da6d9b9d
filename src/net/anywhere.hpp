// Opens the host to the internet for an evening, through a tunnel program or the router.
//
// Outside visitors come in on a port of their own, so they cannot pass for anybody nearer, and closing that
// port takes the link back. An address is called working only once `curl` has fetched this host's id through
// it, which checks the name and the certificate as a friend's browser will.

#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "net/router_port.hpp"
#include "net/server_control.hpp"
#include "net/tunnel.hpp"

namespace parlor {

struct AnywhereSettings {
  std::string tunnel_command;
  int router_port = 7420;
  int router_lease_seconds = 1200;
};

/// It lives on the front loop.
class Anywhere {
 public:
  enum class State : std::uint8_t {
    off,
    starting,
    needs_approval,
    checking,
    working,
    unchecked,
    restarting,
    failed
  };
  static constexpr std::array<std::string_view, 8> state_names{
      "off", "starting", "needs_approval", "checking", "working", "unchecked", "restarting", "failed"};

  struct Status {
    State state = State::off;
    Way way{};
    std::string url;  ///< While it is working or unchecked. While it needs approval, where to give that.
    std::optional<Error> problem;  ///< Why it has failed, or could not be checked.
    std::deque<std::string> output;  ///< The last words of the tunnel program, or of the check.
  };

  Anywhere(Loop& loop, ServerControl& server, std::string host_id);

  [[nodiscard]] bool is_available(Way way) const;
  /// In place of any other way. It does nothing if this one is under way.
  Expected<void> open(Way way);
  void close();
  /// Many routers cannot reach their own outside address from within, so a visitor who does is the proof.
  void note_visit(const Entrance& entrance, const std::string& host_header);

  [[nodiscard]] const Status& status() const { return status_; }
  [[nodiscard]] bool is_open() const { return entrance_ != nullptr; }
  /// How often the owner has opened it. This tells their own change of address from a restarted tunnel's.
  [[nodiscard]] int openings() const { return openings_; }
  /// The link to give friends, if there is one.
  [[nodiscard]] std::optional<std::string> url() const;

  AnywhereSettings settings;
  bool is_open_to_all = false;  ///< The address alone lets a visitor in. Closing resets it.

 private:
  WayListener listener();
  void on_address(const std::string& url);
  void check_next_address();
  void on_checked(const std::string& url, const std::string& answer);
  void set_working(const std::string& url);
  void fail(const Error& why);

  Loop& loop_;
  ServerControl& server_;
  std::string host_id_;
  Status status_;
  int openings_ = 0;
  std::shared_ptr<Entrance> entrance_;
  std::optional<Tunnel> tunnel_;
  RouterPort router_{loop_};
  std::optional<ChildProcess> check_;
  std::size_t checks_made_ = 0;
  TimePoint doubted_at_;  ///< A check that fails after this makes the link unchecked.
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
