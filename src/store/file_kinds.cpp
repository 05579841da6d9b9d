#include "store/file_kinds.hpp"

#include <nlohmann/json.hpp>

#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/pack.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

CheckedFile described_by(const nlohmann::json& facts) {
  return {.name = facts.value("name", ""),
          .game = facts.value("game", ""),
          .facts = facts.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)};
}

Expected<CheckedFile> in_file(const Expected<nlohmann::json>& facts,
                              const std::shared_ptr<ScratchFile>& file) {
  if (!facts) return std::unexpected(facts.error());
  file->mark_written();
  CheckedFile checked = described_by(*facts);
  checked.bytes = static_cast<std::int64_t>(std::filesystem::file_size(file->path()));
  checked.file = file;
  return checked;
}

}  // namespace

std::optional<FileKind> find_kind(const Games& games, std::string_view game_id, std::string_view name) {
  if (FileKind replay = replay_file_kind(games); replay.name == name) return replay;
  const Game* game = find_game(games, game_id);
  if (game != nullptr && name == Pack::kind) return pack_file_kind(*game);
  for (const FileKind& kind : game != nullptr ? game->file_kinds() : std::vector<FileKind>{}) {
    if (kind.name == name) return kind;
  }
  return std::nullopt;
}

Expected<nlohmann::json> inspect_stored(const FileKind& kind, const std::filesystem::path& file) {
  return attempt([&]() -> Expected<nlohmann::json> {
    auto facts = kind.inspect_at(file);
    if (!facts) return std::unexpected(facts.error().at(0));
    (*facts)["kind"] = kind.name;
    return std::move(*facts);
  });
}

Expected<std::string> fresh_facts(const FileKind& kind, const Document& document,
                                  const std::filesystem::path& file) {
  auto facts = inspect_stored(kind, file);
  if (!facts) return std::unexpected(facts.error());
  (*facts)["name"] = document.name;
  return described_by(*facts).facts;
}

Document CheckedFile::store(Documents& documents, Document document) const {
  document.facts = facts;
  if (!game.empty()) document.game = game;
  return file ? documents.add(std::move(document), *file) : documents.add(std::move(document), *content);
}

Expected<CheckedFile> check_content(const FileKind& kind, Buffer content) {
  auto facts = inspect_file(kind, text_of(content));
  if (!facts) return std::unexpected(facts.error().at(0));

  CheckedFile checked = described_by(*facts);
  checked.bytes = std::ssize(content);
  checked.content = std::make_shared<Buffer>(std::move(content));
  return checked;
}

Expected<CheckedFile> check_own_file(const FileKind& kind, const std::shared_ptr<ScratchFile>& file) {
  return in_file(inspect_stored(kind, file->path()), file);
}

Expected<CheckedFile> check_file(const FileKind& kind, const std::filesystem::path& from,
                                 const std::shared_ptr<ScratchFile>& to, Trust trust,
                                 std::int64_t max_bytes) {
  const std::uintmax_t size = std::filesystem::file_size(from);
  if (size > kind.max_bytes)
    return std::unexpected(errors::kind_too_large({.kind = kind.name, .kb = kind.max_bytes / 1024}));
  if (kind.import_file) return in_file(kind.import_file({from, to->path(), trust, max_bytes}), to);
  const auto content = read_bytes<Buffer>(from, size);
  return content ? check_upload(kind, *content, to, trust, max_bytes) : std::unexpected(errors::unreadable());
}

Expected<CheckedFile> check_upload(const FileKind& kind, Bytes content,
                                   const std::shared_ptr<ScratchFile>& to, Trust trust,
                                   std::int64_t max_bytes) {
  if (kind.import_file) {
    const std::filesystem::path upload = to->path().parent_path() / "upload";
    std::ofstream file(upload, std::ios::binary);
    file.exceptions(std::ios::failbit | std::ios::badbit);
    file << text_of(content);
    file.close();
    return check_file(kind, upload, to, trust, max_bytes);
  }
  auto normalized =
      kind.normalize ? kind.normalize(text_of(content)) : Buffer(content.begin(), content.end());
  return normalized ? check_content(kind, std::move(*normalized)) : std::unexpected(normalized.error());
}

}  // namespace parlor
