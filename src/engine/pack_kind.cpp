// A pack as a kind of document: its facts, the starter pack and the schema.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/content_schema.hpp"
#include "engine/errors.hpp"
#include "engine/pack.hpp"
#include "engine/zip.hpp"

namespace parlor {

namespace {

/// An upload is refused with one error, so the first few are joined.
Error joined(std::span<const Error> all) {
  constexpr std::size_t most_shown = 8;
  Error rest = all[std::min(all.size(), most_shown) - 1];
  for (std::size_t left = std::min(all.size(), most_shown) - 1; left > 0; --left)
    rest = errors::several({.first = all[left - 1], .rest = rest});
  return rest;
}

}  // namespace

nlohmann::json pack_facts(const Game& packed) {
  const Pack& pack = *packed.pack();
  nlohmann::json facts{{"kind", Pack::kind},
                       {"game", packed.id()},
                       {"name", pack.name},
                       {"images", pack.looks.images.size()},
                       {"options", options_to_json(packed.options())},
                       {"adds", nlohmann::json::array()}};
  for (const Look& look : pack.looks.kinds) {
    if (look.id != look.base)
      facts["adds"].push_back({{"group", look.group}, {"id", look.id}, {"name", look.name}});
  }
  return facts;
}

nlohmann::json pack_schema(const Game& game) {
  SchemaNode top;
  RulesNotes notes{.schema = &top};
  const std::string header = fmt::format("game = '{}'\nversion = 1", game.id());
  std::ignore = game.with_rules({header, RulesOrigin::visitor, &notes});
  nlohmann::json schema = top.to_json();
  schema.update({{"$schema", "http://json-schema.org/draft-07/schema#"},
                 {"title", fmt::format("A pack for {}", game.title())},
                 {"required", {"game", "version"}}});
  return schema;
}

Buffer starter_zip(const Game& game) {
  std::map<std::string, Buffer> files;
  const auto add = [&](std::string_view name, std::string_view content) {
    files[fmt::format("{}-starter/{}", game.id(), name)] = Buffer(content.begin(), content.end());
  };
  for (const auto& [name, content] : game.starter_pack()) add(name, content);
  add("schema.json", pack_schema(game).dump(1));
  return write_zip(files);
}

FileKind pack_file_kind(const Game& game) {
  const auto inspect = [&game](std::string_view content) -> std::expected<nlohmann::json, Errors> {
    const auto packed = read_pack(bytes_of(content), {&game}, RulesOrigin::stored);
    if (!packed) return std::unexpected(packed.error());
    return pack_facts(**packed);
  };
  const auto normalize = [&game](std::string_view upload) -> Expected<Buffer> {
    const auto packed = read_pack(bytes_of(upload), {&game}, RulesOrigin::visitor);
    if (!packed) return std::unexpected(joined(packed.error()));
    return (*packed)->pack()->zip;
  };
  return {.name = std::string(Pack::kind),
          .extensions = {".zip"},
          .max_bytes = Pack::max_upload_bytes,
          .inspect = inspect,
          .is_edited = true,
          .normalize = normalize};
}

}  // namespace parlor
