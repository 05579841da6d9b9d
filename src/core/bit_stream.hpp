// The writer and the reader have the same methods, so one function template can describe a message for both
// ends: given a writer it reads the fields that it is handed, and given a reader it fills them in.

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "core/angle.hpp"
#include "core/bytes.hpp"

namespace parlor {

/// Appends to a buffer, lowest bit first. The bytes are all there once the writer is destroyed.
class BitWriter {
 public:
  explicit BitWriter(Buffer& out) : out_(out) {}
  BitWriter(const BitWriter&) = delete;
  BitWriter& operator=(const BitWriter&) = delete;
  ~BitWriter() {
    staged_[staged_count_] = held_;
    flush(sizeof held_ * staged_count_ + (held_count_ + 7) / 8);
  }

  /// A whole number or enumerator that fits in `width` bits. A reader takes at most 32 at once.
  template <class Whole>
  void bits(Whole value, int width) {
    const std::uint64_t field = static_cast<std::uint64_t>(value) & ((std::uint64_t{1} << width) - 1);
    held_ |= field << held_count_;
    held_count_ += width;
    if (held_count_ < 64) [[likely]]
      return;
    held_count_ -= 64;
    staged_[staged_count_++] = std::exchange(held_, field >> (width - held_count_));
    if (staged_count_ == staged_.size()) flush(sizeof staged_);
  }

  /// A value that must be less than `limit`; a reader refuses any other.
  template <class Whole>
  void below(Whole value, std::size_t limit) {
    bits(value, static_cast<int>(std::bit_width(limit - 1)));
  }

  template <class Whole>
  void below(const std::optional<Whole>& value, std::size_t limit) {
    if (flag(value.has_value())) below(*value, limit);
  }

  bool flag(bool value) {
    bits(value, 1);
    return value;
  }

  /// One bit: whether the two differ. If so, the caller goes on to code `now`.
  template <class T>
  bool changed(const T& now, const T& before) {
    return flag(!(now == before));
  }

  /// From 0 to 2^30 in an exponential Golomb code: short for values under about 2^order.
  template <class Whole>
  void number(Whole value, int order = 0) {
    const std::uint32_t raised = static_cast<std::uint32_t>(value) + (1U << order);
    const int width = static_cast<int>(std::bit_width(raised)) - 1;
    const int prefix = width - order + 1;
    bits((2 * std::uint64_t{raised} + 1) << (prefix - 1), prefix + width);
  }

  /// A value close to `base`, on either side.
  template <class Whole>
  void near(Whole value, Whole base, int order = 0) {
    const int offset = static_cast<int>(value) - static_cast<int>(base);
    number(offset < 0 ? -2 * offset - 1 : 2 * offset, order);
  }

  void angle(Angle value, int width) { bits(value.units >> (16 - width), width); }
  void real(float value) { bits(std::bit_cast<std::uint32_t>(value), 32); }

  void text(std::string_view value) {
    number(value.size(), 3);
    for (const char byte : value) bits(static_cast<std::uint8_t>(byte), 8);
  }

  /// The length of a list, and then each element by `code`.
  template <class T, class Code>
  void list(const std::vector<T>& items, Code code) {
    number(items.size());
    for (const T& item : items) code(item);
  }

 private:
  [[gnu::noinline]] void flush(std::size_t byte_count) {
    static_assert(std::endian::native == std::endian::little);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(staged_.data());
    out_.insert(out_.end(), bytes, bytes + byte_count);
    staged_count_ = 0;
  }

  Buffer& out_;
  std::array<std::uint64_t, 32> staged_;
  std::size_t staged_count_ = 0;
  std::uint64_t held_ = 0;
  int held_count_ = 0;
};

/// Safe on any bytes: after the first fault it yields zeros, and `finished` says no.
class BitReader {
 public:
  explicit BitReader(Bytes in) : in_(in) {}

  template <class Whole>
  void bits(Whole& value, int width) {
    value = static_cast<Whole>(take(width));
  }

  template <class Whole>
  void below(Whole& value, std::size_t limit) {
    const std::uint32_t raw = limit == 0 ? 0 : take(static_cast<int>(std::bit_width(limit - 1)));
    if (raw >= limit) fail();
    value = static_cast<Whole>(failed_ ? 0 : raw);
  }

  template <class Whole>
  void below(std::optional<Whole>& value, std::size_t limit) {
    value.reset();
    if (take(1) != 0) below(value.emplace(), limit);
  }

  bool flag(bool& value) { return value = take(1) != 0; }

  template <class T>
  bool changed(const T& /*now*/, const T& /*before*/) {
    return take(1) != 0;
  }

  template <class Whole>
  void number(Whole& value, int order = 0) {
    int width = order;
    while (!failed_ && take(1) == 0) {
      if (++width > 30) fail();
    }
    value = static_cast<Whole>(failed_ ? 0 : (take(width) | (1U << width)) - (1U << order));
  }

  template <class Whole>
  void near(Whole& value, Whole base, int order = 0) {
    std::uint32_t folded = 0;
    number(folded, order);
    const std::uint32_t offset = (folded & 1U) != 0 ? ~(folded >> 1U) : folded >> 1U;
    value = static_cast<Whole>(static_cast<std::int32_t>(static_cast<std::uint32_t>(base) + offset));
  }

  void angle(Angle& value, int width) {
    value = Angle::from_units(static_cast<int>(take(width) << (16 - width)));
  }
  void real(float& value) { value = std::bit_cast<float>(take(32)); }

  void text(std::string& value) {
    value.resize(length(3));
    for (char& byte : value) bits(byte, 8);
  }

  template <class T, class Code>
  void list(std::vector<T>& items, Code code) {
    items.assign(length(0), T{});
    for (T& item : items) code(item);
  }

  void fail() { failed_ = true; }
  [[nodiscard]] bool failed() const { return failed_; }
  /// Whether everything read was valid, and nothing but padding is left.
  [[nodiscard]] bool finished() const { return !failed_ && bits_left() < 8; }

 private:
  [[nodiscard]] std::size_t bits_left() const { return in_.size() * 8 - position_; }

  /// No element is shorter than a bit, which stops a few bytes from asking for a huge list.
  std::size_t length(int order) {
    std::size_t count = 0;
    number(count, order);
    if (count > bits_left()) fail();
    return failed_ ? 0 : count;
  }

  std::uint32_t take(int width) {
    if (static_cast<std::size_t>(width) > bits_left()) fail();
    if (failed_) return 0;
    std::uint64_t window = 0;
    const std::size_t first = position_ / 8;
    const std::size_t end = std::min(first + 5, in_.size());
    for (std::size_t i = first; i < end; ++i) window |= std::uint64_t{in_[i]} << (8 * (i - first));
    window >>= position_ % 8;
    position_ += width;
    return static_cast<std::uint32_t>(window & ((std::uint64_t{1} << width) - 1));
  }

  Bytes in_;
  std::size_t position_ = 0;
  bool failed_ = false;
};

template <class Stream>
constexpr bool is_reader = std::is_same_v<std::remove_cvref_t<Stream>, BitReader>;

/// A field of a message: constant for a writer, and not for a reader.
template <class Stream, class T>
using FieldFor = std::conditional_t<is_reader<Stream>, T, const T>;

}  // namespace parlor
