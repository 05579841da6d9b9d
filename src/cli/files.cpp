// The commands that read a user's file: `inspect`, `validate` and `--rules`.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/errors.hpp"
#include "engine/content_reader.hpp"
#include "engine/file_bytes.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

constexpr std::uintmax_t max_file_megabytes = 1024;

Exit list(const std::string& path, const Errors& problems) {
  for (const Error& one : problems) report_error(fmt::format("{}: {}", path, one.text()));
  return problems.empty() ? Exit::success : Exit::failure;
}

std::expected<std::unique_ptr<Game>, Errors> game_with_rules(std::string_view toml, const Games& games) {
  std::vector<std::string_view> ids;
  for (const auto& game : games) ids.push_back(game->id());
  const auto id = game_of_content(toml, ids);
  if (!id) return std::unexpected(Errors{id.error()});
  return find_game(games, *id)->with_rules(toml);
}

using Facts = std::expected<nlohmann::json, Errors>;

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

/// Identifies a file by its signature, or else by its extension. Null if no kind matches.
Expected<const FileKind*> kind_of(const std::filesystem::path& path, const std::vector<FileKind>& kinds) {
  constexpr std::uintmax_t longest_signature = 64;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::unexpected(errors::file_unreadable_because(error.message()));
  const auto start = read_bytes(path, std::min(size, longest_signature));
  if (!start) return std::unexpected(errors::file_unreadable());
  for (const FileKind& kind : kinds) {
    if (!kind.signature.empty() && start->starts_with(kind.signature)) return &kind;
  }
  const FileKind* found = nullptr;
  for (const FileKind& kind : kinds) {
    if (std::ranges::count(kind.extensions, extension_of(path)) == 0) continue;
    if (kind.claims ? is_claimed_by(kind, path, size) : found == nullptr) found = &kind;
  }
  return found;
}

/// A file of no known kind is tried as a rules file.
Facts facts_of(const std::filesystem::path& path, const Games& games) {
  const auto kinds = all_kinds(games);
  for (const FileKind& kind : kinds) {
    if (kind.inspect_folder && std::filesystem::is_directory(path)) return kind.inspect_folder(path);
  }
  const auto kind = kind_of(path, kinds);
  if (!kind) return std::unexpected(Errors{kind.error()});
  if (*kind != nullptr && (*kind)->inspect_at) {
    Facts facts = (*kind)->inspect_at(path);
    if (facts) (*facts)["kind"] = (*kind)->name;
    return facts;
  }
  const auto content = read_file(path);
  if (!content) return std::unexpected(Errors{content.error()});
  if (*kind != nullptr) return inspect_file(**kind, *content);

  auto game = game_with_rules(*content, games);
  if (game) return nlohmann::json{{"kind", "rules"}, {"game", (*game)->id()}};
  if (extension_of(path) != ".toml") {
    std::vector<std::string_view> names;
    std::ranges::transform(kinds, std::back_inserter(names), &FileKind::name);
    const auto what = errors::unknown_file_kind(fmt::to_string(fmt::join(names, ", a ")));
    game.error().insert(game.error().begin(), what);
  }
  return std::unexpected(game.error());
}

Findings findings_of(const std::filesystem::path& path, const Games& games) {
  const auto kinds = all_kinds(games);
  const FileKind* kind = kind_of(path, kinds).value_or(nullptr);
  if (kind != nullptr && kind->validate_at) return kind->validate_at(path);
  const Facts facts = facts_of(path, games);
  return {.problems = facts ? Errors{} : facts.error()};
}

}  // namespace

Expected<std::string> read_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::unexpected(errors::file_unreadable_because(error.message()));
  if (size > max_file_megabytes << 20U) return std::unexpected(errors::input_too_large(max_file_megabytes));
  auto content = read_bytes(path, size);
  if (!content) return std::unexpected(errors::file_unreadable());
  return std::move(*content);
}

Exit inspect(const std::string& path, const Games& games) {
  Facts facts = facts_of(path_from_utf8(path), games);
  if (!facts) return list(path, facts.error());
  facts->erase("errors");  // See `put_errors`.
  fmt::print("{}\n", facts->dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  return Exit::success;
}

Exit validate(const std::string& path, const Games& games) {
  const auto [problems, warnings] = findings_of(path_from_utf8(path), games);
  for (const Error& one : warnings) report_error(fmt::format("{}: warning: {}", path, one.text()));
  if (!problems.empty()) return list(path, problems);
  fmt::print("{} can be played.\n", path);
  return Exit::success;
}

Exit apply_rules_file(const std::string& path, Games& games) {
  const auto content = read_file(path_from_utf8(path));
  if (!content) return list(path, {content.error()});
  auto changed = game_with_rules(*content, games);
  if (!changed) return list(path, changed.error());
  *std::ranges::find(games, (*changed)->id(), &Game::id) = std::move(*changed);
  return Exit::success;
}

}  // namespace parlor
