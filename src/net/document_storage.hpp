// Looking up and storing documents, shared by several groups of routes.

#pragma once

#include "net/call.hpp"
#include "store/file_kinds.hpp"

namespace parlor {

json describe(const Document& document);
json describe(const Account& account);
/// Includes the profile's totals.
json describe(const Profile& profile, Store& store);
/// The refusal, if the profile cannot keep another document of this size.
std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes, Usage quota);
Response no_such_document();
Response no_such_profile();
Response not_yours();
/// The refusal when a room must close first, and cannot save.
Response still_unsaved();
/// Answers with a profile's documents, narrowed by the query.
void list_documents(const Call& call, ProfileId owner);
/// Closes every room that writes to the document in the route's path (or to its slot, for a save), and then
/// calls `next`. Only the document's profile or the host's owner may ask.
void close_rooms_writing_to(const Call& call, Dismissal why, Unsaved unsaved,
                            std::function<void(const Call&)> next);

OrRefusal<Document> find_document(const std::string& id, Store& store);
/// Answers with what `use` makes, on the disk thread, of the document that the route's path names.
void with_document(const Call& call, std::function<Response(Documents&, Document&)> use);

/// A recipe for a document.
struct NewDocument {
  std::string game;
  FileKind kind;
  /// It runs on the job pool. `file` is free for its use, and is to have no more than `max_bytes`.
  std::function<Expected<CheckedFile>(const std::shared_ptr<ScratchFile>& file, std::int64_t max_bytes)> make;
  std::int64_t expected_bytes = 0;
  bool past_quota = false;  ///< It is stored even if its profile has no room for it.
};

/// What the kind creates from these parameters.
NewDocument created(const std::string& game, const FileKind& kind, const json& params);

/// Makes the document, stores it for the caller and calls `next`, or else answers with a refusal.
void store_document(const Call& call, NewDocument wanted,
                    std::function<void(const Call&, const Document&)> next);

}  // namespace parlor
