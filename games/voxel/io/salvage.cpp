// Recovers rows without the b-trees that lead to them, since one lost interior page hides every leaf below it
// from SQL. Each page is looked at once. If it begins as a b-tree's page does, its cells are decoded
// (https://www.sqlite.org/fileformat2.html), and a record's shape tells which table it is of:
//
//   integer, integer, integer, blob      a chunk
//   integer, integer, integer, integer   an entry of the chunks' index, which names a chunk whose row is lost
//   null, text                           the description if it begins with "{", an added block with "[", or
//                                        else a name
//   null, text, text                     a record
//
// A chunk that is saved again gets a higher rowid, so a stale copy on a freed page never wins over its row.

#include "voxel/io/salvage.hpp"

#include "core/mapped.hpp"
#include "voxel/errors.hpp"
#include "voxel/io/jbt.hpp"

namespace parlor::voxel {

namespace {

constexpr std::uint8_t index_interior = 2;
constexpr std::uint8_t index_leaf = 10;
constexpr std::uint8_t table_leaf = 13;

std::uint64_t take_varint(Cursor& cursor) {
  std::uint64_t value = 0;
  for (int place = 0; place < 8; ++place) {
    const auto byte = cursor.take<std::uint8_t>();
    value = value << 7U | (byte & 0x7FU);
    if (byte < 0x80) return value;
  }
  return value << 8U | cursor.take<std::uint8_t>();
}

/// The "serial type" of each of a record's values. Ours have at most eight.
std::vector<std::uint64_t> take_types(Cursor& record) {
  constexpr std::uint64_t longest_header = 16;
  const std::uint64_t size = take_varint(record);
  if (size < 1 || size > longest_header) throw Damage(errors::bad_header());
  std::vector<std::uint64_t> types;
  for (Cursor header{record.take(size - 1)}; !header.rest.empty();) types.push_back(take_varint(header));
  return types;
}

bool is_small_integer(std::uint64_t type) { return (type >= 1 && type <= 4) || type == 8 || type == 9; }
bool is_blob(std::uint64_t type) { return type >= 12 && type % 2 == 0; }
bool is_text(std::uint64_t type) { return type >= 13 && type % 2 == 1; }
std::uint64_t length_of(std::uint64_t blob_or_text) { return (blob_or_text - 12) / 2; }

int take_integer(Cursor& record, std::uint64_t type) {
  if (type >= 8) return static_cast<int>(type - 8);
  const auto unused_bits = static_cast<unsigned>(64 - 8 * type);
  return static_cast<int>(static_cast<std::int64_t>(big_endian(record.take(type)) << unused_bits) >>
                          unused_bits);
}

/// Nothing unless the record has four values, and begins with a place in the world.
std::optional<ChunkPos> take_position(Cursor& record, std::span<const std::uint64_t> types) {
  if (types.size() != 4 || !std::ranges::all_of(types.first(3), is_small_integer)) return std::nullopt;
  ChunkPos at;
  at.x = take_integer(record, types[0]);
  at.z = take_integer(record, types[1]);
  at.y = take_integer(record, types[2]);
  return in_world(at) ? std::optional(at) : std::nullopt;
}

/// A row of a table. What does not fit in its page goes on in a chain of overflow pages.
struct TableCell {
  std::uint64_t size = 0;
  std::int64_t rowid = 0;
  Bytes local;
  std::uint32_t overflow = 0;

  TableCell(Bytes bytes, std::uint64_t page_bytes) {
    Cursor cursor{bytes};
    size = take_varint(cursor);
    if (size > largest_value) throw Damage(errors::bad_size());
    rowid = static_cast<std::int64_t>(take_varint(cursor));
    const std::uint64_t most = page_bytes - 35;
    const std::uint64_t least = (page_bytes - 12) * 32 / 255 - 23;
    if (size <= most) {
      local = cursor.take(size);
      return;
    }
    const std::uint64_t remainder = least + (size - least) % (page_bytes - 4);
    local = cursor.take(remainder <= most ? remainder : least);
    overflow = static_cast<std::uint32_t>(big_endian(cursor.take(4)));
  }

  /// The record's last value, which is of this length.
  [[nodiscard]] Buffer read_last(std::uint64_t length, SqlitePages& pages, Budget& budget) const {
    if (length > size) throw Damage(errors::bad_size());
    if (size > local.size()) budget.spend_bytes(size);
    Buffer record(local.begin(), local.end());
    std::uint32_t next = overflow;
    while (record.size() < size) {
      const Buffer page = pages.read(next);
      Cursor cursor{page};
      next = static_cast<std::uint32_t>(big_endian(cursor.take(4)));
      append(record, cursor.take(std::min<std::uint64_t>(size - record.size(), pages.page_bytes() - 4)));
    }
    // This is all that tells a garbled last page.
    if (next != 0) throw Damage(errors::bad_size());
    return {record.end() - static_cast<std::ptrdiff_t>(length), record.end()};
  }
};

}  // namespace

Salvage::Salvage(SQLite::Database& database) : pages_(database) {
  constexpr std::size_t header_bytes = 100;
  const Buffer first = pages_.read(1);
  const bool has_header = first.size() >= header_bytes && text_of(first).starts_with(WorldFile::signature);
  const auto field = [&](std::size_t offset) {
    return static_cast<std::int32_t>(big_endian(Bytes(first).subspan(offset, 4)));
  };
  if (has_header) check_identity(field(68), field(60));
  Budget budget = Budget::of_visitor();
  for (std::uint32_t number = 2; number <= pages_.count(); ++number)
    scan(number, pages_.read(number), budget);
  if (!has_header && description_.empty()) throw Exception(errors::not_a_world());
}

void Salvage::scan(std::uint32_t number, Bytes page, Budget& budget) {
  constexpr std::size_t longest_header = 12;
  if (page.size() < longest_header) return;
  const std::uint8_t type = page[0];
  if (type != table_leaf && type != index_leaf && type != index_interior) return;
  const Bytes pointers = page.subspan(type == index_interior ? 12 : 8);
  const std::size_t count = big_endian(page.subspan(3, 2));
  if (2 * count > pointers.size()) return;
  // A chunk has a row and an entry, the history as many again, and freed pages may hold more. Garbage counts
  // too, since it takes time.
  cells_ += count;
  check_chunk_count(cells_ / 8);
  for (std::size_t cell = 0; cell < count; ++cell) {
    const auto offset = static_cast<std::uint32_t>(big_endian(pointers.subspan(2 * cell, 2)));
    // An interior cell begins with the number of its child.
    const std::size_t start = offset + (type == index_interior ? 4 : 0);
    if (start >= page.size()) continue;
    try {
      type == table_leaf ? read_row(number, page, offset, budget) : read_index_entry(page.subspan(start));
    } catch (const Damage&) {
      continue;
    }
  }
  check_chunk_count(chunks_.size());
}

void Salvage::read_row(std::uint32_t number, Bytes page, std::uint32_t offset, Budget& budget) {
  const TableCell cell(page.subspan(offset), pages_.page_bytes());
  Cursor record{cell.local};
  const std::vector<std::uint64_t> types = take_types(record);
  if (const auto at = take_position(record, types); at && is_blob(types[3])) {
    Place& place = chunks_[*at];
    if (place.page == 0 || place.rowid < cell.rowid) place = {cell.rowid, number, offset};
  } else if (types.size() == 3 && types[0] == 0 && is_text(types[1]) && is_text(types[2])) {
    if (record_rows_.size() == max_record_rows || cell.size > longest_record) return;
    const Buffer info = cell.read_last(length_of(types[2]), pages_, budget);
    record_rows_.push_back(
        {cell.rowid, std::string(text_of(record.take(length_of(types[1])))), std::string(text_of(info))});
  } else if (types.size() == 2 && types[0] == 0 && is_text(types[1])) {
    const Buffer value = cell.read_last(length_of(types[1]), pages_, budget);
    const std::string_view text = text_of(value);
    if (text.starts_with('{')) {
      if (description_.empty()) description_ = text;
    } else if (text.starts_with('[')) {
      if (added_rows_.size() < max_blocks_in_world) added_rows_.emplace_back(text);
    } else if (block_names_.size() < max_block_names) {
      block_names_.emplace(cell.rowid, text.substr(0, longest_block_name));
    }
  }
}

void Salvage::read_index_entry(Bytes cell) {
  Cursor cursor{cell};
  Cursor record{cursor.take(take_varint(cursor))};
  const std::vector<std::uint64_t> types = take_types(record);
  if (const auto at = take_position(record, types); at && is_small_integer(types[3]))
    chunks_.try_emplace(*at);
}

std::vector<ChunkPos> Salvage::positions() const {
  return mapped(chunks_, [](const auto& entry) { return entry.first; });
}

Buffer Salvage::packed_chunk(ChunkPos at, Budget& budget) {
  const auto found = chunks_.find(at);
  const Buffer page = found == chunks_.end() ? Buffer() : pages_.read(found->second.page);
  if (page.empty()) return {};
  try {
    Cursor whole{page};
    whole.take(found->second.offset);
    const TableCell cell(whole.rest, pages_.page_bytes());
    Cursor record{cell.local};
    return cell.read_last(length_of(take_types(record).at(3)), pages_, budget);
  } catch (const Damage&) {
    return {};
  }
}

}  // namespace parlor::voxel
