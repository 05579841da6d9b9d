#include "voxel/io/schematic/nbt.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>

#include "voxel/errors.hpp"
#include "voxel/io/jbt.hpp"

namespace parlor::voxel::nbt {

namespace {

/// zlib's way to ask for a gzip header and trailer.
constexpr int gzip_window_bits = MAX_WBITS + 16;

/// Gives `use` each piece of the content in turn.
void inflate_pieces(Bytes packed, auto use) {
  z_stream stream{.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
  Buffer piece(std::size_t{1} << 16U);
  for (int result = Z_OK; result != Z_STREAM_END;) {
    stream.next_out = piece.data();
    stream.avail_out = static_cast<uInt>(piece.size());
    result = inflate(&stream, Z_NO_FLUSH);
    if (result == Z_BUF_ERROR) throw Exception(errors::truncated());
    if (result != Z_OK && result != Z_STREAM_END) throw Exception(errors::bad_compression());
    if (stream.total_out > max_unpacked_bytes)
      throw Exception(errors::over_byte_budget(max_unpacked_bytes >> 20U));
    use(Bytes(piece).first(piece.size() - stream.avail_out));
  }
}

std::uint64_t big_endian(Bytes digits) {
  std::uint64_t value = 0;
  for (const std::uint8_t digit : digits) value = value << 8U | digit;
  return value;
}

void put_big_endian(Buffer& out, std::uint64_t value, int width) {
  while (width-- > 0) out.push_back(static_cast<std::uint8_t>(value >> (8 * width)));
}

/// Zero for a type that is not a number.
std::uint64_t width_of(Type type) {
  constexpr std::array<std::uint64_t, 7> widths{0, 1, 2, 4, 8, 4, 8};
  return type <= Type::f64 ? widths[static_cast<std::size_t>(type)] : 0;
}

class Scanner {
 public:
  explicit Scanner(Bytes content) : cursor_{content} {}

  Type type() {
    const auto found = cursor_.take<Type>();
    if (found > Type::longs) throw Exception(errors::unknown_tag_type());
    return found;
  }
  /// A negative length reads as one that is longer than any file.
  std::uint64_t length() { return big_endian(cursor_.take(4)); }
  std::string_view text() { return text_of(cursor_.take(big_endian(cursor_.take(2)))); }

  /// Steps over a tag's payload, and returns it.
  Bytes payload(Type of, int depth = 0) {
    if (depth > max_depth) throw Exception(errors::tags_too_deep());
    if (++tags_ > max_tags) throw Exception(errors::too_many_tags(max_tags));
    const Bytes start = cursor_.rest;
    switch (of) {
      case Type::bytes: cursor_.take(length()); break;
      case Type::ints: cursor_.take(4 * length()); break;
      case Type::longs: cursor_.take(8 * length()); break;
      case Type::string: text(); break;
      case Type::list: skip_items(depth); break;
      case Type::compound:
        for (Type member = type(); member != Type::end; member = type()) {
          text();
          payload(member, depth + 1);
        }
        break;
      default: cursor_.take(width_of(of));
    }
    return start.first(start.size() - cursor_.rest.size());
  }

 private:
  void skip_items(int depth) {
    const Type item = type();
    const std::uint64_t count = length();
    if (item <= Type::f64) {
      cursor_.take(count * width_of(item));
    } else {
      for (std::uint64_t i = 0; i < count; ++i) payload(item, depth + 1);
    }
  }

  Cursor cursor_;
  int tags_ = 0;
};

// Java's "modified UTF-8" writes a character past U+FFFF as two surrogates, of three bytes each.

/// The bits of one character of `width` bytes, which is 3 or 4.
unsigned decode_character(std::string_view text, unsigned width) {
  unsigned code = static_cast<std::uint8_t>(text[0]) & (0x7FU >> width);
  for (const char byte : text.substr(1, width - 1))
    code = code << 6U | (static_cast<std::uint8_t>(byte) & 0x3FU);
  return code;
}

void encode_character(std::string& out, unsigned code, unsigned width) {
  out += static_cast<char>(0xF00U >> width | code >> (6 * (width - 1)));
  for (unsigned left = width - 1; left-- > 0;) out += static_cast<char>(0x80U | (code >> (6 * left) & 0x3FU));
}

std::string from_java(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const bool may_be_pair = text.size() >= 6 && text[0] == '\xED' && text[3] == '\xED';
    const unsigned high = may_be_pair ? decode_character(text, 3) - 0xD800 : ~0U;
    const unsigned low = may_be_pair ? decode_character(text.substr(3), 3) - 0xDC00 : ~0U;
    const bool is_pair = high < 0x400 && low < 0x400;
    if (is_pair) encode_character(out, 0x10000 + (high << 10U | low), 4);
    if (!is_pair) out += text[0];
    text.remove_prefix(is_pair ? 6 : 1);
  }
  return out;
}

std::string to_java(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const bool is_wide = text.size() >= 4 && static_cast<std::uint8_t>(text[0]) >= 0xF0;
    if (is_wide) {
      const unsigned code = decode_character(text, 4) - 0x10000;
      encode_character(out, 0xD800 + (code >> 10U & 0x3FFU), 3);
      encode_character(out, 0xDC00 + (code & 0x3FFU), 3);
    } else {
      out += text[0];
    }
    text.remove_prefix(is_wide ? 4 : 1);
  }
  return out;
}

void put_member(Buffer& out, std::string_view name, const Value& value) {
  out.push_back(static_cast<std::uint8_t>(value.type));
  append(out, string(name).payload);
  append(out, value.payload);
}

Value number_of(Type type, std::uint64_t number, int width) {
  Value value{type};
  put_big_endian(value.payload, number, width);
  return value;
}

}  // namespace

Buffer gunzip(Bytes packed) {
  std::size_t size = 0;
  inflate_pieces(packed, [&](Bytes piece) { size += piece.size(); });
  Buffer content;
  content.reserve(size);
  inflate_pieces(packed, [&](Bytes piece) { append(content, piece); });
  return content;
}

Buffer gzip(Bytes content) {
  constexpr int usual_memory_level = 8;
  z_stream stream{.next_in = content.data(), .avail_in = static_cast<uInt>(content.size())};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzip_window_bits, usual_memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&deflateEnd)> guard(&stream, deflateEnd);
  Buffer packed(deflateBound(&stream, stream.avail_in));
  stream.next_out = packed.data();
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  return packed;
}

Compound Tag::root(Bytes content) {
  Scanner scanner(content);
  const Type type = scanner.type();
  scanner.text();
  return Tag(type, scanner.payload(type)).compound();
}

Bytes Tag::payload_of(Type type) const {
  if (type != type_) throw Exception(errors::wrong_tag_type());
  return payload_;
}

std::int64_t Tag::integer() const {
  if (type_ == Type::end || type_ > Type::i64) throw Exception(errors::wrong_tag_type());
  const std::size_t spare_bits = 64 - 8 * payload_.size();
  return static_cast<std::int64_t>(big_endian(payload_) << spare_bits) >> spare_bits;
}

std::string Tag::string() const { return from_java(text_of(payload_of(Type::string).subspan(2))); }
Bytes Tag::bytes() const { return payload_of(Type::bytes).subspan(4); }

std::vector<std::uint64_t> Tag::longs() const {
  const Bytes digits = payload_of(Type::longs).subspan(4);
  std::vector<std::uint64_t> all(digits.size() / 8);
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = big_endian(digits.subspan(8 * i, 8));
  return all;
}

std::vector<Tag> Tag::items() const {
  Scanner scanner(payload_of(Type::list));
  const Type type = scanner.type();
  const std::uint64_t count = scanner.length();
  if (count > max_members) throw Exception(errors::list_too_long(max_members));
  std::vector<Tag> all;
  all.reserve(count);
  while (all.size() < count) all.push_back({type, scanner.payload(type)});
  return all;
}

Compound Tag::compound() const {
  Scanner scanner(payload_of(Type::compound));
  Compound all;
  for (Type type = scanner.type(); type != Type::end; type = scanner.type()) {
    if (all.members.size() == max_members) throw Exception(errors::list_too_long(max_members));
    const std::string_view name = scanner.text();
    all.members.emplace_back(name, Tag(type, scanner.payload(type)));
  }
  return all;
}

std::optional<Tag> Compound::find(std::string_view key) const {
  const auto found = std::ranges::find_if(members, [&](const auto& member) { return member.first == key; });
  return found != members.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<Tag> Compound::find(std::string_view key, Type type) const {
  const auto found = find(key);
  return found && found->type() == type ? found : std::nullopt;
}

Tag Compound::operator[](std::string_view key) const {
  const auto found = find(key);
  if (!found) throw Exception(errors::tag_missing(key));
  return *found;
}

Value i16(int number) { return number_of(Type::i16, number, 2); }
Value i32(int number) { return number_of(Type::i32, number, 4); }

Value string(std::string_view text) {
  const std::string java = to_java(text).substr(0, 0xFFFF);
  Value value = number_of(Type::string, java.size(), 2);
  append(value.payload, bytes_of(java));
  return value;
}

Value bytes(Bytes content) {
  Value value = number_of(Type::bytes, content.size(), 4);
  append(value.payload, content);
  return value;
}

Value ints(const std::vector<int>& numbers) {
  Value value = number_of(Type::ints, numbers.size(), 4);
  for (const int number : numbers) put_big_endian(value.payload, number, 4);
  return value;
}

Value longs(const std::vector<std::uint64_t>& numbers) {
  Value value = number_of(Type::longs, numbers.size(), 4);
  for (const std::uint64_t number : numbers) put_big_endian(value.payload, number, 8);
  return value;
}

Value list(const std::vector<Value>& items) {
  Value value =
      number_of(Type::list, static_cast<std::uint8_t>(items.empty() ? Type::end : items[0].type), 1);
  put_big_endian(value.payload, items.size(), 4);
  for (const Value& item : items) append(value.payload, item.payload);
  return value;
}

Value compound(const Members& members) {
  Value value{Type::compound};
  for (const auto& [name, member] : members) put_member(value.payload, name, member);
  value.payload.push_back(static_cast<std::uint8_t>(Type::end));
  return value;
}

Buffer document(std::string_view name, const Value& root) {
  Buffer content;
  put_member(content, name, root);
  return content;
}

}  // namespace parlor::voxel::nbt
