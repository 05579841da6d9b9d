#include "engine/pack.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/hash.hpp"
#include "core/mapped.hpp"
#include "engine/content_reader.hpp"
#include "engine/errors.hpp"
#include "engine/file_bytes.hpp"
#include "engine/folder.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"
#include "engine/toml_file.hpp"
#include "engine/unicode.hpp"
#include "engine/utf8_path.hpp"
#include "engine/zip.hpp"

namespace parlor {

namespace {

/// For a rules file that came as bytes alone.
constexpr const char* unnamed_rules = "pack.toml";

struct PackFiles {
  std::string rules_path;
  std::string rules;
  /// Called only if an image is named.
  std::function<Folder()> folder;
  bool errors_name_file = true;
};

std::string hash_text(std::string_view start, std::string_view text) {
  StateHash hash;
  for (const std::string_view part : {start, text}) {
    for (const std::uint8_t byte : bytes_of(part)) hash.add(byte);
  }
  return fmt::format("{:016x}", hash.value());
}

std::string read_rules_text(const FolderFile& file) {
  if (file.size > max_toml_bytes) throw Exception(errors::toml_too_large(max_toml_bytes / 1024));
  return std::string(text_of(file.read()));
}

/// Notepad adds ".txt" to any other name.
bool is_named_toml(const std::string& path) {
  const std::string name = fold_name(path);
  return !is_hidden(path) && (name.ends_with(".toml") || name.ends_with(".toml.txt"));
}

std::vector<std::string> rules_files_in(const Folder& folder) {
  std::vector<std::string> paths;
  for (const auto& [path, file] : folder) {
    if (is_named_toml(path)) paths.push_back(path);
  }
  return paths;
}

PackFiles files_in(const Folder& folder) {
  if (folder.size() > Pack::max_files) throw Exception(errors::too_many_files(Pack::max_files));
  const std::vector<std::string> paths = rules_files_in(folder);
  if (paths.empty()) {
    const auto inner = first_with_extension(folder, ".zip");
    throw Exception(inner ? errors::use_file_inside(*inner) : errors::pack_lacks_rules());
  }
  if (paths.size() > 1) throw Exception(errors::pack_has_two_rules({.first = paths[0], .second = paths[1]}));
  try {
    return {paths[0], read_rules_text(folder.at(paths[0])), [folder] { return folder; }};
  } catch (const Exception& failure) {
    throw Exception(failure.error().at({places::file(paths[0])}));
  }
}

Error image_not_found(const std::string& written, const Folder& folder) {
  std::vector<std::string> names;
  for (const auto& [path, file] : folder) {
    if (is_hidden(path) || is_named_toml(path)) continue;
    if (!file.has_unicode_path) return errors::image_name_garbled(in_quotes(written));
    names.emplace_back(file_name_of(path));
  }
  if (names.empty()) return errors::image_not_with_pack(in_quotes(written));
  return errors::image_not_in_pack(
      {.name = in_quotes(written), .nearest = in_quotes(nearest_name(file_name_of(written), names))});
}

/// Adds the image to the looks, under its path from the folder of the rules file.
Expected<std::string> add_image(std::string written, const PackFiles& files, const Folder& folder,
                                const FolderIndex& index, Looks& looks) {
  std::ranges::replace(written, '\\', '/');
  const std::string home(folder_of(files.rules_path));
  const auto found = index.find(home + written, home);
  if (!found) return std::unexpected(image_not_found(written, folder));
  if (found->is_ambiguous) return std::unexpected(errors::image_ambiguous(in_quotes(written)));
  std::string name = found->path.starts_with(home) ? found->path.substr(home.size()) : found->path;
  // The stored zip must not lead outside the folder that it is unpacked in.
  if (name.contains("..") || name.contains(':')) name = file_name_of(name);
  if (looks.images.contains(name)) return name;
  const FolderFile& file = folder.at(found->path);
  if (file.size > Looks::max_image_bytes) {
    return std::unexpected(
        errors::image_past_limit({.side = Looks::max_image_side, .kb = Looks::max_image_bytes >> 10U}));
  }
  const auto added = attempt([&] { return looks.add_image(name, file.read()); });
  if (!added) return std::unexpected(added.error());
  return name;
}

Looks with_images(RulesNotes notes, const PackFiles& files, Errors& errors) {
  Looks looks{.kinds = std::move(notes.looks)};
  if (std::ranges::all_of(looks.kinds, &std::string::empty, &Look::image)) return looks;
  const Folder folder = files.folder();
  const FolderIndex index(folder);
  for (std::size_t i = 0; i < looks.kinds.size(); ++i) {
    if (looks.kinds[i].image.empty()) continue;
    const auto name = add_image(looks.kinds[i].image, files, folder, index, looks);
    if (name) {
      looks.kinds[i].image = *name;
    } else {
      errors.push_back(name.error().at(notes.image_places[i]));
    }
  }
  return looks;
}

/// Its title, or else the name of its file or, if that says nothing, of its folder.
std::string pack_name(const std::string& title, std::string_view path) {
  if (!title.empty()) return title;
  std::string_view name = file_name_of(path).substr(0, fold_name(file_name_of(path)).rfind(".toml"));
  const std::string_view folder = folder_of(path);
  const bool says_nothing = same_name(name, "pack") || same_name(name, "rules") || same_name(name, "content");
  if (says_nothing && !folder.empty()) name = file_name_of(folder.substr(0, folder.size() - 1));
  return is_utf8(name) && is_short_line(name, max_title_characters) ? composed(name)
                                                                    : std::string(Pack::kind);
}

GameOrErrors read_files(const PackFiles& files, const GameChoices& games, RulesOrigin origin) {
  const auto in_file = [&](Errors errors) {
    for (Error& error : errors) {
      if (files.errors_name_file) error.place.insert(error.place.begin(), places::file(files.rules_path));
    }
    return std::unexpected(std::move(errors));
  };
  const auto id = game_of_content(files.rules, mapped(games, std::mem_fn(&Game::id)));
  if (!id) return in_file({id.error()});
  RulesNotes notes;
  auto game = (*std::ranges::find(games, *id, &Game::id))->with_rules({files.rules, origin, &notes});
  Errors errors = game ? Errors{} : game.error();
  Pack pack{.id = hash_text({}, files.rules), .name = pack_name(notes.title, files.rules_path)};
  Looks looks = with_images(std::move(notes), files, errors);
  if (!errors.empty()) return in_file(std::move(errors));

  // Named for the pack, so that the pack has the same name when this is read.
  std::string stem = pack.name;
  std::ranges::replace_if(
      stem, [](char one) { return std::string_view(R"(/\:*?"<>|.)").contains(one); }, '_');
  std::map<std::string, Buffer> contents = looks.images;
  contents[stem + ".toml"] = Buffer(files.rules.begin(), files.rules.end());
  pack.zip = write_zip(contents);
  pack.set_looks(std::move(looks));
  (*game)->set_pack(std::make_shared<Pack>(std::move(pack)));
  return game;
}

template <class Open>
GameOrErrors read_opened(const Open& open, const GameChoices& games, RulesOrigin origin) {
  try {
    return read_files(open(), games, origin);
  } catch (const std::exception& failure) {
    return std::unexpected(Errors{error_of(failure)});
  }
}

bool is_zip_file(const std::filesystem::path& path) {
  return std::filesystem::is_regular_file(path) && read_bytes(path, 4) == "PK\x03\x04";
}

Folder folder_or_zip(const std::filesystem::path& path) {
  return std::filesystem::is_directory(path) ? folder_on_disk(path, Pack::max_files) : folder_in_zip(path);
}

}  // namespace

void Pack::set_looks(Looks all) {
  looks = std::move(all);
  looks_json = looks.kinds.empty()
                   ? ""
                   : looks_to_json(looks).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  id = hash_text(id, looks_json);
}

GameOrErrors read_pack(Bytes content, const GameChoices& games, RulesOrigin origin) {
  const auto open = [&]() -> PackFiles {
    if (is_zip(content)) return files_in(folder_in_zip(content));
    return {unnamed_rules, read_rules_text(file_in_memory(content)), [] { return Folder(); }, false};
  };
  return read_opened(open, games, origin);
}

GameOrErrors read_pack_at(const std::filesystem::path& path, const GameChoices& games, RulesOrigin origin) {
  const auto open = [&]() -> PackFiles {
    if (std::filesystem::is_directory(path) || is_zip_file(path)) return files_in(folder_or_zip(path));
    const auto beside = [&path] {
      return folder_on_disk(path.parent_path(), max_zip_files, ExcessFiles::ignore);
    };
    return {utf8_of(path.filename()), read_rules_text(file_on_disk(path)), beside, false};
  };
  return read_opened(open, games, origin);
}

bool holds_pack(const std::filesystem::path& path) {
  const auto look = [&]() -> Expected<bool> {
    if (!std::filesystem::is_directory(path) && !is_zip_file(path)) return false;
    const Folder folder = folder_or_zip(path);
    const auto may_be_map = [](const auto& entry) {
      const std::string name = fold_name(entry.first);
      return !is_hidden(name) && !name.ends_with("schema.json") &&
             (name.ends_with(".tmx") || name.ends_with(".tmj") || name.ends_with(".json"));
    };
    return !rules_files_in(folder).empty() && std::ranges::none_of(folder, may_be_map);
  };
  return attempt(look).value_or(false);
}

}  // namespace parlor
