#include "host/game_selection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/world_file.hpp"
#include "host/errors.hpp"
#include "host/limits.hpp"
#include "host/secrets.hpp"
#include "host/text.hpp"
#include "store/file_kinds.hpp"

namespace parlor {

namespace {

Error missing_document() { return refusals::no_document(errors::no_such_document()); }

/// Nothing if the game has no such document.
std::optional<GameSelection> with_document(Documents& documents, const GameRequest& request,
                                           const std::string& id) {
  GameSelection selection{.game = request.game, .options = request.options, .document_id = id};
  if (id.empty()) return selection;
  const auto document = documents.find(id);
  if (!document || document->game != request.game->id() || document->kind == "replay") return std::nullopt;
  selection.document = std::make_shared<Buffer>(documents.content(*document));
  if (document->slot.empty()) selection.map_name = document->name;
  return selection;
}

Expected<Document> create_world(Store& store, const GameRequest& request, Usage quota) {
  const std::vector<FileKind> kinds = request.game->file_kinds();
  const FileKind& kind =
      *std::ranges::find(kinds, request.game->world_file_format()->world_file_kind(), &FileKind::name);
  auto content = kind.create(nlohmann::json::object());
  const auto checked = content ? check_content(kind, std::move(*content)) : std::unexpected(content.error());
  if (!checked) return std::unexpected(refusals::cannot_start(checked.error()));
  if (!store.documents().has_room(request.owner, checked->bytes, quota)) {
    return std::unexpected(refusals::quota(
        errors::document_quota({.documents = quota.documents, .mb = quota.bytes / megabyte})));
  }
  if (checked->bytes > store.space().available())
    return std::unexpected(refusals::storage(errors::no_space()));
  return checked->store(store.documents(),
                        {.owner = request.owner,
                         .game = std::string(request.game->id()),
                         .kind = kind.name,
                         .name = tidy_text(checked->name, limits::title_length).value_or(""),
                         .file = random_id() + kind.extensions[0]});
}

Expected<Document> find_world(Store& store, const GameRequest& request, Usage quota) {
  const std::vector<Document> own =
      store.documents().list(request.owner, std::string(request.game->id()),
                             std::string(request.game->world_file_format()->world_file_kind()));
  const auto chosen = request.document.empty() ? std::ranges::max_element(own, {}, &Document::played_at)
                                               : std::ranges::find(own, request.document, &Document::id);
  if (chosen != own.end()) return *chosen;
  if (!request.document.empty()) return std::unexpected(missing_document());
  return create_world(store, request, quota);
}

}  // namespace

MatchLabel GameSelection::label(const MatchSetup& setup) const {
  MatchLabel label = game->label(setup);
  for (auto& [key, value] : label) {
    if (key == "map" && value.empty()) value = map_name;
  }
  return label;
}

MatchLabel GameSelection::fixed_options() const {
  if (world_file) return {{"map", world_file->name}};
  const MatchLabel all = label({.options = options, .document = document});
  MatchLabel fixed;
  for (const std::string& key : game->fixed_options(document.get())) {
    const auto shown = std::ranges::find(all, key, &MatchLabel::value_type::first);
    fixed.emplace_back(key, shown != all.end() ? shown->second : "");
  }
  return fixed;
}

std::optional<SlotKey> GameSelection::slot_of(ProfileId owner) const {
  const SaveFormat* format = game->save_format();
  if (format == nullptr) return std::nullopt;
  const auto slot = format->slot_for(options, document.get());
  if (!slot) return std::nullopt;
  return SlotKey{owner, std::string(game->id()), slot_name(*slot)};
}

Expected<GameSelection> select_game(Store& store, const GameRequest& request, Usage quota) {
  if (request.game->world_file_format() != nullptr) {
    const auto world = find_world(store, request, quota);
    if (!world) return std::unexpected(world.error());
    return GameSelection{
        .game = request.game, .options = request.options, .world_file = *world, .document_id = world->id};
  }
  Documents& documents = store.documents();
  if (const auto save = documents.find(request.document); save && save->game == request.game->id() &&
                                                          save->owner == request.owner &&
                                                          !save->slot.empty() && !save->replaced)
    return select_save(documents, request, *save);
  if (auto selection = with_document(documents, request, request.document)) return std::move(*selection);
  return std::unexpected(missing_document());
}

/// A save may hold its own map. If not, the room needs the document that leads to the save's slot: the one
/// that it was last played on, none at all, or another of its owner's.
Expected<GameSelection> select_save(Documents& documents, const GameRequest& request, const Document& save) {
  const SlotKey slot{save.owner, save.game, save.slot};
  std::vector<std::string> sources{request.document, save.id,
                                   nlohmann::json::parse(save.facts).value("document", ""), ""};
  for (const Document& own : documents.list(save.owner, save.game, "")) sources.push_back(own.id);
  for (const std::string& source : sources) {
    auto selection = with_document(documents, request, source);
    if (!selection || selection->slot_of(save.owner) != slot) continue;
    selection->resumes = slot;
    return std::move(*selection);
  }
  return std::unexpected(refusals::no_map());
}

}  // namespace parlor
