#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/error.hpp"
#include "net/entrance.hpp"

namespace parlor {

/// What the routes need from the server.
class ServerControl {
 public:
  virtual ~ServerControl() = default;

  /// The address to give friends on its network or through its proxy; nothing while they cannot connect.
  [[nodiscard]] virtual std::optional<std::string> shared_url() const = 0;
  virtual Expected<void> open_to_lan() = 0;
  /// Whether `open_to_lan` is what gave it a shared address, so that `close_to_lan` can take it back.
  [[nodiscard]] virtual bool was_opened_to_lan() const = 0;
  virtual Expected<void> close_to_lan() = 0;

  /// Listens on a second port, which it returns, for visitors from outside.
  virtual Expected<int> open_entrance(std::shared_ptr<Entrance> entrance) = 0;
  virtual void close_entrance() = 0;

  /// Saves and stops, as Ctrl+C does.
  virtual void quit() = 0;
};

}  // namespace parlor
