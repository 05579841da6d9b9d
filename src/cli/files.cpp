// The commands that read a file which a person wrote.

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "game/rules_table.hpp"

namespace parlor {

namespace {

constexpr std::uintmax_t max_file_megabytes = 64;

OrProblem<std::string> read_file(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return problem("cannot be read: " + error.message());
  if (size > max_file_megabytes << 20U)
    return problem(fmt::format("is larger than {} MB", max_file_megabytes));
  std::string content(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(content.data(), static_cast<std::streamsize>(size)))
    return problem("cannot be read");
  return content;
}

Exit list(const std::string& path, const Problems& problems) {
  for (const Problem& one : problems) complain(fmt::format("{}: {}", path, one.text()));
  return problems.empty() ? Exit::success : Exit::failure;
}

std::expected<std::unique_ptr<Game>, Problems> game_with_rules(std::string_view toml, const Games& games) {
  std::vector<std::string_view> ids;
  for (const auto& game : games) ids.push_back(game->id());
  const auto id = RulesTable::game_of(toml, ids);
  if (!id) return std::unexpected(Problems{id.error()});
  return find_game(games, *id)->with_rules(toml);
}

Problems check(const std::filesystem::path& path, std::string_view content, const Games& games) {
  const std::string extension = boost::to_lower_copy(path.extension().string());
  for (const auto& game : games) {
    for (const FileKind& kind : game->file_kinds()) {
      if (std::ranges::find(kind.extensions, extension) != kind.extensions.end()) {
        const auto facts = kind.inspect(content);
        return facts ? Problems{} : facts.error();
      }
    }
  }
  const auto game = game_with_rules(content, games);
  return game ? Problems{} : game.error();
}

}  // namespace

Exit validate(const std::string& path, const Games& games) {
  const auto content = read_file(path);
  const Exit status = list(path, content ? check(path, *content, games) : Problems{content.error()});
  if (status == Exit::success) fmt::print("{} can be played.\n", path);
  return status;
}

Exit apply_rules_file(const std::string& path, Games& games) {
  const auto content = read_file(path);
  if (!content) return list(path, {content.error()});
  auto changed = game_with_rules(*content, games);
  if (!changed) return list(path, changed.error());
  *std::ranges::find(games, (*changed)->id(), &Game::id) = std::move(*changed);
  return Exit::success;
}

}  // namespace parlor
