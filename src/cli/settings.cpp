#include "cli/settings.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>
#include <charconv>

#include "cli/desktop.hpp"
#include "cli/errors.hpp"
#include "engine/errors.hpp"
#include "engine/quote.hpp"
#include "engine/toml_file.hpp"
#include "host/log.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

constexpr std::int64_t settings_version = 1;
constexpr std::size_t shortest_secret = 16;

CLI::Option* add_number(CLI::App& command, const std::string& name, int& value, int least, int most,
                        const char* help) {
  // Unlike CLI11's own reading, this takes "010" for ten.
  const auto in_range = [least, most](std::string& text) {
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool valid =
        error == std::errc() && end == text.data() + text.size() && number >= least && number <= most;
    text = std::to_string(number);
    return valid ? "" : errors::not_whole_in_range({.min = least, .max = most}).text();
  };
  return add_value(command, name, "N", value, help)
      ->capture_default_str()
      ->transform(CLI::Validator(in_range, ""));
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

std::string check_url(const std::string& url) {
  return url.starts_with("http://") || url.starts_with("https://") ? ""
                                                                   : "must begin with http:// or https://";
}

std::string check_secret(const std::string& secret) {
  const bool valid =
      secret.size() >= shortest_secret && boost::all(secret, boost::is_alnum() || boost::is_any_of("-_"));
  return valid ? ""
               : fmt::format("must be at least {} letters, digits, hyphens and underscores", shortest_secret);
}

/// One setting's values from the environment or the file.
struct SettingValue {
  std::vector<std::string> values;
  ErrorPlace place;
  std::string file;  ///< Empty for the environment.

  [[nodiscard]] Error locate(const Error& error) const {
    return file.empty() ? error.at(place) : errors::nested(error.at(place)).at({places::file(file)});
  }
};

bool takes_a_list(const CLI::Option& option) { return option.get_items_expected_max() > 1; }

std::optional<SettingValue> in_environment(const CLI::Option& option) {
  const std::string name =
      "PARLOR_" + boost::to_upper_copy(boost::replace_all_copy(option.get_single_name(), "-", "_"));
  const std::string text = from_environment(name.c_str());
  if (text.empty()) return std::nullopt;
  SettingValue given{.place = {places::key(name)}};
  boost::split(given.values, text, boost::is_any_of(takes_a_list(option) ? "," : ""));
  return given;
}

/// A path in the file is relative to the file's folder.
std::string value_of(const toml::node& node, const CLI::Option& option, const fs::path& file) {
  if (const auto* text = node.as_string()) {
    const bool is_path = option.get_type_name() == "DIR" || option.get_type_name() == "FILE";
    return is_path ? utf8_of(file.parent_path() / path_from_utf8(text->get())) : text->get();
  }
  return (std::ostringstream() << toml::node_view(node)).str();
}

using SettingsByOption = std::map<const CLI::Option*, SettingValue>;

SettingsByOption in_file(const fs::path& file, const CLI::App& serve, Errors& problems) {
  const auto text = read_file(file);
  const auto table = text ? parse_toml(*text, Quoting::none) : std::unexpected(text.error());
  if (!table) {
    problems.push_back(errors::nested(table.error()).at({places::file(utf8_of(file))}));
    return {};
  }
  SettingsByOption all;
  for (const auto& [key, node] : *table) {
    const std::string name = boost::to_lower_copy(boost::replace_all_copy(std::string(key.str()), "_", "-"));
    SettingValue given{.place = {places::line(node.source().begin.line), places::key(in_quotes(key.str()))},
                       .file = utf8_of(file)};
    const CLI::Option* option = serve.get_option_no_throw("--" + name);
    if (name == "version") {
      if (node.value<std::int64_t>() != settings_version)
        problems.push_back(given.locate(errors::settings_version(settings_version)));
    } else if (option == nullptr || !option->get_configurable() || node.is_table()) {
      problems.push_back(given.locate(errors::unknown_setting()));
    } else if (all.contains(option)) {
      problems.push_back(given.locate(errors::duplicate_setting()));
    } else {
      if (const toml::array* list = node.as_array()) {
        for (const toml::node& one : *list) given.values.push_back(value_of(one, *option, file));
      } else {
        given.values.push_back(value_of(node, *option, file));
      }
      all[option] = std::move(given);
    }
  }
  return all;
}

void set(CLI::Option& option, const SettingValue& given, Errors& problems) {
  try {
    for (const std::string& value : given.values) option.add_result(boost::trim_copy(value));
    if (!given.values.empty()) option.run_callback();
  } catch (const CLI::Error& error) {
    problems.push_back(given.locate(
        errors::foreign(boost::erase_first_copy(std::string(error.what()), option.get_name() + ": "))));
  }
}

}  // namespace

void add_data_option(CLI::App& command, ServeArguments& arguments) {
  add_value(command, "--data", "DIR", arguments.data, "The data folder; by default, in the user's own");
  add_value(command, "--config", "FILE", arguments.config, "A TOML file of settings")->configurable(false);
}

void add_rules_option(CLI::App& command, ServeArguments& arguments) {
  add_value(command, "--rules", "FILE", arguments.rules,
            "A rules file to play by; give one for each game to change");
}

void add_serve_options(CLI::App& command, ServeArguments& arguments) {
  ServerSettings& server = arguments.server;
  IceServers& ice = server.ice_servers;
  const auto add = [&](const char* name, const char* type, auto& value, const char* help) {
    return add_value(command, name, type, value, help);
  };
  add("--host", "ADDR", server.address, "The address to listen on; 0.0.0.0 for every network")
      ->capture_default_str();
  add_number(command, "--port", server.port, 0, UINT16_MAX, "The port to listen on; 0 for any that is free");
  add_data_option(command, arguments);
  command.add_flag("--no-open", arguments.no_open, "Do not open a browser");
  command
      .add_flag("--desktop", arguments.desktop,
                "As from an icon: open a window, and show a failure in a dialog")
      ->configurable(false);
  add_rules_option(command, arguments);
  add("--public-url", "URL", server.public_url,
      "The address that friends use, behind a proxy or a domain name")
      ->check(check_url);
  add("--trusted-proxy", "ADDR", server.trusted_proxies, "A proxy whose X-Forwarded-For is believed");
  add("--owner-key", "KEY", server.owner_key, "The owner's key; by default, a new one at each start")
      ->check(check_secret);
  add("--metrics-token", "KEY", server.metrics_token, "Serve /metrics to whoever has this")
      ->check(check_secret);
  add("--ice-server", "URL", ice.urls, "A STUN or TURN server for voice; by default, none")
      ->check(check_ice_url);
  add("--turn-username", "NAME", ice.turn_username, "What players give the TURN servers");
  add("--turn-password", "KEY", ice.turn_password, "Its password");
  add_number(command, "--grace-seconds", server.grace_seconds, 0, 86'400,
             "How long matches may go on after SIGTERM");
  add_number(command, "--loops", server.loops, 0, 256, "How many cores to spread rooms over; 0 for all");
  add("--log-level", "LEVEL", arguments.log_level, "The least that is logged")
      ->capture_default_str()
      ->transform(CLI::IsMember(std::vector<std::string>(severity_names.begin(), severity_names.end()),
                                CLI::ignore_case));
  add_limits(command, server.limits);
}

Errors fill_settings(CLI::App& serve, std::span<const CLI::App* const> commands,
                     const ServeArguments& arguments) {
  Errors problems;
  const std::string file = arguments.config.empty() ? from_environment("PARLOR_CONFIG") : arguments.config;
  const SettingsByOption from_file =
      file.empty() ? SettingsByOption{} : in_file(path_from_utf8(file), serve, problems);
  for (CLI::Option* option : serve.get_options()) {
    const auto has_flag = [option](const CLI::App* command) {
      const CLI::Option* same = command->get_option_no_throw(option->get_name());
      return same != nullptr && same->count() > 0;
    };
    if (!option->get_configurable() || std::ranges::any_of(commands, has_flag)) continue;
    if (const auto given = in_environment(*option)) {
      set(*option, *given, problems);
    } else if (from_file.contains(option)) {
      set(*option, from_file.at(option), problems);
    }
  }
  if (problems.empty()) {
    if (const auto valid = check_turn_account(arguments.server.ice_servers); !valid)
      problems.push_back(valid.error());
  }
  return problems;
}

}  // namespace parlor
