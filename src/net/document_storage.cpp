#include "net/document_storage.hpp"

#include "host/errors.hpp"
#include "host/text.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"

namespace parlor {

json describe(const Document& document) {
  json object{{"id", document.id},
              {"game", document.game},
              {"kind", document.kind},
              {"name", document.name},
              {"bytes", document.bytes},
              {"kept", document.kept},
              {"saved_at", document.saved_at},
              {"revision", document.revision},
              {"facts", json::parse(document.facts)}};
  if (!document.slot.empty()) object.update({{"slot", document.slot}, {"replaced", document.replaced}});
  if (document.played_at > 0) object["played_at"] = document.played_at;
  return object;
}

json describe(const Account& account) {
  return {{"id", std::to_underlying(account.profile.id)},
          {"name", account.profile.name},
          {"created_at", account.created_at},
          {"documents", account.usage.documents},
          {"bytes", account.usage.bytes}};
}

json describe(const Profile& profile, Store& store) {
  return {{"id", std::to_underlying(profile.id)},
          {"name", profile.name},
          {"avatar", profile.avatar},
          {"introduced", profile.is_introduced},
          {"tallies", store.profiles().tallies(profile.id)}};
}

std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes, Usage quota) {
  if (documents.has_room(owner, bytes, quota)) return std::nullopt;
  return Call::failure(
      Status::too_large,
      refusals::quota(errors::document_quota({.documents = quota.documents, .mb = quota.bytes / megabyte})));
}

void list_documents(const Call& call, ProfileId owner) {
  call.answer_from_store([owner, game = call.parameter("game"), kind = call.parameter("kind")](Store& store) {
    json all = json::array();
    for (const Document& one : store.documents().list(owner, game, kind)) all.push_back(describe(one));
    return Call::json_response({{"documents", all}});
  });
}

void close_rooms_writing_to(const Call& call, Dismissal why, Unsaved unsaved,
                            std::function<void(const Call&)> next) {
  const auto close = [why, unsaved, next = std::move(next)](const Call& self, const Document& document) {
    if (document.owner != self.profile.id && !self.from_owner()) return self.reply(not_yours());
    // A replaced save matters to the room in its slot only if it is to be restored.
    RoomFilter writers{.world = document.id};
    if (!document.replaced || why == Dismissal::taken_over)
      writers.slot = {document.owner, document.game, document.slot};
    close_rooms(self, writers, why, unsaved, next);
  };
  call.ask_store<Document>(std::bind_front(find_document, call.names[0]), close);
}

OrRefusal<Document> find_document(const std::string& id, Store& store) {
  if (auto document = store.documents().find(id)) return std::move(*document);
  return std::unexpected(no_such_document());
}

Response no_such_profile() { return Call::failure(Status::not_found, refusals::no_profile()); }

Response not_yours() { return Call::failure(Status::forbidden, refusals::not_yours()); }

Response still_unsaved() { return Call::failure(Status::no_space, refusals::unsaved()); }

Response no_such_document() {
  return Call::failure(Status::not_found, refusals::no_document(errors::no_such_document()));
}

void with_document(const Call& call, std::function<Response(Documents&, Document&)> use) {
  call.answer_from_store([id = call.names[0], use = std::move(use)](Store& store) {
    auto document = store.documents().find(id);
    return document ? use(store.documents(), *document) : no_such_document();
  });
}

NewDocument created(const std::string& game, const FileKind& kind, const json& params) {
  const auto make = [kind, params](const std::shared_ptr<ScratchFile>& /*file*/, std::int64_t /*max_bytes*/) {
    auto content = kind.create(params);
    return content ? check_content(kind, std::move(*content)) : std::unexpected(content.error());
  };
  return {game, kind, make};
}

namespace {

struct Workspace {
  std::shared_ptr<ScratchFile> file;
  std::int64_t max_bytes = 0;
};

/// Checks the quota and the disk first, so that no work is wasted on what cannot be stored.
OrRefusal<Workspace> find_room_for(Store& store, const NewDocument& wanted, ProfileId owner, Usage quota) {
  if (auto full = check_quota(store.documents(), owner, wanted.expected_bytes, quota))
    return std::unexpected(std::move(*full));
  const std::int64_t max_bytes =
      std::min(store.space().available(), quota.bytes - store.documents().kept_by(owner).bytes);
  auto file = store.space().scratch_file(wanted.expected_bytes);
  if (!file) return std::unexpected(no_space());
  return Workspace{std::move(file), max_bytes};
}

OrRefusal<Document> store_checked(Store& store, const Document& document, const CheckedFile& checked,
                                  Usage quota) {
  if (auto full = check_quota(store.documents(), document.owner, checked.bytes, quota))
    return std::unexpected(std::move(*full));
  const DiskSpace& space = store.space();
  if (checked.bytes > (checked.file ? space.limit() - space.used() : space.available()))
    return std::unexpected(no_space());
  return checked.store(store.documents(), document);
}

}  // namespace

void store_document(const Call& call, NewDocument wanted,
                    std::function<void(const Call&, const Document&)> next) {
  Site& site = *call.site;
  const Limits& allowed = site.host.limits();
  if (!site.rate_limits.uploads.spend(call.profile.id, site.host.loop().now())) {
    const Error why = refusals::upload_rate(errors::upload_rate_limit(allowed.uploads_per_minute));
    return call.reply(over_rate(*call.request, why, allowed.uploads()));
  }
  const Usage quota = wanted.past_quota ? Usage{INT64_MAX, INT64_MAX} : allowed.quota();
  const Document document{.owner = call.profile.id,
                          .game = wanted.game,
                          .kind = wanted.kind.name,
                          .file = wanted.kind.max_bytes > megabyte && !wanted.kind.is_edited
                                      ? random_id() + wanted.kind.extensions[0]
                                      : ""};
  const auto add = [=, budget = allowed.recordings(), next = std::move(next)](const Call& self,
                                                                              CheckedFile checked) {
    Document named = document;
    named.name = tidy_text(checked.name, limits::title_length).value_or("");
    const auto put = [=, checked = std::move(checked)](Store& store) {
      auto stored = store_checked(store, named, checked, quota);
      if (stored) store.documents().prune_unless_shared(budget);
      return stored;
    };
    self.ask_store<Document>(put, next);
  };
  const auto make_in = [add, make = wanted.make](const Call& self, const Workspace& room) {
    self.work_on_file<CheckedFile>([make, room] { return make(room.file, room.max_bytes); }, add);
  };
  call.ask_store<Workspace>([=](Store& store) { return find_room_for(store, wanted, document.owner, quota); },
                            make_in);
}

}  // namespace parlor
