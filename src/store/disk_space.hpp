// Tracks how much the data folder may still grow, and keeps a reserve for when the disk is full.
//
// New data (uploads, recordings, a world's growth) is refused at the owner's limit, or when the disk is
// nearly full. But another program can fill the disk too, so the folder also holds a filler file, the
// reserve, which is truncated to make room for writes that must not fail. Half of it is for saves while the
// host runs. The rest is for deletions, for the last saves when the host stops, and for its next start.

#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>

namespace parlor {

constexpr std::int64_t megabyte = 1 << 20;

/// The path of a temporary file, in a private folder that is deleted with this object.
class ScratchFile {
 public:
  using Counter = std::shared_ptr<std::atomic<std::int64_t>>;

  /// `claimed` counts `bytes` until the file has been written.
  ScratchFile(const std::filesystem::path& folder, Counter claimed, std::int64_t bytes);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Releases the claim, since the file system's free space now accounts for the file.
  void mark_written();

 private:
  std::filesystem::path path_;
  Counter claimed_;
  std::int64_t bytes_;
};

/// Null if its folder cannot be made in `folder`.
std::shared_ptr<ScratchFile> private_scratch_file(
    const std::filesystem::path& folder,
    ScratchFile::Counter claimed = std::make_shared<std::atomic<std::int64_t>>(), std::int64_t bytes = 0);

class DiskSpace {
 public:
  explicit DiskSpace(std::filesystem::path folder);
  DiskSpace(const DiskSpace&) = delete;
  DiskSpace& operator=(const DiskSpace&) = delete;
  /// Refills the reserve with the space that closing the database freed, for the next start.
  ~DiskSpace();

  // Any thread may call these.

  /// Bytes available for new data. Negative when the folder is over its limit.
  [[nodiscard]] std::int64_t available() const;
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// What is in it and is named "parlor-…" goes at `clear_scratch`.
  [[nodiscard]] std::filesystem::path scratch_folder() const { return folder_ / "tmp"; }
  [[nodiscard]] std::int64_t limit() const { return limit_; }
  [[nodiscard]] std::int64_t used() const { return used_; }
  [[nodiscard]] std::int64_t free_on_disk() const;
  /// A game's first save ignores the folder's limit, but all saves together get only a part of it. It uses
  /// the reserve only while the host is stopping.
  [[nodiscard]] bool has_room_for_save(std::int64_t bytes, std::int64_t of_all_saves) const;
  /// In the data folder. Null if `bytes` are not available.
  [[nodiscard]] std::shared_ptr<ScratchFile> scratch_file(std::int64_t bytes);
  /// For a download, which must work on a full disk: in the data folder, or else in the system's temporary
  /// folder. Null if neither has the space.
  [[nodiscard]] std::shared_ptr<ScratchFile> scratch_file_anywhere(std::int64_t bytes);
  void set_limit(std::int64_t bytes) { limit_ = bytes; }
  void set_used(std::int64_t bytes) { used_ = bytes; }
  void add_used(std::int64_t bytes) { used_ += bytes; }
  /// From now on, saves may take the part of the reserve that is kept for the host's stop.
  void prepare_to_stop() { stopping_ = true; }

  // Only the store's thread may call these.

  enum class Need : std::uint8_t { any_write, failed_write, deletion, start };
  /// Shrinks the reserve if the disk has too little free space for this need.
  void make_room(Need need);
  /// Creates the reserve. Only a command that serves needs one.
  void keep_reserve();
  /// Grows the reserve back to its full size, as far as the disk allows.
  void refill_reserve();
  /// Deletes the temporary files that a killed host has left.
  void clear_scratch();

 private:
  [[nodiscard]] std::int64_t spare_on_disk() const;
  [[nodiscard]] std::int64_t one_write() const;
  void grow_reserve(std::int64_t bytes);

  std::filesystem::path folder_;
  std::filesystem::path reserve_file_;
  std::int64_t whole_reserve_;
  std::atomic<std::int64_t> reserve_;
  std::atomic<std::int64_t> limit_ = INT64_MAX;
  std::atomic<std::int64_t> used_ = 0;
  std::atomic<bool> stopping_ = false;
  bool keeps_reserve_ = false;
  ScratchFile::Counter claimed_ = std::make_shared<std::atomic<std::int64_t>>(0);
};

}  // namespace parlor
