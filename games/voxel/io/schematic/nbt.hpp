// NBT, the binary tags of Minecraft's Java edition. Numbers are big-endian, and a file is usually gzipped.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bytes.hpp"

namespace parlor::voxel::nbt {

constexpr std::size_t max_unpacked_bytes = std::size_t{64} << 20U;
/// As in Minecraft.
constexpr int max_depth = 512;
/// A list of numbers counts as one, as an array does.
constexpr int max_tags = 4'000'000;
/// Of a list or a compound that is looked into.
constexpr std::size_t max_members = 65'535;

constexpr std::string_view gzip_magic = "\x1F\x8B";

/// Throws if it is damaged or unpacks to more than the limit, before it takes any memory for the result.
Buffer gunzip(Bytes packed);
Buffer gzip(Bytes content);

enum class Type : std::uint8_t {
  end,
  i8,
  i16,
  i32,
  i64,
  f32,
  f64,
  bytes,
  string,
  list,
  compound,
  ints,
  longs
};

struct Compound;

/// A non-owning view of a tag. Reading it as the wrong type throws.
class Tag {
 public:
  /// The compound that `content` begins with. This checks all of it against the limits.
  static Compound root(Bytes content);

  [[nodiscard]] Type type() const { return type_; }
  /// Of any width.
  [[nodiscard]] std::int64_t integer() const;
  /// As UTF-8, unless the file's text is invalid.
  [[nodiscard]] std::string string() const;
  [[nodiscard]] Bytes bytes() const;
  [[nodiscard]] std::vector<std::uint64_t> longs() const;
  [[nodiscard]] std::vector<Tag> items() const;
  [[nodiscard]] Compound compound() const;

 private:
  Tag(Type type, Bytes payload) : type_(type), payload_(payload) {}
  [[nodiscard]] Bytes payload_of(Type type) const;

  Type type_;
  Bytes payload_;
};

struct Compound {
  std::vector<std::pair<std::string_view, Tag>> members;

  [[nodiscard]] std::optional<Tag> find(std::string_view key) const;
  /// Nothing if it is of another type.
  [[nodiscard]] std::optional<Tag> find(std::string_view key, Type type) const;
  /// Throws if it is missing.
  Tag operator[](std::string_view key) const;
};

/// A tag to write.
struct Value {
  Type type = Type::end;
  Buffer payload;
};
using Members = std::vector<std::pair<std::string, Value>>;

Value i16(int number);
Value i32(int number);
/// Text past 65,535 bytes is cut off.
Value string(std::string_view text);
Value bytes(Bytes content);
Value ints(const std::vector<int>& numbers);
Value longs(const std::vector<std::uint64_t>& numbers);
/// The items are all of one type.
Value list(const std::vector<Value>& items);
Value compound(const Members& members);
/// A file's content, before it is gzipped.
Buffer document(std::string_view name, const Value& root);

}  // namespace parlor::voxel::nbt
