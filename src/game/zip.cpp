#include "game/zip.hpp"

#include <fmt/format.h>
#include <zip.h>

#include <algorithm>
#include <memory>

namespace parlor {

namespace {

constexpr zip_int64_t most_files = 20'000;
/// What games pack is mostly compressed already, and more effort gains little.
constexpr zip_uint32_t effort = 1;

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Source source_of(Bytes content) {
  Source source(zip_source_buffer_create(content.data(), content.size(), 0, nullptr), zip_source_free);
  if (!source) throw std::bad_alloc();
  return source;
}

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(const Source& source, int flags) {
  Archive archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
  if (!archive) throw std::runtime_error("it is a damaged zip, or only part of one");
  zip_source_keep(source.get());
  return archive;
}

Buffer unpack(zip_t* archive, const zip_stat_t& entry) {
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(archive, entry.index, 0),
                                                                zip_fclose);
  if (!file) throw Damage(fmt::format("it cannot be unzipped: {}", zip_strerror(archive)));
  Buffer content(entry.size);
  // Only a read past the end compares the checksum.
  char beyond = 0;
  if (zip_fread(file.get(), content.data(), content.size()) != std::ssize(content) ||
      zip_fread(file.get(), &beyond, 1) != 0)
    throw Damage("it cannot be unzipped");
  return content;
}

bool add_file(zip_t* archive, const std::string& path, Bytes content) {
  if (path.ends_with('/')) return zip_dir_add(archive, path.c_str(), ZIP_FL_ENC_UTF_8) >= 0;
  const Source source = source_of(content);
  const zip_int64_t entry = zip_file_add(archive, path.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
  if (entry < 0) return false;
  zip_source_keep(source.get());
  return zip_set_file_compression(archive, entry, ZIP_CM_DEFLATE, effort) == 0;
}

}  // namespace

Folder folder_in_zip(Bytes content) {
  const std::shared_ptr<zip_t> archive = open_archive(source_of(content), ZIP_RDONLY);
  const zip_int64_t count = zip_get_num_entries(archive.get(), 0);
  if (count > most_files) throw std::runtime_error(fmt::format("it has more than {} files", most_files));
  Folder folder;
  for (zip_int64_t i = 0; i < count; ++i) {
    zip_stat_t entry{};
    if (zip_stat_index(archive.get(), i, 0, &entry) != 0) throw std::runtime_error("it is a damaged zip");
    // Windows PowerShell writes its own separator.
    std::string path = entry.name;
    std::ranges::replace(path, '\\', '/');
    if (!path.ends_with('/'))
      folder[path] = {entry.size, [archive, entry] { return unpack(archive.get(), entry); }};
  }
  return folder;
}

Buffer write_zip(const std::map<std::string, Buffer>& files) {
  const auto require = [](bool done) {
    if (!done) throw std::runtime_error("the zip cannot be made");
  };
  const Source memory = source_of({});
  Archive archive = open_archive(memory, ZIP_TRUNCATE);
  for (const auto& [path, content] : files) require(add_file(archive.get(), path, content));
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing it freed it.

  zip_stat_t whole{};
  require(zip_source_stat(memory.get(), &whole) == 0 && zip_source_open(memory.get()) == 0);
  Buffer content(whole.size);
  require(zip_source_read(memory.get(), content.data(), content.size()) == std::ssize(content));
  return content;
}

}  // namespace parlor
