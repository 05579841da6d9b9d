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

std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes, Usage quota) {
  if (documents.has_room(owner, bytes, quota)) return std::nullopt;
  return Call::failure(
      Status::too_large, "quota",
      fmt::format("a profile keeps at most {} documents and {} MB", quota.documents, quota.bytes / megabyte));
}

void list_documents(const Call& call, ProfileId owner) {
  call.answer_from_store([owner, game = call.parameter("game"), kind = call.parameter("kind")](Store& store) {
    json all = json::array();
    for (const Document& one : store.documents().list(owner, game, kind)) all.push_back(describe(one));
    return Call::json_response({{"documents", all}});
  });
}

void vacate(const Call& call, Dismissal why, std::function<void(const Call&)> next) {
  const auto is_in_it = [&](const Listing& room) { return room.home && room.home->id == call.names[0]; };
  call.site->host.close_rooms(is_in_it, why, [call, next = std::move(next)] { next(call); });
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
  Site& site = *call.site;
  if (!site.door.uploads.spend(call.profile.id, site.host.loop().now())) {
    return call.fail(
        Status::too_many, "upload_rate",
        fmt::format("a profile adds at most {} files a minute", site.host.limits().uploads_per_minute));
  }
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
                    .file = kind.most_bytes > megabyte ? random_id() + kind.extensions[0] : ""},
                   std::make_shared<Buffer>(std::move(made->content))};
  };
  using Stored = std::expected<Document, Response>;
  call.work_on_file<Checked>(check, [next = std::move(next)](const Call& checking, const Checked& checked) {
    const auto add = [checked, quota = checking.site->host.limits().quota()](Store& store) -> Stored {
      if (auto full =
              check_quota(store.documents(), checked.document.owner, std::ssize(*checked.content), quota))
        return std::unexpected(std::move(*full));
      return store.documents().add(checked.document, *checked.content);
    };
    checking.ask_store<Stored>(add, [next](const Call& storing, const Stored& stored) {
      stored ? next(storing, *stored) : storing.reply(stored.error());
    });
  });
}

}  // namespace parlor
