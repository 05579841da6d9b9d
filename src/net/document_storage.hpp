// Finding and adding documents, for the routes that do either.

#pragma once

#include "net/call.hpp"
#include "store/file_kinds.hpp"

namespace parlor {

nlohmann::json describe(const Document& document);
nlohmann::json describe(const Account& account);
/// With its totals.
nlohmann::json describe(const Profile& profile, Store& store);
/// The refusal, if the profile cannot keep another document of this size.
std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes, Usage quota);
Response no_such_document();
Response no_such_profile();
Response not_yours();
/// A room that had to close first cannot save.
Response still_unsaved();
/// Answers with a profile's documents, narrowed by the query.
void list_documents(const Call& call, ProfileId owner);
/// Goes on once no room writes to the document that the route's path names or, for a save, to its slot. Only
/// its profile or the host's owner may ask.
void vacate(const Call& call, Dismissal why, Unsaved unsaved, std::function<void(const Call&)> next);

/// Answers with what `use` makes, on the disk thread, of the document that the route's path names.
void with_document(const Call& call, std::function<Response(Documents&, Document&)> use);

/// A document that is yet to be made.
struct NewDocument {
  std::string game;
  FileKind kind;
  /// It runs on the job pool. `file` is free for its use, and is to have no more than `most_bytes`.
  std::function<Expected<CheckedFile>(const std::shared_ptr<ScratchFile>& file, std::int64_t most_bytes)>
      make;
  std::int64_t expected_bytes = 0;
  bool past_quota = false;  ///< It is stored even if its profile has no room for it.
};

/// What the kind creates from these parameters.
NewDocument created(const std::string& game, const FileKind& kind, const nlohmann::json& params);

/// Makes the document, stores it for the caller, and goes on with `next`; or answers with why not.
void store_document(const Call& call, NewDocument wanted,
                    std::function<void(const Call&, const Document&)> next);

}  // namespace parlor
