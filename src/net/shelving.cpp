#include "net/shelving.hpp"

#include <fmt/format.h>

#include "host/text.hpp"
#include "store/replay_file.hpp"

namespace parlor {

using nlohmann::json;

json describe(const Document& document) {
  return {{"id", document.id},
          {"game", document.game},
          {"kind", document.kind},
          {"name", document.name},
          {"bytes", document.bytes},
          {"kept", document.kept},
          {"saved_at", document.saved_at},
          {"facts", json::parse(document.facts)}};
}

std::optional<FileKind> find_kind(const Games& games, std::string_view game_id, std::string_view name) {
  if (FileKind replay = replay_file_kind(games); replay.name == name) return replay;
  const Game* game = find_game(games, game_id);
  for (const FileKind& kind : game != nullptr ? game->file_kinds() : std::vector<FileKind>{}) {
    if (kind.name == name) return kind;
  }
  return std::nullopt;
}

std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes) {
  const Usage used = documents.usage(owner);
  if (used.documents < limits::kept_documents && used.bytes + bytes <= limits::kept_bytes)
    return std::nullopt;
  return Call::failure(Status::too_large, "quota",
                       fmt::format("a profile keeps at most {} documents and {} MB", limits::kept_documents,
                                   limits::kept_bytes / limits::megabyte));
}

Response no_such_document() {
  return Call::failure(Status::not_found, "no_document", "there is no such document");
}

void with_document(const Call& call, std::function<Response(Documents&, Document&)> use) {
  call.answer_from_store([id = call.names[0], use = std::move(use)](Store& store) {
    auto document = store.documents().find(id);
    return document ? use(store.documents(), *document) : no_such_document();
  });
}

void shelve(const Call& call, const std::string& game, const FileKind& kind,
            std::function<OrProblem<Adopted>()> make,
            std::function<void(const Call&, const Document&)> next) {
  struct Checked {
    Document document;
    std::shared_ptr<const Buffer> content;
  };
  const auto check = [owner = call.profile.id, game, kind, make = std::move(make)]() -> OrProblem<Checked> {
    auto made = make();
    if (!made) return std::unexpected(made.error());
    auto facts = inspect_file(kind, text_of(made->content));
    if (!facts) return std::unexpected(facts.error().at(0));
    if (!made->remarks.empty()) (*facts)["remarks"] = made->remarks;
    return Checked{{.owner = owner,
                    .game = facts->value("game", game),
                    .kind = kind.name,
                    .name = tidy_text(facts->value("name", ""), limits::title_length).value_or(""),
                    .facts = facts->dump(-1, ' ', false, json::error_handler_t::replace),
                    .file = kind.most_bytes > limits::megabyte ? random_id() + kind.extensions[0] : ""},
                   std::make_shared<Buffer>(std::move(made->content))};
  };
  using Stored = std::expected<Document, Response>;
  call.work_on_file<Checked>(check, [next = std::move(next)](const Call& checking, const Checked& checked) {
    const auto add = [checked](Store& store) -> Stored {
      if (auto refusal = check_quota(store.documents(), checked.document.owner, std::ssize(*checked.content)))
        return std::unexpected(std::move(*refusal));
      return store.documents().add(checked.document, *checked.content);
    };
    checking.ask_store<Stored>(add, [next](const Call& storing, const Stored& stored) {
      stored ? next(storing, *stored) : storing.reply(stored.error());
    });
  });
}

}  // namespace parlor
