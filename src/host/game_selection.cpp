#include "host/game_selection.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/pack.hpp"
#include "engine/world_file.hpp"
#include "host/errors.hpp"
#include "host/limits.hpp"
#include "host/secrets.hpp"
#include "host/text.hpp"
#include "store/file_kinds.hpp"

namespace parlor {

namespace {

Error missing_document() { return refusals::no_document(errors::no_such_document()); }

Expected<std::shared_ptr<const Game>> read_stored_pack(const Game& game, Bytes content) {
  auto packed = read_pack(content, {&game}, RulesOrigin::stored);
  if (!packed) return std::unexpected(refusals::cannot_start(packed.error().front()));
  return std::move(*packed);
}

Expected<ChosenPack> find_pack(Documents& documents, const GameRequest& request) {
  if (request.pack.game || request.pack.document.empty()) return request.pack;
  const auto document = documents.find(request.pack.document);
  if (!document || document->game != request.game->id() || document->kind != Pack::kind) {
    if (request.mismatch == GameRequest::Mismatch::use_default) return ChosenPack{};
    return std::unexpected(refusals::no_pack());
  }
  const auto game = read_stored_pack(*request.game, documents.content(*document));
  if (!game) return std::unexpected(game.error());
  return ChosenPack{document->id, *game};
}

/// With no document yet.
Expected<GameSelection> with_options(std::shared_ptr<const Game> game, ChosenPack pack, OptionValues values,
                                     GameRequest::Mismatch mismatch) {
  const std::vector<OptionSpec> specs = game->options();
  if (mismatch == GameRequest::Mismatch::use_default)
    std::erase_if(values, [&](const auto& one) { return !Options::parse(specs, {one}); });
  auto options = Options::parse(specs, values);
  if (!options) return std::unexpected(refusals::bad_option(options.error()));
  return GameSelection{.game = std::move(game), .options = std::move(*options), .pack = std::move(pack)};
}

/// Nothing if the game has no such document.
std::optional<GameSelection> with_document(Documents& documents, GameSelection selection,
                                           const std::string& id) {
  selection.document_id = id;
  if (id.empty()) return selection;
  const auto document = documents.find(id);
  if (!document || document->game != selection.game->id() || document->kind == "replay" ||
      document->kind == Pack::kind)
    return std::nullopt;
  selection.document = std::make_shared<Buffer>(documents.content(*document));
  if (document->slot.empty()) selection.map_name = document->name;
  return selection;
}

std::string slot_suffix(const Game& packed) { return "+" + packed.pack()->id; }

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

std::string ChosenPack::id() const { return game ? game->pack()->id : ""; }

MatchLabel GameSelection::label(const MatchSetup& setup) const {
  MatchLabel label = game->label(setup);
  for (auto& [key, value] : label) {
    if (key == "map" && value.empty()) value = map_name;
  }
  if (pack.game) label.emplace_back("pack", pack.game->pack()->name);
  return label;
}

MatchLabel GameSelection::fixed_options() const {
  if (world_file) return {{"map", world_file->name}};
  const MatchLabel all = label({.options = options, .document = document});
  MatchLabel fixed;
  for (const std::string& key : game->fixed_options(options, document.get())) {
    const auto shown = std::ranges::find(all, key, &MatchLabel::value_type::first);
    fixed.emplace_back(key, shown != all.end() ? shown->second : "");
  }
  return fixed;
}

std::optional<SlotKey> GameSelection::slot_of(ProfileId owner) const {
  if (!is_saved()) return std::nullopt;
  const auto slot = game->save_format()->slot_for(options, document.get());
  if (!slot) return std::nullopt;
  return SlotKey{owner, std::string(game->id()),
                 slot_name(*slot) + (pack.game ? slot_suffix(*pack.game) : "")};
}

Expected<GameSelection> select_game(Store& store, const GameRequest& request, Usage quota) {
  Documents& documents = store.documents();
  if (const auto save = documents.find(request.document); save && save->game == request.game->id() &&
                                                          save->owner == request.owner &&
                                                          !save->slot.empty() && !save->replaced)
    return select_save(store, request, *save);
  const auto pack = find_pack(documents, request);
  if (!pack) return std::unexpected(pack.error());
  auto selection = with_options(pack->game ? pack->game : unowned(*request.game), *pack, request.options,
                                request.mismatch);
  if (!selection) return selection;
  if (request.game->world_file_format() == nullptr) {
    if (auto found = with_document(documents, *selection, request.document)) return std::move(*found);
    return std::unexpected(missing_document());
  }
  const auto world = find_world(store, request, quota);
  if (!world) return std::unexpected(world.error());
  const auto whole = selection->game->world_file_format()->with_kinds_of(documents.file_of(*world).path);
  if (!whole) return std::unexpected(refusals::cannot_start(whole.error()));
  if (*whole) selection->game = *whole;
  selection->world_file = *world;
  selection->document_id = world->id;
  if (auto link = store.world_links().of_world(world->id)) selection->kept_out = std::move(link->removed);
  return selection;
}

Expected<std::shared_ptr<const Game>> game_of_save(Store& store, const Game& game, const Document& save) {
  const Buffer content = store.saves().pack_of(save);
  return content.empty() ? nullptr : read_stored_pack(game, content);
}

/// A save may hold its own map. If not, the room needs the document that leads to the save's slot: the one
/// that it was last played on, none at all, or another of its owner's.
Expected<GameSelection> select_save(Store& store, const GameRequest& request, const Document& save) {
  const auto facts = nlohmann::json::parse(save.facts);
  const auto own = game_of_save(store, *request.game, save);
  if (!own) return std::unexpected(own.error());
  // A save that was played by the host's rules carries those, but is in the usual slot.
  const bool was_chosen = *own && save.slot.ends_with(slot_suffix(**own));
  OptionValues options = request.game->save_format()->options_of(store.documents().content(save));
  options.insert(request.options.begin(), request.options.end());
  const auto start =
      with_options(was_chosen ? *own : unowned(*request.game),
                   was_chosen ? ChosenPack{facts.value("pack_document", ""), *own} : ChosenPack{}, options,
                   GameRequest::Mismatch::use_default);
  const SlotKey slot{save.owner, save.game, save.slot};
  std::vector<std::string> sources{request.document, save.id, facts.value("document", ""), ""};
  for (const Document& one : store.documents().list(save.owner, save.game, "")) sources.push_back(one.id);
  for (const std::string& source : sources) {
    auto selection = with_document(store.documents(), start.value(), source);
    if (!selection || selection->slot_of(save.owner) != slot) continue;
    selection->resumes = slot;
    // A later match in this room starts from the save's map and kinds again.
    if (*own && source == save.id) selection->game = *own;
    return std::move(*selection);
  }
  return std::unexpected(refusals::no_map());
}

}  // namespace parlor
