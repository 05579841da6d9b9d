#pragma once

#include "net/server_control.hpp"

namespace parlor {

/// A server with no sockets.
class FakeServer : public ServerControl {
 public:
  [[nodiscard]] std::optional<std::string> shared_url() const override { return url; }
  Expected<void> open_to_lan() override {
    url = "http://parlor.test/";
    return {};
  }
  [[nodiscard]] bool was_opened_to_lan() const override { return url.has_value(); }
  Expected<void> close_to_lan() override {
    url.reset();
    return {};
  }
  Expected<int> open_entrance(std::shared_ptr<Entrance> /*entrance*/) override { return 1; }
  void close_entrance() override {}
  void quit() override { ++quits; }

  std::optional<std::string> url;
  int quits = 0;
};

}  // namespace parlor
