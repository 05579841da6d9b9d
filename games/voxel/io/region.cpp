#include "voxel/io/region.hpp"

#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <charconv>
#include <utility>

#include "voxel/errors.hpp"

namespace parlor::voxel {

namespace {

constexpr std::string_view region_magic = "HJBT";
constexpr int region_side = 32;
constexpr std::uint32_t region_volume = region_side * region_side * region_side;
/// Further out, a chunk's position would not fit in an int.
constexpr int furthest_region = 1 << 25;

struct Header {
  std::uint32_t capacity = region_volume;
  std::uint32_t sector_bytes = 1024;
  std::uint32_t count = 0;

  [[nodiscard]] std::uint64_t sectors_for(std::uint64_t bytes) const {
    return (bytes + sector_bytes - 1) / sector_bytes;
  }
  /// Sectors are counted from the end of the room for a full index.
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t sector) const;
};

struct Slot {
  std::uint32_t id = 0;
  std::uint32_t first_sector = 0;
  std::uint32_t sectors = 0;
};

std::uint64_t Header::offset_of(std::uint64_t sector) const {
  return (sectors_for(region_magic.size() + sizeof(Header) + sizeof(Slot) * capacity) + sector) *
         sector_bytes;
}

std::uint32_t id_of(ChunkPos at) { return (at.x & 31) << 10 | (at.y & 31) << 5 | (at.z & 31); }

ChunkPos chunk_in(RegionPos region, std::uint32_t id) {
  const auto part = [id](unsigned shift) { return static_cast<int>(id >> shift & 31U); };
  return {region.x * region_side + part(10), region.y * region_side + part(5),
          region.z * region_side + part(0)};
}

/// A sliding window over a file, since a file in a zip can only be read sequentially.
class StreamWindow {
 public:
  explicit StreamWindow(const FolderFile& file) : stream_(file.open()), size_(file.size) {}

  /// Fewer at the file's end. `offset` is never less than it was before.
  Bytes at(std::uint64_t offset, std::uint64_t count) {
    constexpr std::uint64_t block = 1 << 16;
    offset = std::min(offset, size_);
    count = std::min(count, size_ - offset);
    while (end_ < offset + count) {
      const std::uint64_t passed = std::min(offset, end_) - (end_ - held_.size());
      if (2 * passed > held_.size())
        held_.erase(held_.begin(), held_.begin() + static_cast<std::ptrdiff_t>(passed));
      const std::uint64_t more = std::min(block, size_ - end_);
      held_.resize(held_.size() + more);
      stream_(std::span(held_).last(more));
      end_ += more;
    }
    return Bytes(held_).last(end_ - offset).first(count);
  }

 private:
  ByteStream stream_;
  std::uint64_t size_;
  std::uint64_t end_ = 0;  ///< Of what is held.
  Buffer held_;
};

std::optional<jbt::Record> record_in(StreamWindow& file, const Header& header, const Slot& slot) {
  // LZ4 never expands data this much. The last record is not padded to the end of its sector.
  constexpr std::uint64_t longest = 2 * jbt::largest_record;
  const Bytes room = file.at(header.offset_of(slot.first_sector),
                             std::min(std::uint64_t{slot.sectors} * header.sector_bytes, longest));
  try {
    return jbt::Record::at(room);
  } catch (const Damage&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<RegionPos> RegionPos::named(std::string_view file_name) {
  RegionPos region;
  std::size_t dot = 0;
  for (int* along : {&region.x, &region.y, &region.z}) {
    dot = file_name.find('.', dot + 1);
    if (dot == std::string_view::npos) return std::nullopt;
    std::from_chars(file_name.data() + dot + 1, file_name.data() + file_name.size(), *along);
    if (*along < -furthest_region || *along > furthest_region) return std::nullopt;
  }
  return region.file_name() == file_name ? std::optional(region) : std::nullopt;
}

std::string RegionPos::file_name() const { return fmt::format("r.{}.{}.{}.hjbt", x, y, z); }

void read_region(RegionPos region, const FolderFile& file,
                 const std::function<void(const RegionEntry&)>& visit) {
  constexpr std::size_t index_start = region_magic.size() + sizeof(Header);
  StreamWindow window(file);
  Cursor cursor{window.at(0, index_start)};
  if (text_of(cursor.take(region_magic.size())) != region_magic) throw Damage(errors::not_a_region());
  const auto header = cursor.take<Header>();
  if (!std::has_single_bit(header.sector_bytes) || header.count > std::min(header.capacity, region_volume))
    throw Damage(errors::bad_header());
  std::vector<Slot> slots(header.count);
  cursor = {window.at(index_start, sizeof(Slot) * slots.size())};
  for (Slot& slot : slots) slot = cursor.take<Slot>();
  std::ranges::stable_sort(slots, {}, &Slot::first_sector);

  std::bitset<region_volume> seen;
  std::uint64_t first_free = 0;
  for (const Slot& slot : slots) {
    const bool is_its_own = slot.id < region_volume && !seen[slot.id] && slot.first_sector >= first_free;
    const auto record = is_its_own ? record_in(window, header, slot) : std::nullopt;
    visit({chunk_in(region, slot.id), record});
    if (!record) continue;
    seen.set(slot.id);
    first_free = slot.first_sector + header.sectors_for(jbt::Record::header_bytes + record->packed.size());
  }
  // A zip's checksum is compared at the end.
  window.at(file.size, 0);
}

std::uint64_t RegionWriter::add(ChunkPos at, Bytes record) {
  const Header header;
  const Slot slot{id_of(at), sectors_, static_cast<std::uint32_t>(header.sectors_for(record.size()))};
  append_plain(slots_, slot);
  file_ << std::string(header.offset_of(sectors_) - size_, 0) << text_of(record);
  const std::uint64_t before = std::exchange(size_, header.offset_of(sectors_) + record.size());
  sectors_ += slot.sectors;
  return size_ - before;
}

void RegionWriter::finish() {
  Buffer index(region_magic.begin(), region_magic.end());
  append_plain(index, Header{.count = static_cast<std::uint32_t>(slots_.size() / sizeof(Slot))});
  append(index, slots_);
  file_.seekp(0) << text_of(index);
}

}  // namespace parlor::voxel
