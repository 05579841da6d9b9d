// Documents. Whoever has one's id may read it; only its profile, or the host's owner, may change it.

#include <fmt/format.h>

#include <array>
#include <boost/lexical_cast/try_lexical_convert.hpp>
#include <fstream>

#include "host/text.hpp"
#include "net/call.hpp"
#include "store/replay_file.hpp"

namespace parlor {

namespace {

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

/// The refusal, if the profile cannot keep another document of this size.
std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes) {
  const Usage used = documents.usage(owner);
  if (used.documents < limits::kept_documents && used.bytes + bytes <= limits::kept_bytes)
    return std::nullopt;
  return Call::failure(Status::too_large, "quota",
                       fmt::format("a profile keeps at most {} documents and {} MB", limits::kept_documents,
                                   limits::kept_bytes / limits::megabyte));
}

using Use = std::function<Response(Documents&, Document&)>;

void with_document(const Call& call, Use use) {
  call.answer_from_store([id = call.names[0], use = std::move(use)](Store& store) {
    auto document = store.documents().find(id);
    if (!document) return Call::failure(Status::not_found, "no_document", "there is no such document");
    return use(store.documents(), *document);
  });
}

void with_own_document(const Call& call, Use use) {
  with_document(call, [caller = call.profile.id, is_owner = call.from_owner(), use = std::move(use)](
                          Documents& documents, Document& document) {
    if (document.owner == caller || is_owner) return use(documents, document);
    return Call::failure(Status::forbidden, "not_yours", "that document is somebody else's");
  });
}

void get_documents(const Call& call) {
  call.answer_from_store(
      [owner = call.profile.id, game = call.parameter("game"), kind = call.parameter("kind")](Store& store) {
        json all = json::array();
        for (const Document& one : store.documents().list(owner, game, kind)) all.push_back(describe(one));
        return Call::json_response({{"documents", all}});
      });
}

void store_upload(const Call& call, const FileKind& kind, const json& facts) {
  const std::string name = facts.value("name", "");
  const Document document{.owner = call.profile.id,
                          .game = facts.value("game", call.parameter("game")),
                          .kind = kind.name,
                          .name = tidy_text(name, limits::title_length).value_or(""),
                          .facts = facts.dump(-1, ' ', false, json::error_handler_t::replace),
                          .file = kind.most_bytes > limits::megabyte ? random_id() + kind.extensions[0] : ""};
  call.answer_from_store([document, request = call.request](Store& store) {
    const Bytes content = bytes_of(request->body);
    if (auto refusal = check_quota(store.documents(), document.owner, std::ssize(content))) return *refusal;
    return Call::json_response(describe(store.documents().add(document, content)), Status::created);
  });
}

void post_documents(const Call& call) {
  const auto kind = find_kind(call.site->host.games(), call.parameter("game"), call.parameter("kind"));
  if (!kind)
    return call.fail(Status::bad_request, "bad_request",
                     "the query must name a game and a kind of its files");
  call.site->host.loop().offload(Loop::Lane::jobs, [call, kind = *kind]() mutable -> Loop::Callback {
    auto facts = inspect_file(kind, call.request->body);
    // Moved, so that the connection is let go of on the loop.
    return [call = std::move(call), kind, facts = std::move(facts)] {
      if (facts) return store_upload(call, kind, *facts);
      call.fail(Status::bad_request, "bad_file", facts.error().at(0).text());
    };
  });
}

void get_document(const Call& call) {
  with_document(call, [](Documents& /*all*/, Document& one) { return Call::json_response(describe(one)); });
}

void get_content(const Call& call) {
  with_document(call, [&games = call.site->host.games()](Documents& documents, Document& document) {
    const auto kind = find_kind(games, document.game, document.kind);
    // Made of nothing that a user typed. A page may offer a better one.
    const auto name =
        fmt::format("{}-{}{}", document.game, document.id.substr(0, 6), kind ? kind->extensions[0] : "");
    return Response{.type = "application/octet-stream",
                    .body = std::string(text_of(documents.content(document))),
                    .file_name = name};
  });
}

void patch_document(const Call& call) {
  const auto name = tidy_text(call.text("name"), limits::title_length);
  if (call.body.contains("name") && !name)
    return call.fail(Status::bad_request, "bad_title",
                     fmt::format("a name has 1 to {} characters", limits::title_length));
  const json kept = call.body.value("kept", json());
  if (!kept.is_null() && !kept.is_boolean())
    return call.fail(Status::bad_request, "bad_request", R"("kept" must be true or false)");

  with_own_document(call, [name, kept](Documents& documents, Document& document) {
    if (kept == true && !document.kept) {
      if (auto refusal = check_quota(documents, document.owner, document.bytes)) return *refusal;
    }
    if (kept.is_boolean() && document.kind == "replay") document.kept = kept;
    document.name = name.value_or(document.name);
    documents.update(document);
    documents.prune_recordings(limits::recording_bytes);
    return Call::json_response(describe(document));
  });
}

void delete_document(const Call& call) {
  with_own_document(call, [](Documents& documents, Document& document) {
    documents.remove(document);
    return Call::json_response(json::object());
  });
}

void with_replay(const Call& call, Scrutiny scrutiny,
                 std::function<Response(std::istream&, const ReplayIndex&)> use) {
  with_document(call, [scrutiny, use = std::move(use)](Documents& documents, Document& document) {
    std::ifstream file(documents.path_of(document.file), std::ios::binary);
    const auto index =
        document.kind == "replay" ? read_replay_index(file, scrutiny) : problem("it is not a replay");
    return index ? use(file, *index) : Call::failure(Status::bad_request, "bad_file", index.error().text());
  });
}

void get_replay(const Call& call) {
  with_replay(call, Scrutiny::contents, [](std::istream& /*file*/, const ReplayIndex& index) {
    json answer = index.facts();
    answer.update({{"ticks_per_second", index.header.ticks_per_second},
                   {"segments", json::array()},
                   {"marks", json::array()}});
    for (const auto& segment : index.segments)
      answer["segments"].push_back({{"first", segment.first_tick}, {"last", segment.last_tick}});
    for (const Mark& mark : index.marks)
      answer["marks"].push_back({{"tick", mark.tick}, {"victim", mark.victim}, {"by", mark.by}});
    return Call::json_response(answer);
  });
}

void get_segment(const Call& call) {
  with_replay(call, Scrutiny::headings, [name = call.names[1]](std::istream& file, const ReplayIndex& index) {
    std::size_t number = 0;
    if (!boost::conversion::try_lexical_convert(name, number) || number >= index.segments.size())
      return Call::failure(Status::not_found, "no_document", "there is no such segment");
    const auto records = read_replay_segment(file, index.segments[number]);
    if (!records) return Call::failure(Status::bad_request, "bad_file", records.error().text());
    return Response{.type = "application/octet-stream", .body = std::string(text_of(*records))};
  });
}

constexpr std::array routes{
    Route{"GET", "/api/documents", Caller::profile, get_documents},
    Route{"POST", "/api/documents", Caller::profile, post_documents, Body::file},
    Route{"GET", "/api/documents/*", Caller::anybody, get_document},
    Route{"PATCH", "/api/documents/*", Caller::profile, patch_document},
    Route{"DELETE", "/api/documents/*", Caller::profile, delete_document},
    Route{"GET", "/api/documents/*/content", Caller::anybody, get_content},
    Route{"GET", "/api/replays/*", Caller::anybody, get_replay},
    Route{"GET", "/api/replays/*/*", Caller::anybody, get_segment},
};

}  // namespace

std::span<const Route> document_routes() { return routes; }

}  // namespace parlor
