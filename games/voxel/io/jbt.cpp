#include "voxel/io/jbt.hpp"

#include <lz4.h>

#include <optional>
#include <utility>

#include "engine/quote.hpp"
#include "voxel/errors.hpp"

namespace parlor::voxel::jbt {

namespace {

/// A type, and the number that its payload begins with.
template <class Number>
Buffer begin_tag(Type type, Number number) {
  Buffer tag{std::to_underlying(type)};
  append_plain(tag, number);
  return tag;
}

std::string_view take_key(Cursor& from) { return text_of(from.take(from.take<std::uint8_t>())); }

}  // namespace

Tag Tag::parse(Bytes content) {
  Cursor cursor{content};
  const Tag tag = take(cursor);
  if (!cursor.rest.empty()) throw Damage(errors::trailing_bytes());
  return tag;
}

Tag Tag::take(Cursor& from, int depth) {
  if (depth > deepest) throw Damage(errors::tags_too_deep());
  const auto type = from.take<Type>();
  const Bytes payload = from.rest;
  switch (type) {
    case Type::boolean:
    case Type::i8:
    case Type::u8: from.take(1); break;
    case Type::i16:
    case Type::u16: from.take(2); break;
    case Type::i32:
    case Type::u32:
    case Type::f32: from.take(4); break;
    case Type::i64:
    case Type::u64:
    case Type::f64: from.take(8); break;
    case Type::string: from.take(from.take<std::uint16_t>()); break;
    case Type::bytes: from.take(from.take<std::uint32_t>()); break;
    case Type::list:
      for (auto left = from.take<std::uint32_t>(); left > 0; --left) take(from, depth + 1);
      break;
    case Type::object:
      for (auto left = from.take<std::uint16_t>(); left > 0; --left) {
        take_key(from);
        take(from, depth + 1);
      }
      break;
    default: throw Damage(errors::unknown_tag_type());
  }
  return {type, payload.first(payload.size() - from.rest.size())};
}

Cursor Tag::payload_of(Type type) const {
  if (type != type_) throw Damage(errors::wrong_tag_type());
  return {payload_};
}

Tag Tag::operator[](std::string_view key) const {
  Cursor members = payload_of(Type::object);
  std::optional<Tag> last;
  for (auto left = members.take<std::uint16_t>(); left > 0; --left) {
    const bool wanted = take_key(members) == key;
    const Tag value = take(members);
    if (wanted) last = value;
  }
  if (!last) throw Damage(errors::tag_missing(in_quotes(key)));
  return *last;
}

std::vector<Tag> Tag::items() const {
  Cursor items = payload_of(Type::list);
  std::vector<Tag> all;
  for (auto left = items.take<std::uint32_t>(); left > 0; --left) all.push_back(take(items));
  return all;
}

std::string_view Tag::string() const {
  return text_of(payload_of(Type::string).rest.subspan(sizeof(std::uint16_t)));
}
Bytes Tag::bytes() const { return payload_of(Type::bytes).rest.subspan(sizeof(std::uint32_t)); }

Buffer object(const std::map<std::string_view, Buffer>& members) {
  Buffer tag = begin_tag(Type::object, static_cast<std::uint16_t>(members.size()));
  for (const auto& [key, value] : members) {
    tag.push_back(static_cast<std::uint8_t>(key.size()));
    append(tag, bytes_of(key));
    append(tag, value);
  }
  return tag;
}

Buffer list(const std::vector<Buffer>& items) {
  Buffer tag = begin_tag(Type::list, static_cast<std::uint32_t>(items.size()));
  for (const Buffer& item : items) append(tag, item);
  return tag;
}

Buffer string(std::string_view text) {
  Buffer tag = begin_tag(Type::string, static_cast<std::uint16_t>(text.size()));
  append(tag, bytes_of(text));
  return tag;
}

Buffer bytes(Bytes content) {
  Buffer tag = begin_tag(Type::bytes, static_cast<std::uint32_t>(content.size()));
  append(tag, content);
  return tag;
}

Buffer i32(std::int32_t number) { return begin_tag(Type::i32, number); }
Buffer u32(std::uint32_t number) { return begin_tag(Type::u32, number); }
Buffer f32(float number) { return begin_tag(Type::f32, number); }

Record Record::at(Bytes content) {
  Cursor cursor{content};
  const auto packed_size = cursor.take<std::uint32_t>();
  const auto unpacked_size = cursor.take<std::uint32_t>();
  if (unpacked_size == 0 || unpacked_size > largest_record) throw Damage(errors::bad_size());
  return {cursor.take(packed_size), unpacked_size};
}

Buffer Record::unpack() const {
  Buffer tag(unpacked_bytes);
  const int size =
      LZ4_decompress_safe(reinterpret_cast<const char*>(packed.data()), reinterpret_cast<char*>(tag.data()),
                          static_cast<int>(packed.size()), static_cast<int>(tag.size()));
  if (std::cmp_not_equal(size, tag.size())) throw Damage(errors::bad_compression());
  return tag;
}

Buffer record(Bytes tag) {
  const auto size = static_cast<int>(tag.size());
  Buffer packed(LZ4_compressBound(size));
  packed.resize(LZ4_compress_default(reinterpret_cast<const char*>(tag.data()),
                                     reinterpret_cast<char*>(packed.data()), size,
                                     static_cast<int>(packed.size())));
  Buffer whole;
  append_plain(whole, static_cast<std::uint32_t>(packed.size()));
  append_plain(whole, static_cast<std::uint32_t>(tag.size()));
  append(whole, packed);
  return whole;
}

}  // namespace parlor::voxel::jbt
