#include "store/disk_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <utility>
#include <vector>

namespace parlor {

namespace {

constexpr std::int64_t largest_reserve = 32 * megabyte;
/// On a small disk, the reserve is this fraction of it.
constexpr std::int64_t reserves_in_a_disk = 8;
/// The free space that a small write is given, as a fraction of the reserve.
constexpr std::int64_t writes_in_a_reserve = 16;
constexpr std::int64_t least_for_a_write = megabyte / 8;

std::int64_t size_or_zero(const std::filesystem::path& file) {
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(file, missing);
  return missing ? 0 : static_cast<std::int64_t>(size);
}

std::int64_t free_in(const std::filesystem::path& folder) {
  std::error_code unknown;
  const auto space = std::filesystem::space(folder, unknown);
  return unknown ? 0 : static_cast<std::int64_t>(space.available);
}

}  // namespace

ScratchFile::ScratchFile(const std::filesystem::path& folder, Counter claimed, std::int64_t bytes)
    : path_(folder / "content"), claimed_(std::move(claimed)), bytes_(bytes) {
  *claimed_ += bytes_;
}

ScratchFile::~ScratchFile() {
  mark_written();
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

void ScratchFile::mark_written() { *claimed_ -= std::exchange(bytes_, 0); }

DiskSpace::DiskSpace(std::filesystem::path folder)
    : folder_(std::move(folder)),
      reserve_file_(folder_ / "reserve"),
      whole_reserve_(
          std::min(largest_reserve,
                   static_cast<std::int64_t>(std::filesystem::space(folder_).capacity) / reserves_in_a_disk)),
      reserve_(size_or_zero(reserve_file_)) {}

DiskSpace::~DiskSpace() {
  try {
    if (keeps_reserve_) grow_reserve(one_write() - size_or_zero(reserve_file_));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the next start may find space by itself.
  }
}

std::int64_t DiskSpace::one_write() const {
  return std::max(least_for_a_write, whole_reserve_ / writes_in_a_reserve);
}

std::int64_t DiskSpace::free_on_disk() const { return free_in(folder_); }

/// Leaves free as much as the reserve's size, for saves and for the machine's other programs.
std::int64_t DiskSpace::spare_on_disk() const {
  return free_on_disk() + reserve_ - 2 * whole_reserve_ - *claimed_;
}

std::int64_t DiskSpace::available() const { return std::min(limit_ - used_, spare_on_disk()); }

bool DiskSpace::has_room_for_save(std::int64_t bytes, std::int64_t of_all_saves) const {
  constexpr std::int64_t parts_of_the_limit = 4;
  return stopping_ ||
         (of_all_saves + bytes <= limit_ / parts_of_the_limit && free_on_disk() > 2 * one_write() + bytes);
}

std::shared_ptr<ScratchFile> private_scratch_file(const std::filesystem::path& folder,
                                                  ScratchFile::Counter claimed, std::int64_t bytes) {
  std::random_device random;
  const std::filesystem::path own = folder / fmt::format("parlor-{:08x}{:08x}", random(), random());
  std::error_code error;
  if (!std::filesystem::create_directories(own, error)) return nullptr;
  std::filesystem::permissions(own, std::filesystem::perms::owner_all, error);
  return std::make_shared<ScratchFile>(own, std::move(claimed), bytes);
}

std::shared_ptr<ScratchFile> DiskSpace::scratch_file(std::int64_t bytes) {
  return bytes <= available() ? private_scratch_file(scratch_folder(), claimed_, bytes) : nullptr;
}

std::shared_ptr<ScratchFile> DiskSpace::scratch_file_anywhere(std::int64_t bytes) {
  if (bytes <= spare_on_disk()) return private_scratch_file(scratch_folder(), claimed_, bytes);
  std::error_code error;
  const std::filesystem::path shared = std::filesystem::temp_directory_path(error);
  if (error || bytes > free_in(shared) - largest_reserve - *claimed_) return nullptr;
  return private_scratch_file(shared, claimed_, bytes);
}

void DiskSpace::make_room(Need need) {
  const std::int64_t lacking = (need == Need::failed_write ? whole_reserve_ : one_write()) - free_on_disk();
  const bool urgent = need == Need::deletion || stopping_;
  const std::int64_t kept = need == Need::start ? 0 : urgent ? one_write() : whole_reserve_ / 2;
  const std::int64_t size = std::max(kept, reserve_ - lacking);
  if (size >= reserve_) return;
  std::error_code error;
  std::filesystem::resize_file(reserve_file_, size, error);
  reserve_ = size_or_zero(reserve_file_);
}

void DiskSpace::keep_reserve() {
  keeps_reserve_ = true;
  refill_reserve();
}

void DiskSpace::refill_reserve() {
  reserve_ = size_or_zero(reserve_file_);
  if (keeps_reserve_ && !stopping_)
    grow_reserve(std::min(whole_reserve_ - reserve_, free_on_disk() - whole_reserve_ / 2));
}

void DiskSpace::grow_reserve(std::int64_t bytes) {
  if (bytes <= 0) return;
  // Zeros would take no space on a file system that compresses.
  std::vector<std::uint64_t> noise(megabyte / sizeof(std::uint64_t));
  std::ranges::generate(noise, std::mt19937_64(std::random_device()()));
  {
    std::ofstream file(reserve_file_, std::ios::binary | std::ios::app);
    for (; bytes > 0 && file; bytes -= megabyte)
      file.write(reinterpret_cast<const char*>(noise.data()), std::min(bytes, megabyte));
  }
  reserve_ = size_or_zero(reserve_file_);
}

void DiskSpace::clear_scratch() {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(scratch_folder(), ignored)) {
    if (entry.path().filename().u8string().starts_with(u8"parlor-"))
      std::filesystem::remove_all(entry, ignored);
  }
}

}  // namespace parlor
