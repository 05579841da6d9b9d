// JBT, the desktop Cybrion's binary tags, and the LZ4 records that hold them. Numbers are little-endian.

#pragma once

#include <cstring>
#include <map>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"
#include "engine/folder.hpp"
#include "voxel/errors.hpp"

namespace parlor::voxel {

/// Reads from the front of a byte span. Throws `Damage` at the end.
struct Cursor {
  Bytes rest;

  Bytes take(std::uint64_t count) {
    if (count > rest.size()) throw Damage(errors::truncated());
    const Bytes taken = rest.first(count);
    rest = rest.subspan(count);
    return taken;
  }
  /// A number, or a struct of them with no padding.
  template <class Plain>
  Plain take() {
    Plain value{};
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }
};

inline void append(Buffer& out, Bytes bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <class Plain>
void append_plain(Buffer& out, const Plain& value) {
  append(out, {reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
}

namespace jbt {

constexpr int deepest = 16;
/// Unpacked. The game's largest, a chunk at 32 bits a block, is under half of this.
constexpr std::size_t largest_record = 1 << 20;

enum class Type : std::uint8_t {
  none,
  boolean,
  list,
  string,
  object,
  bytes,
  i8,
  u8,
  i16,
  u16,
  i32,
  u32,
  i64,
  u64,
  f32,
  f64
};

/// A non-owning view of a tag. Reading it as the wrong type throws `Damage`.
class Tag {
 public:
  /// `content` must be exactly one tag.
  static Tag parse(Bytes content);

  Tag operator[](std::string_view key) const;
  [[nodiscard]] std::vector<Tag> items() const;
  [[nodiscard]] std::string_view string() const;
  [[nodiscard]] Bytes bytes() const;
  [[nodiscard]] std::int32_t i32() const { return payload_of(Type::i32).take<std::int32_t>(); }
  [[nodiscard]] std::uint32_t u32() const { return payload_of(Type::u32).take<std::uint32_t>(); }
  [[nodiscard]] float f32() const { return payload_of(Type::f32).take<float>(); }

 private:
  Tag(Type type, Bytes payload) : type_(type), payload_(payload) {}
  static Tag take(Cursor& from, int depth = 0);
  [[nodiscard]] Cursor payload_of(Type type) const;

  Type type_;
  Bytes payload_;
};

Buffer object(const std::map<std::string_view, Buffer>& members);
Buffer list(const std::vector<Buffer>& items);
Buffer string(std::string_view text);
Buffer bytes(Bytes content);
Buffer i32(std::int32_t number);
Buffer u32(std::uint32_t number);
Buffer f32(float number);

/// A non-owning view of a compressed tag.
struct Record {
  static constexpr std::size_t header_bytes = 8;

  /// The one at the front of `content`.
  static Record at(Bytes content);
  [[nodiscard]] Buffer unpack() const;

  Bytes packed;
  std::uint32_t unpacked_bytes = 0;
};

Buffer record(Bytes tag);

}  // namespace jbt

}  // namespace parlor::voxel
