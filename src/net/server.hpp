#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "host/ice_servers.hpp"
#include "host/limits.hpp"
#include "host/policy.hpp"
#include "net/anywhere.hpp"
#include "net/assets.hpp"
#include "store/store.hpp"

namespace parlor {

struct ServerSettings {
  std::string address = "127.0.0.1";
  int port = 7420;  ///< Zero for any that is free.
  std::string public_url;
  std::vector<std::string> trusted_proxies;
  std::string owner_key;  ///< Empty for a new one at each start.
  std::string metrics_token;  ///< Empty for no metrics.
  int loops = 0;  ///< Zero for one a core.
  std::optional<int> grace_seconds;  ///< Its default is longer on a node.
  std::string database;  ///< A URL, which may have a password in it. Empty unless it is a node.
  std::string node_address;
  IceServers ice_servers;
  Limits limits;
  Policy policy;
  AnywhereSettings anywhere;
};

struct ServerLinks {
  std::string home;
  std::string owner;  ///< Whoever opens this is the host's owner.
  std::optional<std::string> shared;
};

struct Stopped {
  int rooms_unsaved = 0;
};

/// For `ServerSettings::address`, its `node_address`, and each of its `trusted_proxies`.
Expected<void> check_host_address(const std::string& text);
Expected<void> check_node_address(const std::string& text);
Expected<void> check_trusted_proxy(const std::string& text);

/// Serves the games until Ctrl+C, SIGTERM or the owner's Quit. Calls `on_ready` once it is listening.
Expected<Stopped> run_server(const ServerSettings& settings, Store& store, const Games& games,
                             const WebClient& client,
                             const std::function<void(const ServerLinks&)>& on_ready);

}  // namespace parlor
