#include "engine/folder.hpp"

#include <algorithm>
#include <deque>
#include <fstream>
#include <memory>
#include <tuple>

#include "engine/errors.hpp"
#include "engine/unicode.hpp"

namespace parlor {

namespace {

/// How many names, counted from the end, two paths have in common.
std::ptrdiff_t shared_ending(const std::string& one, const std::string& other) {
  const auto backwards = [](const std::string& path) {
    return std::string(path.rbegin(), path.rend()) + '/';
  };
  const std::string a = backwards(one);
  const std::string b = backwards(other);
  return std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/');
}

}  // namespace

FolderFile file_in_memory(Bytes content) {
  return {content.size(), [content]() -> ByteStream {
            return [rest = content](std::span<std::uint8_t> out) mutable {
              if (out.size() > rest.size()) throw Damage(errors::unreadable());
              std::ranges::copy(rest.first(out.size()), out.begin());
              rest = rest.subspan(out.size());
            };
          }};
}

FolderFile file_on_disk(const std::filesystem::path& path) {
  return {
      std::filesystem::file_size(path), [path]() -> ByteStream {
        return [file = std::make_shared<std::ifstream>(path, std::ios::binary)](std::span<std::uint8_t> out) {
          if (!file->read(reinterpret_cast<char*>(out.data()), std::ssize(out)))
            throw Damage(errors::unreadable());
        };
      }};
}

std::vector<std::filesystem::path> list_folder(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(folder.empty() ? "." : folder, unreadable))
    paths.push_back(folder / entry.path().filename());
  std::ranges::sort(paths);
  return paths;
}

Folder folder_on_disk(const std::filesystem::path& path, std::size_t max_files, ExcessFiles excess) {
  Folder folder;
  std::size_t folders = 0;
  for (std::deque<std::string> queue{""}; !queue.empty(); queue.pop_front()) {
    for (const std::filesystem::path& entry : list_folder(path / path_from_utf8(queue.front()))) {
      const std::string name = queue.front() + utf8_of(entry.filename());
      if (is_hidden(name)) continue;
      std::error_code unreadable;
      if (std::filesystem::is_directory(entry, unreadable)) {
        queue.push_back(name + "/");
        ++folders;
      } else if (std::filesystem::is_regular_file(entry, unreadable)) {
        (folder[name] = file_on_disk(entry)).has_unicode_path = is_utf8(name);
      }
      if (std::max(folder.size(), folders) <= max_files) continue;
      if (excess == ExcessFiles::refuse) throw Exception(errors::too_many_files(max_files));
      return folder;
    }
  }
  return folder;
}

std::optional<std::filesystem::path> find_on_disk(const std::filesystem::path& path) {
  std::error_code unreadable;
  std::filesystem::path found = path.root_path();
  for (const std::filesystem::path& name : path.relative_path()) {
    if (std::filesystem::exists(found / name, unreadable)) {
      found /= name;
      continue;
    }
    const auto entries = list_folder(found);
    const auto alike = std::ranges::find(entries, fold_name(utf8_of(name)), [](const auto& entry) {
      return fold_name(utf8_of(entry.filename()));
    });
    if (alike == entries.end()) return std::nullopt;
    found = *alike;
  }
  return std::filesystem::is_regular_file(found, unreadable) ? std::optional(found) : std::nullopt;
}

std::optional<std::string> first_with_extension(const Folder& folder, std::string_view extension) {
  for (const auto& [path, file] : folder) {
    if (!is_hidden(path) && fold_name(path).ends_with(extension)) return path;
  }
  return std::nullopt;
}

FolderIndex::FolderIndex(const Folder& folder) {
  for (const auto& [path, file] : folder) {
    const std::string folded = fold_name(path);
    by_name_[std::string(file_name_of(folded))].push_back({path, folded});
  }
}

std::optional<FolderIndex::Match> FolderIndex::find(const std::string& path, std::string_view home) const {
  const std::string folded = fold_name(path);
  const auto named = by_name_.find(file_name_of(folded));
  if (named == by_name_.end()) return std::nullopt;
  const auto likeness = [&](const Entry& entry) {
    return std::tuple(entry.path == path, entry.folded == folded, shared_ending(entry.folded, folded),
                      entry.path.starts_with(home));
  };
  const Entry& best = *std::ranges::max_element(named->second, {}, likeness);
  return Match{.path = best.path,
               .is_in_place = best.folded == folded,
               .is_ambiguous = std::ranges::count(named->second, likeness(best), likeness) > 1};
}

}  // namespace parlor
