#include "cli/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>

#include "host/log.hpp"
#include "net/errors.hpp"
#include "net/origin_policy.hpp"
#include "store/postgres.hpp"

namespace parlor {

namespace {

constexpr std::size_t shortest_secret = 16;

CLI::Option* add_number(CLI::App& command, const std::string& name, auto& value, int least, int most,
                        const char* help) {
  return add_value(command, name, "N", value, help)
      ->capture_default_str()
      ->transform(as_whole_number(least, most));
}

void add_limits(CLI::App& command, Limits& limits) {
  constexpr int million = 1'000'000;
  const auto limit = [&](const std::string& name, int& value, const char* help, int least = 1,
                         int most = million) {
    add_number(command, "--max-" + name, value, least, most, help)->group("Limits");
  };
  limit("connections", limits.connections, "Open connections");
  limit("connections-per-address", limits.connections_per_address, "Those from one address");
  limit("requests-per-second", limits.requests_per_second, "HTTP requests from one address");
  limit("profiles-per-hour", limits.profiles_per_hour, "New visitors from one address");
  limit("rooms", limits.rooms, "Open rooms");
  limit("rooms-per-profile", limits.rooms_per_profile, "Those made by one profile");
  limit("idle-minutes", limits.idle_minutes, "How long a room stays open with nobody doing anything");
  limit("message-bytes", limits.message_bytes, "The size of a message from a player", 1024, 65'536);
  limit("messages-per-second", limits.messages_per_second, "Messages from one player");
  limit("password-tries-per-minute", limits.password_tries_per_minute, "Wrong passwords for one room");
  limit("upload-mb", limits.upload_mb, "The size of an uploaded file", 1, 16'384);
  limit("uploads-per-minute", limits.uploads_per_minute, "Files that one profile adds");
  limit("transit-mb", limits.transit_mb, "Files on their way in or out");
  limit("documents-per-profile", limits.documents_per_profile, "Documents that one profile keeps");
  limit("disk-mb-per-profile", limits.disk_mb_per_profile, "Their size");
  limit("disk-mb", limits.disk_mb, "The size of the whole data folder", 1, 100 * million);
  limit("recordings-mb", limits.recordings_mb, "The size of all the replays that nobody keeps");
}

/// As CLI11 wants a check: its error's text, or none.
auto reporting(auto check) {
  return [check](const std::string& text) {
    const Expected<void> checked = check(text);
    return checked ? "" : checked.error().text();
  };
}

std::string check_ice_server(const std::string& url) {
  const bool is_ascii = std::ranges::all_of(url, [](unsigned char byte) { return byte <= '~'; });
  return is_ascii ? check_ice_url(url) : errors::name_not_ascii().text();
}

std::string read_log_level(std::string& level) {
  boost::to_lower(level);
  if (std::ranges::count(severity_names, level) > 0) return {};
  return errors::not_one_of(fmt::to_string(fmt::join(severity_names, ", "))).text();
}

std::string check_tunnel_command(const std::string& command) {
  return command.contains(port_placeholder) ? "" : errors::command_lacks_port(port_placeholder).text();
}

std::string check_secret(const std::string& secret) {
  const bool valid =
      secret.size() >= shortest_secret && boost::all(secret, boost::is_alnum() || boost::is_any_of("-_"));
  return valid ? ""
               : fmt::format("must be at least {} letters, digits, hyphens and underscores", shortest_secret);
}

}  // namespace

bool takes_a_path(const CLI::Option& option) {
  return option.get_type_name() == "DIR" || option.get_type_name() == "FILE";
}

void add_data_option(CLI::App& command, ServeArguments& arguments) {
  add_value(command, "--data", "DIR", arguments.data, "The data folder; by default, in the user's own");
  add_value(command, "--config", "FILE", arguments.config, "A TOML file of settings")->configurable(false);
}

void add_database_option(CLI::App& command, ServeArguments& arguments) {
  add_value(command, "--database", "URL", arguments.server.database,
            "The PostgreSQL database that several nodes share")
      ->check(reporting(check_database_url));
}

void add_rules_option(CLI::App& command, ServeArguments& arguments) {
  add_value(command, "--rules", "FILE", arguments.rules,
            "A rules file or a pack to play by; give one for each game to change");
}

void add_serve_options(CLI::App& command, ServeArguments& arguments) {
  ServerSettings& server = arguments.server;
  IceServers& ice = server.ice_servers;
  const auto add = [&](const char* name, const char* type, auto& value, const char* help) {
    return add_value(command, name, type, value, help);
  };
  add("--host", "ADDR", server.address, "The address to listen on; 0.0.0.0 for every network")
      ->capture_default_str()
      ->check(reporting(check_host_address));
  add_number(command, "--port", server.port, 0, UINT16_MAX, "The port to listen on; 0 for any that is free");
  add_data_option(command, arguments);
  add_database_option(command, arguments);
  add("--node-address", "IP:PORT", server.node_address, "Where nginx and the other nodes reach this one")
      ->check(reporting(check_node_address));
  command.add_flag("--no-open", arguments.no_open, "Do not open a browser");
  command
      .add_flag("--desktop", arguments.desktop,
                "As from an icon: open a window, and show a failure in a dialog")
      ->configurable(false);
  add_rules_option(command, arguments);
  add("--public-url", "URL", server.public_url,
      "The address that friends use, behind a proxy or a domain name")
      ->check(reporting(check_public_url));
  add("--trusted-proxy", "ADDR", server.trusted_proxies,
      "A proxy whose X-Forwarded-For is believed, or a range of them")
      ->check(reporting(check_trusted_proxy));
  add("--tunnel-command", "COMMAND", server.anywhere.tunnel_command,
      "For Invite: runs a tunnel to {port}, and prints its https:// address")
      ->check(check_tunnel_command);
  add_number(command, "--router-port", server.anywhere.router_port, 1, UINT16_MAX,
             "The port that Invite asks the router for");
  add_number(command, "--router-lease-seconds", server.anywhere.router_lease_seconds, 2, 604'800,
             "How long the router keeps that port if Parlor is killed");
  command.add_flag("--public", server.policy.is_public,
                   "A host for strangers, with quick play and leaderboards");
  add_number(command, "--quick-wait-seconds", server.policy.quick_wait_seconds, 1, 50,
             "How long quick play waits for people before bots fill in");
  command.add_flag("--stranger-voice", server.policy.stranger_voice,
                   "Allow voice between strangers, who can then learn each other's addresses");
  add("--word-list", "FILE", arguments.word_list, "Words that are not allowed in names and chat");
  add("--owner-key", "KEY", server.owner_key, "The owner's key; by default, a new one at each start")
      ->check(check_secret);
  add("--metrics-token", "KEY", server.metrics_token, "Serve /metrics to whoever has this")
      ->check(check_secret);
  add("--ice-server", "URL", ice.urls, "A STUN or TURN server for voice; by default, none")
      ->check(check_ice_server);
  add("--turn-username", "NAME", ice.turn_username, "What players give the TURN servers");
  add("--turn-password", "KEY", ice.turn_password, "Its password");
  add_number(command, "--grace-seconds", server.grace_seconds, 0, 86'400,
             "How long matches may go on after SIGTERM: 60, or on a node 1800");
  add_number(command, "--loops", server.loops, 0, 256, "How many cores to spread rooms over; 0 for all");
  add("--log-level", "LEVEL", arguments.log_level, "The least that is logged")
      ->capture_default_str()
      ->transform(CLI::Validator(read_log_level, fmt::format("{{{}}}", fmt::join(severity_names, ","))));
  add_limits(command, server.limits);
}

}  // namespace parlor
