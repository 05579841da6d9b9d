#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "child.hpp"
#include "sockets.hpp"

namespace parlor::bench {

/// The real `parlor`, with a data folder of its own, and with room for a crowd from one address.
class RunningHost {
 public:
  struct Settings {
    std::string rules;  ///< The text of a rules file, if any.
    std::optional<int> core;  ///< As `pin_to_core` takes it.
    std::string database;  ///< For a node.
  };

  explicit RunningHost(const Settings& settings);
  RunningHost(const RunningHost&) = delete;
  RunningHost& operator=(const RunningHost&) = delete;
  ~RunningHost();

  /// Its token.
  [[nodiscard]] std::string new_profile() const;
  /// Its code.
  [[nodiscard]] std::string new_room(const std::string& token, const nlohmann::json& params) const;
  [[nodiscard]] nlohmann::json as_owner(const std::string& method, const std::string& path) const;
  /// Of a node, whether the room is its own.
  [[nodiscard]] bool has_room(const std::string& code) const;
  [[nodiscard]] double metric(const std::string& name) const;
  /// How many of a game's steps have begun within each time of being due, in ms. The last time is infinite.
  [[nodiscard]] std::map<double, double> lateness(std::string_view game) const;

  [[nodiscard]] int port() const { return port_; }
  [[nodiscard]] const std::string& build() const { return build_; }
  [[nodiscard]] const Child& process() const { return *process_; }

 private:
  std::filesystem::path folder_;
  std::string key_;
  std::optional<Child> process_;
  int port_ = 0;
  std::string build_;
};

}  // namespace parlor::bench
