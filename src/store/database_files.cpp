#include "store/database_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <mutex>

#include "store/sqlite.hpp"
#include "store/write_watch.hpp"

namespace parlor {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t parts_per_statement = 256;
constexpr std::int64_t bytes_per_fetch = 4 * megabyte;
constexpr std::chrono::minutes copy_kept{2};

std::int64_t bytes_in(const fs::path& file) { return static_cast<std::int64_t>(fs::file_size(file)); }

void add_starts(std::set<std::int64_t>& starts, std::int64_t from, std::int64_t to) {
  constexpr std::int64_t part = DatabaseFiles::part_bytes;
  for (std::int64_t start = from / part * part; start < to; start += part) starts.insert(start);
}

}  // namespace

class DatabaseFiles::WorkingCopy final : public EditedFile {
 public:
  WorkingCopy(DatabaseFiles& files, std::string name)
      : files_(files), name_(std::move(name)), file_(files.new_scratch_file()) {}

  [[nodiscard]] fs::path path() const override { return file_->path(); }

  void prepare() override {
    const Copy* stored = watch_ ? nullptr : files_.current_copy(name_);
    if (stored == nullptr) return;
    fs::create_directories(path().parent_path());
    fs::copy_file(stored->file->path(), path(), fs::copy_options::overwrite_existing);
    version_ = stored->version;
    stored_bytes_ = bytes_in(path());
    watch_.emplace(path(), [written = written_](std::int64_t offset, std::int64_t bytes) {
      const std::scoped_lock lock(written->mutex);
      add_starts(written->starts, offset, offset + bytes);
      ++written->count;
    });
  }

  void store_changes() override {
    if (!watch_) return;
    Database& database = files_.database_;
    // It begins before the file is locked, so that readers do not wait for a database that is away.
    Transaction transaction(database);
    const std::scoped_lock in_use(mutex);
    move_log_into_file();
    const std::int64_t bytes = bytes_in(path());
    std::unique_lock lock(written_->mutex);
    std::set<std::int64_t> starts(written_->starts.begin(), written_->starts.lower_bound(bytes));
    const std::int64_t writes = written_->count;
    lock.unlock();
    if (bytes > stored_bytes_) add_starts(starts, stored_bytes_, bytes);
    if (starts.empty() && bytes == stored_bytes_) return transaction.commit();

    if (database.execute("UPDATE files SET version = version + 1, bytes = ? WHERE name = ? AND version = ?",
                         bytes, name_, version_) == 0)
      throw LeaseLost();
    files_.put_parts(name_, version_ + 1, path(), starts);
    if (bytes < stored_bytes_)
      database.execute("DELETE FROM file_parts WHERE file = ? AND start >= ?", name_, bytes);
    transaction.commit();
    database.after_commit([this, bytes, writes] {
      ++version_;
      stored_bytes_ = bytes;
      const std::scoped_lock clearing(written_->mutex);
      // A reader may have repaired the file since.
      if (written_->count == writes) written_->starts.clear();
    });
  }

 private:
  struct Written {
    std::mutex mutex;
    std::set<std::int64_t> starts;
    std::int64_t count = 0;
  };

  /// Nothing else reads this copy, so nothing holds the checkpoint back.
  void move_log_into_file() const {
    std::error_code no_log;
    const fs::path log = path() += "-wal";
    if (fs::file_size(log, no_log) == 0 || no_log) return;
    Sqlite file(path());
    file.run_script("PRAGMA synchronous = OFF");
    if (file.select_one("PRAGMA wal_checkpoint(TRUNCATE)").flag(0))
      throw std::runtime_error("the world's log is in use");
  }

  DatabaseFiles& files_;
  std::string name_;
  std::shared_ptr<ScratchFile> file_;
  std::int64_t version_ = 0;
  std::int64_t stored_bytes_ = 0;
  std::shared_ptr<Written> written_ = std::make_shared<Written>();
  std::optional<WriteWatch> watch_;  ///< Once the copy has been made.
};

std::shared_ptr<EditedFile> DatabaseFiles::edit(const std::string& name) {
  return std::make_shared<WorkingCopy>(*this, name);
}

void DatabaseFiles::append(const std::string& name, Bytes bytes) {
  const Rows grown = database_.modify(
      "INSERT INTO files VALUES (?1, 1, ?2) ON CONFLICT (name) "
      "DO UPDATE SET version = files.version + 1, bytes = files.bytes + ?2 RETURNING version, bytes - ?2",
      name, bytes.size());
  std::map<std::int64_t, Buffer> parts;
  for (std::int64_t start = grown.at(0).number(1); !bytes.empty(); start += part_bytes) {
    const Bytes part = bytes.first(std::min<std::size_t>(part_bytes, bytes.size()));
    parts[start].assign(part.begin(), part.end());
    bytes = bytes.subspan(part.size());
    if (parts.size() == parts_per_statement || bytes.empty())
      put_parts(name, grown.at(0).number(0), std::exchange(parts, {}));
  }
}

void DatabaseFiles::add(const std::string& name, const fs::path& source) {
  database_.execute("INSERT INTO files VALUES (?, 1, ?)", name, bytes_in(source));
  std::set<std::int64_t> starts;
  add_starts(starts, 0, bytes_in(source));
  put_parts(name, 1, source, starts);
}

void DatabaseFiles::put_parts(const std::string& name, std::int64_t version, const fs::path& source,
                              const std::set<std::int64_t>& starts) {
  const std::int64_t bytes = bytes_in(source);
  std::ifstream file(source, std::ios::binary);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  std::map<std::int64_t, Buffer> parts;
  for (const std::int64_t start : starts) {
    Buffer& part = parts[start] = Buffer(std::min(part_bytes, bytes - start));
    file.seekg(start).read(reinterpret_cast<char*>(part.data()), std::ssize(part));
    if (parts.size() == parts_per_statement || start == *starts.rbegin())
      put_parts(name, version, std::exchange(parts, {}));
  }
}

void DatabaseFiles::put_parts(const std::string& name, std::int64_t version,
                              const std::map<std::int64_t, Buffer>& parts) {
  std::vector<SqlParameter> values;
  for (const auto& [start, content] : parts)
    values.insert(values.end(), {name, start, version, Bytes(content)});
  database_.run(Database::Access::write,
                fmt::format("INSERT INTO file_parts VALUES {} ON CONFLICT (file, start) "
                            "DO UPDATE SET version = excluded.version, content = excluded.content",
                            placeholders(parts.size(), values.size() / parts.size())),
                values);
}

void DatabaseFiles::remove(const std::string& name) {
  copies_.erase(name);
  database_.execute("DELETE FROM files WHERE name = ?", name);
}

std::optional<std::int64_t> DatabaseFiles::size(const std::string& name) {
  const Rows found = database_.select("SELECT bytes FROM files WHERE name = ?", name);
  return found.empty() ? std::nullopt : std::optional(found[0].number(0));
}

LocalFile DatabaseFiles::read(const std::string& name) {
  const Copy* copy = current_copy(name);
  const auto file = copy != nullptr ? copy->file : new_scratch_file();
  return {file->path(), file};
}

std::shared_ptr<ScratchFile> DatabaseFiles::new_scratch_file() {
  return std::make_shared<ScratchFile>(folder_ / fmt::format("parlor-copy-{}", ++scratch_files_),
                                       std::make_shared<ScratchFile::Counter::element_type>(), 0);
}

const DatabaseFiles::Copy* DatabaseFiles::current_copy(const std::string& name) {
  const Rows stored = database_.select("SELECT version, bytes FROM files WHERE name = ?", name);
  // It is put back only once it is whole.
  Copy copy = std::move(copies_[name]);
  copies_.erase(name);
  if (stored.empty()) return nullptr;
  if (copy.version > stored[0].number(0)) copy = {};
  if (copy.version != stored[0].number(0)) {
    // Whoever is reading the older version keeps it.
    if (copy.file.use_count() != 1) {
      const auto older = std::exchange(copy.file, new_scratch_file());
      fs::create_directories(copy.file->path().parent_path());
      older ? void(fs::copy_file(older->path(), copy.file->path()))
            : std::ofstream(copy.file->path()).close();
    }
    copy.version = fetch_newer_parts(name, copy, stored[0]);
  }
  copy.used_at = std::chrono::steady_clock::now();
  return &(copies_[name] = std::move(copy));
}

/// Another node may be writing meanwhile. So one last statement fetches all that is newer than `stored`.
std::int64_t DatabaseFiles::fetch_newer_parts(const std::string& name, const Copy& copy, const Row& stored) {
  std::fstream file(copy.file->path(), std::ios::binary | std::ios::in | std::ios::out);
  file.exceptions(std::ios::failbit | std::ios::badbit);
  const auto write = [&](const Rows& parts) {
    for (const Row& part : parts) file.seekp(part.number(0)) << text_of(part.blob(1));
  };
  for (std::int64_t start = 0; start < stored.number(1); start += bytes_per_fetch) {
    write(database_.select(
        "SELECT start, content FROM file_parts WHERE file = ? AND version > ? AND start >= ? AND start < ?",
        name, copy.version, start, start + bytes_per_fetch));
  }
  const Rows latest = database_.select(
      "SELECT start, content, files.version, bytes FROM files "
      "LEFT JOIN file_parts ON file = name AND file_parts.version > ? WHERE name = ?",
      stored.number(0), name);
  write(latest);
  file.close();
  if (latest.empty()) throw std::runtime_error("a file was deleted while it was read");
  fs::resize_file(copy.file->path(), latest[0].number(3));
  return latest[0].number(2);
}

void DatabaseFiles::clean_up() {
  std::erase_if(copies_, [now = std::chrono::steady_clock::now()](const auto& entry) {
    return now - entry.second.used_at > copy_kept;
  });
}

}  // namespace parlor
