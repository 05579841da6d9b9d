// The commands that read a user's file: `inspect`, `validate`, `--rules` and `schema`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/errors.hpp"
#include "cli/settings_file.hpp"
#include "core/mapped.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/file_sniffing.hpp"
#include "store/real_kind.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

constexpr std::uintmax_t max_file_megabytes = 1024;

GameChoices choices_of(const Games& games) {
  return mapped(games, [](const auto& game) -> const Game* { return game.get(); });
}

std::vector<FileKind> all_kinds(const Games& games) {
  std::vector<FileKind> kinds{replay_file_kind(games)};
  for (const auto& game : games) std::ranges::move(game->file_kinds(), std::back_inserter(kinds));
  return kinds;
}

std::string extension_of(const std::filesystem::path& path) {
  return boost::to_lower_copy(utf8_of(path.extension()));
}

/// A file far over the kind's limit is not read. One slightly over is, so that the kind can report its size.
bool is_claimed_by(const FileKind& kind, const std::filesystem::path& path, std::uintmax_t size) {
  const auto content = size <= 2 * kind.max_bytes ? read_bytes(path, size) : std::nullopt;
  return content && kind.claims(*content);
}

/// Its size, if it can be opened.
Expected<std::uintmax_t> readable_size(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (!error && !std::ifstream(path)) error = {errno, std::generic_category()};
  if (!error) return size;
  const Error cause = error_of(std::system_error(error));
  const std::filesystem::path from_notepad = path_from_utf8(utf8_of(path) + ".txt");
  if (error == std::errc::no_such_file_or_directory && std::filesystem::exists(from_notepad, error))
    return std::unexpected(errors::hidden_extension());
  return std::unexpected(errors::file_unreadable_because(cause));
}

/// Identifies a file by its signature, or else by its extension. Null if no kind matches.
const FileKind* kind_of(const std::filesystem::path& path, std::uintmax_t size,
                        const std::vector<FileKind>& kinds) {
  constexpr std::uintmax_t longest_signature = 64;
  const std::string start = read_bytes(path, std::min(size, longest_signature)).value_or("");
  for (const FileKind& kind : kinds) {
    if (!kind.signature.empty() && start.starts_with(kind.signature)) return &kind;
  }
  const std::string extension = extension_of(path);
  const FileKind* found = nullptr;
  for (const FileKind& kind : kinds) {
    if (std::ranges::count(kind.extensions, extension) == 0) continue;
    if (kind.claims && is_claimed_by(kind, path, size)) return &kind;
    if (!kind.claims || (found == nullptr && kind.extensions[0] == extension)) found = &kind;
  }
  return found;
}

enum class Purpose : bool { inspect, validate };

struct Report {
  Errors problems;
  Errors warnings;
  nlohmann::json facts = nlohmann::json::object();
};

Report report_of(std::expected<nlohmann::json, Errors> facts, const FileKind& kind) {
  if (!facts) return {std::move(facts.error())};
  (*facts)["kind"] = kind.name;
  return {.facts = std::move(*facts)};
}

Report read_as(const FileKind& kind, const std::filesystem::path& path, Purpose purpose) {
  if (purpose == Purpose::validate && kind.validate_at) {
    auto [problems, warnings] = kind.validate_at(path);
    return {std::move(problems), std::move(warnings)};
  }
  if (kind.inspect_at) return report_of(kind.inspect_at(path), kind);
  const auto content = read_file(path);
  return content ? report_of(inspect_file(kind, *content), kind) : Report{{content.error()}};
}

Report read_as_pack(const std::filesystem::path& path, const Games& games) {
  const auto game = read_pack_at(path, choices_of(games), RulesOrigin::owner);
  if (!game) return {game.error()};
  Report report{.facts = pack_facts(**game)};
  if (const auto uploaded = read_pack_at(path, choices_of(games), RulesOrigin::visitor); !uploaded)
    report.warnings =
        mapped(uploaded.error(), [](const Error& one) { return errors::not_for_visitors(one); });
  return report;
}

Report read_toml(const std::filesystem::path& path, std::string_view content, const Games& games) {
  if (is_like_settings(content))
    return {.problems = check_settings_file(path), .facts = {{"kind", "settings"}}};
  Report report = read_as_pack(path, games);
  if (report.problems.empty()) report.facts = {{"kind", "rules"}, {"game", report.facts["game"]}};
  return report;
}

/// If it cannot be read as the kind that its name says, its content decides.
Report examine(const std::filesystem::path& path, Purpose purpose, const Games& games) {
  if (holds_pack(path)) return read_as_pack(path, games);
  const auto kinds = all_kinds(games);
  if (std::error_code unreadable; std::filesystem::is_directory(path, unreadable)) {
    for (const FileKind& kind : kinds) {
      if (kind.claims_folder && kind.claims_folder(path)) return read_as(kind, path, purpose);
    }
    return {{errors::unknown_folder_kind()}};
  }
  const auto size = readable_size(path);
  if (!size) return {{size.error()}};
  if (*size == 0) return {{errors::empty_file()}};
  const FileKind* named = kind_of(path, *size, kinds);
  Report report = named != nullptr ? read_as(*named, path, purpose) : Report{};
  if (named != nullptr && report.problems.empty()) return report;

  const std::string sample = sample_of(path);
  if (const auto foreign = foreign_format(sample)) return {{*foreign}};
  if (const auto real = kind_by_content(games, sample, named != nullptr ? named->name : ""))
    return read_as(real->kind, path, purpose);
  if (is_like_rules(sample) || is_like_settings(sample)) return read_toml(path, sample, games);
  if (named != nullptr) return report;
  if (extension_of(path) == ".toml" || !leading_toml_keys(sample).empty())
    return read_toml(path, sample, games);
  std::vector<std::string_view> names;
  std::ranges::transform(kinds, std::back_inserter(names), &FileKind::name);
  return {{errors::unknown_file_kind(fmt::to_string(fmt::join(names, ", a ")))}};
}

}  // namespace

Expected<std::string> read_file(const std::filesystem::path& path) {
  const auto size = readable_size(path);
  if (!size) return std::unexpected(size.error());
  if (*size > max_file_megabytes << 20U) return std::unexpected(errors::input_too_large(max_file_megabytes));
  auto content = read_bytes(path, *size);
  if (!content) return std::unexpected(errors::unreadable());
  return std::move(*content);
}

Exit inspect(const std::string& path, const Games& games) {
  Report report = examine(path_from_utf8(path), Purpose::inspect, games);
  if (!report.problems.empty()) return report_errors(path, report.problems);
  report.facts.erase("errors");  // See `put_errors`.
  fmt::print("{}\n", report.facts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return Exit::success;
}

Exit validate(const std::string& path, const Games& games) {
  const Report report = examine(path_from_utf8(path), Purpose::validate, games);
  for (const Error& one : report.warnings) report_error(fmt::format("{}: warning: {}", path, one.text()));
  if (!report.problems.empty()) return report_errors(path, report.problems);
  const bool is_settings = report.facts.value("kind", "") == "settings";
  fmt::print("{} {}.\n", path, is_settings ? "is a valid settings file" : "can be played");
  return Exit::success;
}

GameOrErrors read_rules_at(const std::string& path, const GameChoices& choices, const Games& games) {
  const std::filesystem::path file = path_from_utf8(path);
  if (std::error_code unreadable; std::filesystem::is_directory(file, unreadable))
    return read_pack_at(file, choices, RulesOrigin::owner);
  if (const auto size = readable_size(file); !size) return std::unexpected(Errors{size.error()});
  auto game = read_pack_at(file, choices, RulesOrigin::owner);
  if (game || holds_pack(file)) return game;
  const std::string sample = sample_of(file);
  if (is_like_settings(sample)) return std::unexpected(Errors{errors::settings_as_rules()});
  if (const auto real = kind_by_content(games, sample, {}))
    return std::unexpected(Errors{errors::kind_as_rules(real->kind.name)});
  if (const auto foreign = foreign_format(sample)) return std::unexpected(Errors{*foreign});
  return game;
}

Exit apply_rules_file(const std::string& path, Games& games) {
  auto changed = read_rules_at(path, choices_of(games), games);
  if (!changed) return report_errors(path, changed.error());
  *std::ranges::find(games, (*changed)->id(), &Game::id) = std::move(*changed);
  return Exit::success;
}

Exit print_schema(const std::string& game, const Games& games) {
  const Game* found = game_named(game, games);
  if (found == nullptr) return Exit::usage;
  fmt::print("{}\n", pack_schema(*found).dump(1));
  return Exit::success;
}

Exit report_errors(const std::string& path, const Errors& problems) {
  for (const Error& one : problems) report_error(fmt::format("{}: {}", path, one.text()));
  return problems.empty() ? Exit::success : Exit::failure;
}

Exit read_word_list(const std::string& path, Policy& policy) {
  const auto content = read_file(path_from_utf8(path));
  auto words = content ? WordList::parse(*content) : std::unexpected(content.error());
  if (!words) return report_errors(path, {words.error()});
  policy.words = std::move(*words);
  return Exit::success;
}

}  // namespace parlor
