#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "game/game.hpp"
#include "store/store.hpp"

namespace parlor {

struct ServerSettings {
  std::string address = "127.0.0.1";
  std::uint16_t port = 0;  ///< Zero for any that is free.
  std::string public_url;
};

struct ServerLinks {
  std::string owner;  ///< Whoever opens this is the host's owner.
  std::optional<std::string> shared;
};

/// Serves the games until Ctrl+C or SIGTERM. Calls `on_ready` once it is listening.
OrProblem<void> run_server(const ServerSettings& settings, Store& store, const Games& games,
                           const std::function<void(const ServerLinks&)>& on_ready);

}  // namespace parlor
