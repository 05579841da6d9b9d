#include "store/write_watch.hpp"

#include <sqlite3.h>

#include <map>
#include <memory>
#include <mutex>
#include <utility>

#include "engine/utf8_path.hpp"

namespace parlor {

namespace {

/// A watched file's table of methods, which has what they need behind it.
struct WatchedMethods : sqlite3_io_methods {
  const sqlite3_io_methods* real;
  WriteWatch::OnWrite on_write;
};

const WatchedMethods* methods_of(const sqlite3_file* file) {
  return static_cast<const WatchedMethods*>(file->pMethods);
}

int write_watched(sqlite3_file* file, const void* data, int bytes, sqlite3_int64 offset) {
  methods_of(file)->on_write(offset, bytes);
  return methods_of(file)->real->xWrite(file, data, bytes, offset);
}

int close_watched(sqlite3_file* file) {
  const std::unique_ptr<const WatchedMethods> methods(methods_of(file));
  file->pMethods = methods->real;
  return methods->real->xClose(file);
}

struct WatchingVfs {
  static WatchingVfs& installed() {
    static WatchingVfs one;
    return one;
  }

  WatchingVfs() {
    shim.zName = "parlor-watch";
    shim.xOpen = open;
    sqlite3_vfs_register(&shim, /*makeDflt=*/1);
  }

  static int open(sqlite3_vfs* /*shim*/, const char* name, sqlite3_file* file, int flags, int* given_flags) {
    WatchingVfs& self = installed();
    const int result = self.real->xOpen(self.real, name, file, flags, given_flags);
    if (result != SQLITE_OK || name == nullptr) return result;
    const std::scoped_lock lock(self.mutex);
    const auto watch = self.watches.find(name);
    if (watch == self.watches.end()) return result;
    auto methods = std::make_unique<WatchedMethods>(*file->pMethods, file->pMethods, watch->second);
    methods->xWrite = write_watched;
    methods->xClose = close_watched;
    file->pMethods = methods.release();
    return result;
  }

  sqlite3_vfs* real = sqlite3_vfs_find(nullptr);
  sqlite3_vfs shim = *real;
  std::mutex mutex;
  std::map<std::string, WriteWatch::OnWrite> watches;
};

}  // namespace

/// SQLite opens a file by its canonical path.
WriteWatch::WriteWatch(const std::filesystem::path& file, OnWrite on_write)
    : name_(utf8_of(std::filesystem::canonical(file))) {
  WatchingVfs& vfs = WatchingVfs::installed();
  const std::scoped_lock lock(vfs.mutex);
  vfs.watches[name_] = std::move(on_write);
}

WriteWatch::~WriteWatch() {
  WatchingVfs& vfs = WatchingVfs::installed();
  const std::scoped_lock lock(vfs.mutex);
  vfs.watches.erase(name_);
}

}  // namespace parlor
