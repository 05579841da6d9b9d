// Documents. Whoever has one's id may read it; only its profile, or the host's owner, may change it.

#include "engine/whole_number.hpp"
#include "host/text.hpp"
#include "net/document_storage.hpp"
#include "net/errors.hpp"
#include "store/real_kind.hpp"

namespace parlor {

namespace {

constexpr const char* download_type = "application/octet-stream";

void with_own_document(const Call& call, std::function<Response(Documents&, Document&)> use) {
  with_document(call, [caller = call.profile.id, is_owner = call.from_owner(), use = std::move(use)](
                          Documents& documents, Document& document) {
    return document.owner == caller || is_owner ? use(documents, document) : not_yours();
  });
}

/// A document, with either its content or its file.
struct Source {
  Document document;
  std::optional<FileKind> kind;
  LocalFile file;
  Buffer content;

  /// A match may be changing its file, so that is only ever read through an export.
  [[nodiscard]] bool needs_export() const { return kind && !kind->exports.empty(); }
};

void with_source(const Call& call, std::function<void(const Call&, const Source&)> next) {
  const auto look_up = [id = call.names[0],
                        &games = call.site->host.games()](Store& store) -> OrRefusal<Source> {
    const auto document = store.documents().find(id);
    if (!document) return std::unexpected(no_such_document());
    const auto kind = find_kind(games, document->game, document->kind);
    if (document->file.empty()) return Source{*document, kind, {}, store.documents().content(*document)};
    return Source{*document, kind, store.documents().file_of(*document)};
  };
  call.ask_store<Source>(look_up, std::move(next));
}

void refuse_title(const Call& call) {
  call.fail(Status::bad_request, refusals::bad_title(limits::title_length));
}

void answer_created(const Call& call, const Document& document) {
  call.succeed(describe(document), Status::created);
}

void get_documents(const Call& call) { list_documents(call, call.profile.id); }

Expected<CheckedFile> check_body(const Games& games, const FileKind& kind, const Request& request,
                                 const std::shared_ptr<ScratchFile>& file, Trust trust,
                                 std::int64_t max_bytes) {
  if (!request.body_file) {
    auto checked = check_upload(kind, bytes_of(request.body), file, trust, max_bytes);
    if (!checked) checked.error() = other_kind(games, kind, request.body).value_or(checked.error());
    return checked;
  }
  const std::filesystem::path upload = request.body_file->path();
  auto checked = check_file(kind, upload, file, trust, max_bytes);
  if (!checked) checked.error() = other_kind(games, kind, sample_of(upload)).value_or(checked.error());
  // Deleting a large file takes long enough to hold up the front loop.
  std::filesystem::remove(upload);
  return checked;
}

void post_documents(const Call& call) {
  const auto kind = find_kind(call.site->host.games(), call.parameter("game"), call.parameter("kind"));
  if (!kind) return call.bad_request(errors::query_lacks_kind());
  const Trust trust = call.from_owner() ? Trust::owner : Trust::visitor;
  const auto request = call.request;
  const auto check = [kind = *kind, request, trust, &games = call.site->host.games()](
                         const std::shared_ptr<ScratchFile>& file, std::int64_t max_bytes) {
    return check_body(games, kind, *request, file, trust, max_bytes);
  };
  const auto bytes =
      request->body_file ? std::filesystem::file_size(request->body_file->path()) : request->body.size();
  // A world can grow a little past the quota, and the owner must be able to upload it again.
  const bool past_quota = trust == Trust::owner && !kind->exports.empty();
  store_document(call, {call.parameter("game"), *kind, check, static_cast<std::int64_t>(bytes), past_quota},
                 answer_created);
}

void post_new(const Call& call) {
  const auto kind = find_kind(call.site->host.games(), call.text("game"), call.text("kind"));
  if (!kind || !kind->create) return call.bad_request(errors::kind_not_creatable());
  if (!call.text("name").empty() && !tidy_text(call.text("name"), limits::title_length))
    return refuse_title(call);
  store_document(call, created(call.text("game"), *kind, call.body), answer_created);
}

Expected<CheckedFile> copy_of(const Source& source, const std::string& name,
                              const std::shared_ptr<ScratchFile>& file, std::int64_t max_bytes) {
  const FileKind& kind = *source.kind;
  if (source.document.file.empty()) return check_content(kind, source.content);
  if (!source.needs_export()) return check_file(kind, source.file.path, file, Trust::owner, max_bytes);
  if (const auto written = kind.exports[0].write(source.file.path, name, file->path()); !written)
    return std::unexpected(written.error());
  auto copy = check_own_file(kind, file);
  // The copy lacks the unreadable chunks, so the remarks on them come from the original.
  if (const auto original = inspect_stored(kind, source.file.path);
      copy && original && original->contains("remarks")) {
    json facts = json::parse(copy->facts);
    for (const char* key : {"remarks", "errors"}) facts[key] = original->value(key, json());
    copy->facts = facts.dump(-1, ' ', false, json::error_handler_t::replace);
  }
  return copy;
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
  with_source(call, [finish, name](const Call& self, const Source& source) {
    if (!source.kind) return self.bad_request(errors::kind_not_copyable());
    store_document(
        self,
        {source.document.game, *source.kind, std::bind_front(copy_of, source, *name), source.document.bytes},
        finish);
  });
}

void get_document(const Call& call) {
  with_document(call, [](Documents& /*all*/, Document& one) { return Call::json_response(describe(one)); });
}

void send_export(const Call& call, const Source& source, const std::string& name) {
  const std::vector<Export>& exports = source.kind->exports;
  const std::string format = call.parameter("as");
  const auto exporter =
      format.empty() ? exports.begin() : std::ranges::find(exports, format, &Export::format);
  if (exporter == exports.end()) return call.bad_request(errors::no_such_format());
  const auto write = [source, exporter = *exporter, name,
                      &space = call.site->host.store().space()]() -> Expected<Response> {
    const auto copy = space.scratch_file_anywhere(source.document.bytes);
    if (!copy) return no_space();
    if (const auto written = exporter.write(source.file.path, source.document.name, copy->path()); !written)
      return std::unexpected(written.error());
    copy->mark_written();
    return Response{.type = download_type,
                    .file_name = name + "." + exporter.format,
                    .file = std::make_shared<FileBody>(copy->path(), copy)};
  };
  // The file may have been damaged on disk since its facts were computed.
  call.site->host.store().tell(
      [id = source.document.id](Store& store) { store.documents().outdate_facts(id); });
  call.work_on_file<Response>(write,
                              [](const Call& self, Response response) { self.reply(std::move(response)); });
}

void get_content(const Call& call) {
  with_source(call, [](const Call& self, const Source& source) {
    const Document& document = source.document;
    const std::string name =
        document.name.empty() ? document.game + "-" + document.id.substr(0, 6) : document.name;
    if (source.needs_export()) return send_export(self, source, name);
    const Response download{.type = download_type,
                            .body = std::string(text_of(source.content)),
                            .file_name = name + (source.kind ? source.kind->extensions[0] : "")};
    if (source.document.file.empty()) return self.reply(download);
    self.answer_from_store([download, file = source.file](Store& /*store*/) {
      Response streamed = download;
      streamed.file = std::make_shared<FileBody>(file.path);
      return streamed;
    });
  });
}

void replace_content(const Call& call, const CheckedFile& checked) {
  with_own_document(call, [checked, revision = whole_number<std::int64_t>(call.parameter("revision"))](
                              Documents& documents, Document& old) {
    old.name = tidy_text(checked.name, limits::title_length).value_or(old.name);
    old.facts = checked.facts;
    if (revision != old.revision || !documents.replace(old, *checked.content))
      return Call::failure(Status::conflict, refusals::stale());
    return Call::json_response(describe(documents.find(old.id).value()));
  });
}

/// The document keeps its id, so a link to it goes on working.
void put_content(const Call& call) {
  with_source(call, [](const Call& self, const Source& source) {
    if (source.document.owner != self.profile.id && !self.from_owner()) return self.reply(not_yours());
    if (!source.kind || !source.document.file.empty()) return self.bad_request(errors::not_replaceable());
    if (!whole_number<std::int64_t>(self.parameter("revision")))
      return self.bad_request(errors::query_lacks_revision());
    const auto check = [kind = *source.kind, request = self.request, &games = self.site->host.games()] {
      return check_body(games, kind, *request, nullptr, Trust::visitor, 0);
    };
    self.work_on_file<CheckedFile>(check, replace_content);
  });
}

void post_inspect(const Call& call) {
  with_source(call, [](const Call& self, const Source& source) {
    if (!source.needs_export()) return self.succeed(describe(source.document));
    self.work_on_file<std::string>(
        [source] { return fresh_facts(*source.kind, source.document, source.file.path); },
        [document = source.document](const Call& inspecting, const std::string& facts) {
          inspecting.site->host.store().tell(
              [document, facts](Store& store) { store.documents().set_facts(document, facts); });
          Document inspected = document;
          inspected.facts = facts;
          inspecting.succeed(describe(inspected));
        });
  });
}

void get_picture(const Call& call) {
  with_document(call, [](Documents& documents, Document& document) {
    const Buffer jpeg = documents.picture(document);
    if (jpeg.empty()) return Call::failure(Status::not_found, refusals::no_document(errors::no_picture()));
    return Response{.type = "image/jpeg", .body = std::string(text_of(jpeg))};
  });
}

void put_picture(const Call& call) {
  if (call.request->body.size() > limits::picture_bytes || !call.request->body.starts_with("\xFF\xD8\xFF"))
    return call.fail(Status::bad_request,
                     refusals::bad_file(errors::bad_picture(limits::picture_bytes / 1024)));
  with_own_document(call, [request = call.request](Documents& documents, Document& document) {
    documents.set_picture(document, bytes_of(request->body));
    return Call::json_response(describe(document));
  });
}

void patch_document(const Call& call) {
  const auto name = tidy_text(call.text("name"), limits::title_length);
  if (call.body.contains("name") && !name) return refuse_title(call);
  const json kept = call.body.value("kept", json());
  if (!kept.is_null() && !kept.is_boolean()) return call.bad_request(errors::kept_not_boolean());

  with_own_document(call, [name, kept, &games = call.site->host.games(), &allowed = call.site->host.limits()](
                              Documents& documents, Document& document) {
    if (kept == true && !document.kept) {
      if (auto full = check_quota(documents, document.owner, document.bytes, allowed.quota())) return *full;
    }
    if (kept.is_boolean() && document.kind == "replay") document.kept = kept;
    document.name = name.value_or(document.name);
    documents.update(document);
    // An export has the document's name in it, and so must its facts.
    const auto kind = find_kind(games, document.game, document.kind);
    if (name && kind && !kind->exports.empty()) documents.outdate_facts(document.id);
    documents.prune_unless_shared(allowed.recordings());
    return Call::json_response(describe(document));
  });
}

void delete_document(const Call& call) {
  close_rooms_writing_to(call, Dismissal::no_room, Unsaved::discard, [](const Call& self) {
    with_own_document(self, [](Documents& documents, Document& document) {
      documents.remove(document);
      return Call::json_response(json::object());
    });
  });
}

}  // namespace

constinit const RouteTable document_routes{
    {"GET", "/api/documents", Caller::profile, get_documents},
    {"POST", "/api/documents", Caller::profile, post_documents, Body::file},
    {"GET", "/api/documents/*", Caller::anybody, get_document},
    {"PATCH", "/api/documents/*", Caller::profile, patch_document},
    {"DELETE", "/api/documents/*", Caller::profile, delete_document},
    {"GET", "/api/documents/*/content", Caller::anybody, get_content, Body::json, Home::here},
    {"PUT", "/api/documents/*/content", Caller::profile, put_content, Body::file},
    {"POST", "/api/documents/new", Caller::profile, post_new},
    {"POST", "/api/documents/*/inspect", Caller::profile, post_inspect},
    {"POST", "/api/documents/*/copy", Caller::profile, post_copy},
    {"GET", "/api/documents/*/picture", Caller::anybody, get_picture},
    {"PUT", "/api/documents/*/picture", Caller::profile, put_picture, Body::file},
};

}  // namespace parlor
