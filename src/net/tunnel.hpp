#pragma once

#include <deque>
#include <optional>

#include "net/child_process.hpp"
#include "net/way.hpp"

namespace parlor {

constexpr std::string_view port_placeholder = "{port}";

/// What runs a tunnel to that port on loopback. `own_command` is the setting, for `Way::command`.
Expected<CommandLine> tunnel_command(Way way, const std::string& own_command, int port);

/// Keeps a tunnel program running. Once it has given an address, it is started again whenever it ends.
class Tunnel {
 public:
  /// `on_failed` may destroy it.
  Tunnel(Loop& loop, Way way, CommandLine command, WayListener listener);

  /// The last lines that it printed.
  [[nodiscard]] const std::deque<std::string>& output() const { return output_; }

 private:
  void start();
  void on_line(const std::string& line);
  void on_exit();
  void on_timer();
  void announce(const std::string& address);

  Loop& loop_;
  Way way_;
  CommandLine command_;
  WayListener listener_;
  std::optional<ChildProcess> process_;
  std::deque<std::string> output_;
  std::string unconnected_address_;
  bool has_had_address_ = false;
  TimePoint started_at_;
  std::chrono::seconds restart_delay_{1};
  std::unique_ptr<Timer> timer_;
};

}  // namespace parlor
