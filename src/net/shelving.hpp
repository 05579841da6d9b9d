// Finding and adding documents, for the routes that do either.

#pragma once

#include "net/call.hpp"

namespace parlor {

nlohmann::json describe(const Document& document);
std::optional<FileKind> find_kind(const Games& games, std::string_view game_id, std::string_view name);
/// The refusal, if the profile cannot keep another document of this size.
std::optional<Response> check_quota(Documents& documents, ProfileId owner, std::int64_t bytes, Usage quota);
Response no_such_document();
/// Answers with a profile's documents, narrowed by the query.
void list_documents(const Call& call, ProfileId owner);
/// Goes on once no room takes place in the document that the route's path names.
void vacate(const Call& call, Dismissal why, std::function<void(const Call&)> next);

/// Answers with what `use` makes, on the disk lane, of the document that the route's path names.
void with_document(const Call& call, std::function<Response(Documents&, Document&)> use);

inline OrProblem<Adopted> as_it_is(OrProblem<Buffer> content) {
  if (!content) return std::unexpected(content.error());
  return Adopted{std::move(*content)};
}

/// Checks what `make` returns, stores it for the caller, and goes on with `next`; or answers with why not.
void shelve(const Call& call, const std::string& game, const FileKind& kind,
            std::function<OrProblem<Adopted>()> make, std::function<void(const Call&, const Document&)> next);

}  // namespace parlor
