#include "engine/zip.hpp"

#include <zip.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <fstream>
#include <memory>
#include <set>
#include <utility>

#include "engine/errors.hpp"
#include "engine/unicode.hpp"

namespace parlor {

namespace {

constexpr std::uint64_t largest_directory = 16 << 20;
/// Most of what games zip is compressed already, so a higher level gains little.
constexpr zip_uint32_t zip_level = 1;

using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Source source_of(Bytes content) {
  Source source(zip_source_buffer_create(content.data(), content.size(), 0, nullptr), zip_source_free);
  if (!source) throw std::bad_alloc();
  return source;
}

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(const Source& source, int flags) {
  Archive archive(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
  if (!archive) throw Exception(errors::zip_truncated());
  zip_source_keep(source.get());
  return archive;
}

Source source_of(const std::filesystem::path& file) {
  // It takes UTF-8 on Windows too, and opens the file only to read it.
  Source source(zip_source_file_create(utf8_of(file).c_str(), 0, 0, nullptr), zip_source_free);
  if (!source) throw Exception(errors::unreadable());
  return source;
}

/// libzip loads the whole list of files before it can be asked how long that is. So this looks at the size
/// that each end record gives it, in the part of the file where libzip looks for one.
void check_directory_size(const std::filesystem::path& path) {
  constexpr std::uint64_t searched_bytes = 66'000;
  const std::uint64_t size = std::filesystem::file_size(path);
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](std::uint64_t offset, std::size_t count) {
    std::string bytes(count, 0);
    file.clear();
    file.seekg(static_cast<std::streamoff>(std::min(offset, size))).read(bytes.data(), std::ssize(bytes));
    return bytes;
  };
  const auto number_at = [&](std::uint64_t offset, std::size_t width) {
    return boost::endian::load_little_u64(bytes_of(read(offset, width) + std::string(8 - width, 0)).data());
  };
  const std::uint64_t start = size - std::min(size, searched_bytes);
  const std::string tail = read(start, size - start);
  for (std::size_t at = tail.find("PK"); at != std::string::npos; at = tail.find("PK", at + 1)) {
    const std::string_view type = std::string_view(tail).substr(at + 2, 2);
    std::uint64_t directory = 0;
    if (type == "\5\6") directory = number_at(start + at + 12, 4);
    if (type == "\6\7") directory = number_at(number_at(start + at + 8, 8) + 40, 8);
    if (directory > largest_directory && directory <= size)
      throw Exception(errors::too_many_files(max_zip_files));
  }
}

Error why_unopened(zip_t* archive) {
  const int code = zip_error_code_zip(zip_get_error(archive));
  if (code == ZIP_ER_NOPASSWD || code == ZIP_ER_ENCRNOTSUPP) return errors::zip_has_password();
  return code == ZIP_ER_COMPNOTSUPP ? errors::zip_unknown_method() : errors::zip_entry_damaged();
}

ByteStream open_entry(const std::shared_ptr<zip_t>& archive, const zip_stat_t& entry) {
  zip_file_t* opened = zip_fopen_index(archive.get(), entry.index, 0);
  if (opened == nullptr) throw Damage(why_unopened(archive.get()));
  const std::shared_ptr<zip_file_t> file(opened, [archive](zip_file_t* done) { zip_fclose(done); });
  return [file, left = entry.size](std::span<std::uint8_t> out) mutable {
    left -= out.size();
    // Only a read past the end compares the checksum.
    char beyond = 0;
    if (zip_fread(file.get(), out.data(), out.size()) != std::ssize(out) ||
        (left == 0 && zip_fread(file.get(), &beyond, 1) != 0))
      throw Damage(errors::zip_entry_damaged());
  };
}

Folder entries_of(const Source& source) {
  const std::shared_ptr<zip_t> archive = open_archive(source, ZIP_RDONLY);
  const zip_int64_t count = zip_get_num_entries(archive.get(), 0);
  if (std::cmp_greater(count, max_zip_files)) throw Exception(errors::too_many_files(max_zip_files));
  Folder folder;
  for (zip_int64_t i = 0; i < count; ++i) {
    zip_stat_t entry{};
    if (zip_stat_index(archive.get(), i, 0, &entry) != 0) throw Exception(errors::zip_damaged());
    // Windows PowerShell writes its own separator.
    std::string path = entry.name;
    std::ranges::replace(path, '\\', '/');
    if (path.ends_with('/')) continue;
    while (path.starts_with("./") || path.starts_with('/')) path.erase(0, path.find('/') + 1);
    // libzip reads any other name as code page 437, which the format prescribes and few programs write.
    const char* raw_name = zip_get_name(archive.get(), i, ZIP_FL_ENC_RAW);
    folder[path] = {.size = entry.size,
                    .open = [archive, entry] { return open_entry(archive, entry); },
                    .has_unicode_path = raw_name != nullptr && is_utf8(raw_name)};
  }
  return folder;
}

void require(bool done) {
  if (!done) throw Exception(errors::zip_not_written());
}

/// A path that ends in "/" is a folder, whose source is not used.
void add_entry(const Archive& archive, const std::string& path, const Source& source) {
  if (path.ends_with('/')) return require(zip_dir_add(archive.get(), path.c_str(), ZIP_FL_ENC_UTF_8) >= 0);
  const zip_int64_t entry = zip_file_add(archive.get(), path.c_str(), source.get(), ZIP_FL_ENC_UTF_8);
  require(entry >= 0);
  zip_source_keep(source.get());
  require(zip_set_file_compression(archive.get(), entry, ZIP_CM_DEFLATE, zip_level) == 0);
}

void write_out(Archive archive) {
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // Closing it freed it.
}

}  // namespace

Folder folder_in_zip(Bytes content) { return entries_of(source_of(content)); }

Folder folder_in_zip(const std::filesystem::path& file) {
  check_directory_size(file);
  return entries_of(source_of(file));
}

void zip_folder(const std::filesystem::path& folder, const std::string& name,
                const std::filesystem::path& to) {
  const std::set<std::filesystem::path> files(std::filesystem::recursive_directory_iterator(folder), {});
  Archive archive(zip_open(utf8_of(to).c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
  require(archive != nullptr);
  add_entry(archive, name + "/", source_of(Bytes()));
  for (const std::filesystem::path& file : files) {
    const std::string path = name + "/" + utf8_of(file.lexically_relative(folder));
    if (std::filesystem::is_directory(file)) {
      add_entry(archive, path + "/", source_of(Bytes()));
    } else {
      add_entry(archive, path, source_of(file));
    }
  }
  write_out(std::move(archive));
}

void zip_files(const std::map<std::string, std::variant<Buffer, std::filesystem::path>>& files,
               const std::filesystem::path& to) {
  Archive archive(zip_open(utf8_of(to).c_str(), ZIP_CREATE | ZIP_EXCL, nullptr), zip_discard);
  require(archive != nullptr);
  for (const auto& [path, content] : files)
    add_entry(archive, path, std::visit([](const auto& from) { return source_of(from); }, content));
  write_out(std::move(archive));
}

Buffer write_zip(const std::map<std::string, Buffer>& files) {
  const Source memory = source_of(Bytes());
  Archive archive = open_archive(memory, ZIP_TRUNCATE);
  for (const auto& [path, content] : files) add_entry(archive, path, source_of(content));
  write_out(std::move(archive));

  zip_stat_t whole{};
  require(zip_source_stat(memory.get(), &whole) == 0 && zip_source_open(memory.get()) == 0);
  Buffer content(whole.size);
  require(zip_source_read(memory.get(), content.data(), content.size()) == std::ssize(content));
  return content;
}

}  // namespace parlor
