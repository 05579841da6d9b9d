#include "cli/settings_file.hpp"

#include <CLI/CLI.hpp>
#include <boost/algorithm/string.hpp>

#include "cli/desktop.hpp"
#include "cli/errors.hpp"
#include "cli/settings.hpp"
#include "engine/errors.hpp"
#include "engine/file_sniffing.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "engine/toml_file.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

constexpr std::int64_t settings_version = 1;

/// One setting's values from the environment or the file.
struct SettingValue {
  std::vector<std::string> values;
  ErrorPlace place;
};

using SettingsByOption = std::map<CLI::Option*, SettingValue>;

bool takes_a_list(const CLI::Option& option) { return option.get_items_expected_max() > 1; }

std::optional<SettingValue> in_environment(const CLI::Option& option) {
  const std::string name =
      "PARLOR_" + boost::to_upper_copy(boost::replace_all_copy(option.get_single_name(), "-", "_"));
  const std::string text = from_environment(name.c_str());
  if (text.empty()) return std::nullopt;
  SettingValue given{.place = {places::key(name)}};
  boost::split(given.values, text, boost::is_any_of(takes_a_list(option) ? "," : ""));
  std::erase(given.values, "");
  return given;
}

std::string setting_name(std::string_view key) {
  return boost::to_lower_copy(boost::replace_all_copy(std::string(key), "_", "-"));
}

/// Null if there is no such setting.
CLI::Option* find_setting(CLI::App& serve, std::string_view key) {
  CLI::Option* option = serve.get_option_no_throw("--" + setting_name(key));
  return option != nullptr && option->get_configurable() ? option : nullptr;
}

Error unknown_setting(const CLI::App& serve, std::string_view key) {
  std::vector<std::string> names;
  for (const CLI::Option* option : serve.get_options()) {
    if (option->get_configurable()) names.push_back(option->get_single_name());
  }
  return errors::unknown_setting(in_quotes(nearest_name(key, names)));
}

/// A path in the file is relative to the file's folder.
Expected<std::string> value_of(const toml::node& node, const CLI::Option& option, const fs::path& file) {
  const auto text = node.value_exact<std::string>();
  if (takes_a_path(option)) {
    if (!text) return std::unexpected(errors::not_a_path());
    const auto path = typed_path(boost::trim_copy(*text), file.parent_path());
    if (!path) return std::unexpected(path.error());
    return utf8_of(*path);
  }
  if (const auto number = node.value_exact<std::int64_t>()) return std::to_string(*number);
  return text ? *text : (std::ostringstream() << toml::node_view(node)).str();
}

Expected<std::vector<std::string>> values_of(const toml::node& node, const CLI::Option& option,
                                             const fs::path& file) {
  std::vector<const toml::node*> nodes{&node};
  if (const toml::array* list = node.as_array()) {
    nodes.clear();
    for (const toml::node& one : *list) nodes.push_back(&one);
  }
  if (nodes.size() > 1 && !takes_a_list(option)) return std::unexpected(errors::one_value());
  std::vector<std::string> values;
  for (const toml::node* one : nodes) {
    auto value = value_of(*one, option, file);
    if (!value) return std::unexpected(value.error());
    values.push_back(std::move(*value));
  }
  return values;
}

Expected<toml::table> read_settings_table(const fs::path& file) {
  const auto text = read_file(file);
  if (!text) return std::unexpected(text.error());
  if (is_like_rules(*text)) return std::unexpected(errors::rules_as_settings());
  return parse_toml(*text, Quoting::none);
}

SettingsByOption in_file(const fs::path& file, CLI::App& serve, Errors& problems) {
  const auto table = read_settings_table(file);
  if (!table) {
    problems.push_back(table.error());
    return {};
  }
  SettingsByOption all;
  for (const auto& [key, node] : *table) {
    const ErrorPlace place{places::line(node.source().begin.line), places::key(in_quotes(key.str()))};
    CLI::Option* option = find_setting(serve, key.str());
    if (setting_name(key.str()) == "version") {
      if (node.value<std::int64_t>() != settings_version &&
          node.value<std::string>() != std::to_string(settings_version))
        problems.push_back(errors::settings_version(settings_version).at(place));
    } else if (node.is_table()) {
      problems.push_back(errors::settings_have_no_tables().at(place));
    } else if (option == nullptr) {
      problems.push_back(unknown_setting(serve, key.str()).at(place));
    } else if (all.contains(option)) {
      problems.push_back(errors::duplicate_setting().at(place));
    } else if (auto values = values_of(node, *option, file)) {
      all[option] = {std::move(*values), place};
    } else {
      problems.push_back(values.error().at(place));
    }
  }
  return all;
}

void set_option(CLI::Option& option, const SettingValue& given, Errors& problems) {
  try {
    for (const std::string& value : given.values) option.add_result(boost::trim_copy(value));
    if (!given.values.empty()) option.run_callback();
  } catch (const CLI::ConversionError&) {
    // Every other kind of value is text, or has been checked by now.
    problems.push_back(errors::not_a_flag().at(given.place));
  } catch (const CLI::Error& error) {
    const std::string from_check =
        boost::erase_first_copy(std::string(error.what()), option.get_name() + ": ");
    problems.push_back(errors::foreign(from_check).at(given.place));
  }
}

}  // namespace

Errors fill_settings(CLI::App& serve, std::span<const CLI::App* const> commands,
                     const ServeArguments& arguments) {
  const auto file = arguments.config.empty() ? typed_path(from_environment("PARLOR_CONFIG"))
                                             : path_from_utf8(arguments.config);
  if (!file) return {file.error().at({places::key("PARLOR_CONFIG")})};
  Errors file_problems;
  Errors problems;
  const SettingsByOption from_file =
      file->empty() ? SettingsByOption{} : in_file(*file, serve, file_problems);
  for (CLI::Option* option : serve.get_options()) {
    const auto has_flag = [option](const CLI::App* command) {
      const CLI::Option* same = command->get_option_no_throw(option->get_name());
      return same != nullptr && same->count() > 0;
    };
    if (!option->get_configurable() || std::ranges::any_of(commands, has_flag)) continue;
    if (const auto given = in_environment(*option)) {
      set_option(*option, *given, problems);
    } else if (from_file.contains(option)) {
      set_option(*option, from_file.at(option), file_problems);
    }
  }
  for (const Error& one : file_problems)
    problems.push_back(errors::nested(one).at({places::file(utf8_of(*file))}));
  if (problems.empty()) {
    if (const auto valid = check_turn_account(arguments.server.ice_servers); !valid)
      problems.push_back(valid.error());
  }
  return problems;
}

bool is_like_settings(std::string_view content) {
  ServeArguments unused;
  CLI::App serve;
  add_serve_options(serve, unused);
  const auto is_setting = [&](const std::string& key) { return find_setting(serve, key) != nullptr; };
  return !is_like_rules(content) && std::ranges::any_of(leading_toml_keys(content), is_setting);
}

Errors check_settings_file(const fs::path& file) {
  ServeArguments unused;
  CLI::App serve;
  add_serve_options(serve, unused);
  Errors problems;
  const SettingsByOption given = in_file(file, serve, problems);
  for (CLI::Option* option : serve.get_options()) {
    if (given.contains(option)) set_option(*option, given.at(option), problems);
  }
  return problems;
}

}  // namespace parlor
