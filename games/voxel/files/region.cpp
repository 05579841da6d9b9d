#include "voxel/files/region.hpp"

#include <fmt/format.h>

#include <bit>
#include <bitset>
#include <charconv>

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

std::optional<jbt::Record> record_in(Bytes file, const Header& header, const Slot& slot) {
  // The last record is not padded to the end of its sector.
  const Bytes rest = file.subspan(std::min<std::uint64_t>(header.offset_of(slot.first_sector), file.size()));
  try {
    return jbt::Record::at(
        rest.first(std::min<std::uint64_t>(std::uint64_t{slot.sectors} * header.sector_bytes, rest.size())));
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

std::vector<RegionEntry> read_region(RegionPos region, Bytes file) {
  Cursor cursor{file};
  if (text_of(cursor.take(region_magic.size())) != region_magic)
    throw Damage("it does not begin as a region does");
  const auto header = cursor.take<Header>();
  if (!std::has_single_bit(header.sector_bytes) || header.count > std::min(header.capacity, region_volume))
    throw Damage("its header is impossible");
  std::vector<Slot> slots(header.count);
  for (Slot& slot : slots) slot = cursor.take<Slot>();
  std::ranges::stable_sort(slots, {}, &Slot::first_sector);

  std::vector<RegionEntry> entries;
  std::bitset<region_volume> seen;
  std::uint64_t first_free = 0;
  for (const Slot& slot : slots) {
    const bool is_its_own = slot.id < region_volume && !seen[slot.id] && slot.first_sector >= first_free;
    const auto record = is_its_own ? record_in(file, header, slot) : std::nullopt;
    entries.push_back({chunk_in(region, slot.id), record});
    if (!record) continue;
    seen.set(slot.id);
    first_free = slot.first_sector + header.sectors_for(jbt::Record::header_bytes + record->packed.size());
  }
  return entries;
}

Buffer write_region(const std::map<ChunkPos, Buffer>& records) {
  const Header header{.count = static_cast<std::uint32_t>(records.size())};
  Buffer index(region_magic.begin(), region_magic.end());
  append_plain(index, header);
  Buffer file(index.size());
  std::uint32_t sector = 0;
  for (const auto& [at, record] : records) {
    const Slot slot{id_of(at), sector, static_cast<std::uint32_t>(header.sectors_for(record.size()))};
    append_plain(index, slot);
    file.resize(header.offset_of(sector));
    append(file, record);
    sector += slot.sectors;
  }
  std::ranges::copy(index, file.begin());
  return file;
}

}  // namespace parlor::voxel
