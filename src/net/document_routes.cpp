// Documents. Whoever has one's id may read it; only its profile, or the host's owner, may change it.

#include <fmt/format.h>

#include <array>

#include "host/text.hpp"
#include "net/shelving.hpp"

namespace parlor {

namespace {

using nlohmann::json;

Response not_yours() {
  return Call::failure(Status::forbidden, "not_yours", "that document is somebody else's");
}

void with_own_document(const Call& call, std::function<Response(Documents&, Document&)> use) {
  with_document(call, [caller = call.profile.id, is_owner = call.from_owner(), use = std::move(use)](
                          Documents& documents, Document& document) {
    return document.owner == caller || is_owner ? use(documents, document) : not_yours();
  });
}

/// A document, and its content or else the file from which that is to be exported.
struct Source {
  Document document;
  std::filesystem::path file;
  std::shared_ptr<const Buffer> content;
};

/// How to get a document's content, in one format.
struct Fetch {
  std::string extension;
  std::function<OrProblem<Buffer>()> run;
  bool slow = false;
};

/// Goes on with the route's document, and its content in the format that the query asks for.
void with_content(const Call& call, std::function<void(const Call&, const Document&, const Fetch&)> next) {
  const Games& games = call.site->host.games();
  const auto look_up = [id = call.names[0], &games](Store& store) -> std::optional<Source> {
    const auto document = store.documents().find(id);
    if (!document) return std::nullopt;
    const auto kind = find_kind(games, document->game, document->kind);
    if (kind && !kind->exports.empty()) return Source{*document, store.documents().path_of(document->file)};
    return Source{*document, {}, std::make_shared<Buffer>(store.documents().content(*document))};
  };
  call.ask_store<std::optional<Source>>(
      look_up, [&games, next = std::move(next)](const Call& self, const std::optional<Source>& source) {
        if (!source) return self.reply(no_such_document());
        const auto& [document, file, content] = *source;
        const auto kind = find_kind(games, document.game, document.kind);
        if (content)
          return next(self, document, {kind ? kind->extensions[0] : "", [content] { return *content; }});
        const std::string format = self.parameter("as");
        const auto way = format.empty() ? kind->exports.begin()
                                        : std::ranges::find(kind->exports, format, &Export::format);
        if (way == kind->exports.end())
          return self.fail(Status::bad_request, "bad_request", "it does not come in that format");
        next(self, document,
             {.extension = "." + way->format,
              .run = [write = way->write, file, name = document.name] { return write(file, name); },
              .slow = true});
      });
}

void refuse_title(const Call& call) {
  call.fail(Status::bad_request, "bad_title",
            fmt::format("a name has 1 to {} characters", limits::title_length));
}

void answer_created(const Call& call, const Document& document) {
  call.succeed(describe(document), Status::created);
}

void get_documents(const Call& call) { list_documents(call, call.profile.id); }

void post_documents(const Call& call) {
  const auto kind = find_kind(call.site->host.games(), call.parameter("game"), call.parameter("kind"));
  if (!kind)
    return call.fail(Status::bad_request, "bad_request",
                     "the query must name a game and a kind of its files");
  const auto adopt = [adopt = kind->adopt, request = call.request] {
    return adopt ? adopt(request->body) : Adopted{{request->body.begin(), request->body.end()}};
  };
  shelve(call, call.parameter("game"), *kind, adopt, answer_created);
}

void post_new(const Call& call) {
  const auto kind = find_kind(call.site->host.games(), call.text("game"), call.text("kind"));
  if (!kind || !kind->create)
    return call.fail(Status::bad_request, "bad_request",
                     R"("game" and "kind" must name a kind of file that can be made)");
  if (!call.text("name").empty() && !tidy_text(call.text("name"), limits::title_length))
    return refuse_title(call);
  shelve(
      call, call.text("game"), *kind,
      [create = kind->create, wishes = call.body] { return as_it_is(create(wishes)); }, answer_created);
}

void post_copy(const Call& call) {
  const auto name = tidy_text(call.text("name"), limits::title_length);
  if (!name) return refuse_title(call);
  const auto finish = [original = call.names[0], name](const Call& self, Document copy) {
    copy.name = *name;
    self.answer_from_store([original, copy](Store& store) {
      Documents& documents = store.documents();
      documents.update(copy);
      if (const auto from = documents.find(original)) documents.set_picture(copy, documents.picture(*from));
      return Call::json_response(describe(copy), Status::created);
    });
  };
  with_content(call, [finish](const Call& self, const Document& document, const Fetch& fetch) {
    const auto kind = find_kind(self.site->host.games(), document.game, document.kind);
    if (!kind) return self.fail(Status::bad_request, "bad_request", "that kind of document cannot be copied");
    shelve(self, document.game, *kind, [fetch] { return as_it_is(fetch.run()); }, finish);
  });
}

void get_document(const Call& call) {
  with_document(call, [](Documents& /*all*/, Document& one) { return Call::json_response(describe(one)); });
}

void get_content(const Call& call) {
  with_content(call, [](const Call& self, const Document& document, const Fetch& fetch) {
    const std::string name =
        (document.name.empty() ? document.game + "-" + document.id.substr(0, 6) : document.name) +
        fetch.extension;
    const auto send = [name](const Call& fetching, const Buffer& content) {
      fetching.reply(
          {.type = "application/octet-stream", .body = std::string(text_of(content)), .file_name = name});
    };
    // What is in memory already does not wait there behind other people's jobs.
    fetch.slow ? self.work_on_file<Buffer>(fetch.run, send) : send(self, fetch.run().value());
  });
}

void get_picture(const Call& call) {
  with_document(call, [](Documents& documents, Document& document) {
    const Buffer jpeg = documents.picture(document);
    if (jpeg.empty()) return Call::failure(Status::not_found, "no_document", "it has no picture");
    return Response{.type = "image/jpeg", .body = std::string(text_of(jpeg))};
  });
}

void put_picture(const Call& call) {
  if (call.request->body.size() > limits::picture_bytes || !call.request->body.starts_with("\xFF\xD8\xFF"))
    return call.fail(Status::bad_request, "bad_file",
                     fmt::format("a picture is a JPEG of at most {} kB", limits::picture_bytes / 1024));
  with_own_document(call, [request = call.request](Documents& documents, Document& document) {
    documents.set_picture(document, bytes_of(request->body));
    return Call::json_response(describe(document));
  });
}

void patch_document(const Call& call) {
  const auto name = tidy_text(call.text("name"), limits::title_length);
  if (call.body.contains("name") && !name) return refuse_title(call);
  const json kept = call.body.value("kept", json());
  if (!kept.is_null() && !kept.is_boolean())
    return call.fail(Status::bad_request, "bad_request", R"("kept" must be true or false)");

  with_own_document(
      call, [name, kept, &allowed = call.site->host.limits()](Documents& documents, Document& document) {
        if (kept == true && !document.kept) {
          if (auto full = check_quota(documents, document.owner, document.bytes, allowed.quota()))
            return *full;
        }
        if (kept.is_boolean() && document.kind == "replay") document.kept = kept;
        document.name = name.value_or(document.name);
        documents.update(document);
        documents.prune_recordings(allowed.recordings_mb * megabyte);
        return Call::json_response(describe(document));
      });
}

void delete_document(const Call& call) {
  const Host& host = call.site->host;
  const auto code = host.room_in(call.names[0]);
  if (code && host.find_room(*code)->home->owner != call.profile.id && !call.from_owner())
    return call.reply(not_yours());
  vacate(call, Dismissal::no_room, [](const Call& self) {
    with_own_document(self, [](Documents& documents, Document& document) {
      documents.remove(document);
      return Call::json_response(json::object());
    });
  });
}

constexpr std::array document_table{
    Route{"GET", "/api/documents", Caller::profile, get_documents},
    Route{"POST", "/api/documents", Caller::profile, post_documents, Body::file},
    Route{"GET", "/api/documents/*", Caller::anybody, get_document},
    Route{"PATCH", "/api/documents/*", Caller::profile, patch_document},
    Route{"DELETE", "/api/documents/*", Caller::profile, delete_document},
    Route{"GET", "/api/documents/*/content", Caller::anybody, get_content},
    Route{"POST", "/api/documents/new", Caller::profile, post_new},
    Route{"POST", "/api/documents/*/copy", Caller::profile, post_copy},
    Route{"GET", "/api/documents/*/picture", Caller::anybody, get_picture},
    Route{"PUT", "/api/documents/*/picture", Caller::profile, put_picture, Body::file},
};

}  // namespace

std::span<const Route> document_routes() { return document_table; }

}  // namespace parlor
