#pragma once

#include <chrono>
#include <string>
#include <thread>

#include "host/loop.hpp"
#include "net/way.hpp"

namespace parlor {

/// Whether nobody on the internet could reach this IPv4 address: RFC 1918, carrier-grade NAT and the like.
bool is_private_address(const std::string& address);

/// Has the router forward a port, by UPnP, and renews the lease. Its calls block, so it has a thread.
class RouterPort {
 public:
  struct Request {
    int own_port = 0;
    int wanted_port = 0;  ///< On the router. If that is taken, others are tried.
    std::chrono::seconds lease{};
  };

  /// Destroying it waits until the router has been told to remove the mapping. The loop must outlast that.
  explicit RouterPort(Loop& loop) : loop_(loop) {}

  void open(const Request& request, const WayListener& listener);
  /// Returns at once. The listener hears no more.
  void close() { thread_.request_stop(); }

 private:
  Loop& loop_;
  std::jthread thread_;
};

}  // namespace parlor
