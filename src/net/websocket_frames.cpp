#include "net/websocket_frames.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

namespace parlor {

namespace {

constexpr unsigned final_bit = 0x80;
constexpr unsigned masked_bit = 0x80;
constexpr std::size_t mask_bytes = 4;
/// A longer frame's length follows in 2 or 8 bytes. No control frame is longer.
constexpr std::size_t longest_short_frame = 125;

void unmask(Bytes payload, Bytes mask, std::uint8_t* out) {
  for (std::size_t i = 0; i < payload.size(); ++i) out[i] = payload[i] ^ mask[i % mask_bytes];
}

}  // namespace

std::size_t write_frame_header(Opcode opcode, std::size_t size,
                               std::span<std::uint8_t, max_frame_header_bytes> out) {
  const std::size_t length_bytes = size <= longest_short_frame ? 0 : size <= 0xFFFF ? 2 : 8;
  out[0] = static_cast<std::uint8_t>(final_bit | std::to_underlying(opcode));
  out[1] = static_cast<std::uint8_t>(length_bytes == 0 ? size : length_bytes == 2 ? 126 : 127);
  for (std::size_t i = 0; i < length_bytes; ++i)
    out[2 + i] = static_cast<std::uint8_t>(std::uint64_t{size} >> (8 * (length_bytes - 1 - i)));
  return 2 + length_bytes;
}

struct FrameReader::Header {
  /// Nothing if the bytes end within it.
  static std::optional<Header> read(Bytes bytes) {
    if (bytes.size() < 2) return std::nullopt;
    // The reserved bits are kept with the opcode, so that a frame which has any is of no known kind.
    Header header{.opcode = static_cast<Opcode>(bytes[0] & ~final_bit),
                  .is_final = (bytes[0] & final_bit) != 0,
                  .is_masked = (bytes[1] & masked_bit) != 0,
                  .length = bytes[1] & ~masked_bit};
    const std::size_t length_bytes = header.length <= longest_short_frame ? 0 : header.length == 126 ? 2 : 8;
    header.size = 2 + length_bytes + (header.is_masked ? mask_bytes : 0);
    if (bytes.size() < header.size) return std::nullopt;
    if (length_bytes > 0) header.length = 0;
    for (const std::uint8_t byte : bytes.subspan(2, length_bytes)) header.length = header.length << 8U | byte;
    return header;
  }

  [[nodiscard]] bool is_control() const { return opcode >= Opcode::close; }

  Opcode opcode{};
  bool is_final = false;
  bool is_masked = false;
  std::uint64_t length = 0;  ///< Of the payload.
  std::size_t size = 0;  ///< Its own, with the mask.
};

void FrameReader::feed(Bytes bytes, Listener& listener) {
  Buffer joined = std::exchange(unread_, {});
  if (!joined.empty()) {
    joined.insert(joined.end(), bytes.begin(), bytes.end());
    bytes = joined;
  }
  while (!bytes.empty()) {
    auto used = static_cast<std::size_t>(std::min<std::uint64_t>(bytes_to_skip_, bytes.size()));
    bytes_to_skip_ -= used;
    if (used == 0) used = read_frame(bytes, listener);
    if (used == 0) return unread_.assign(bytes.begin(), bytes.end());
    bytes = bytes.subspan(used);
  }
}

bool FrameReader::is_allowed(const Header& header) const {
  if (!header.is_masked) return false;
  switch (header.opcode) {
    case Opcode::continuation: return fragmented_ != Opcode::continuation;
    case Opcode::text:
    case Opcode::binary: return fragmented_ == Opcode::continuation;
    case Opcode::close:
    case Opcode::ping:
    case Opcode::pong: return header.is_final && header.length <= longest_short_frame;
  }
  return false;
}

std::size_t FrameReader::read_frame(Bytes bytes, Listener& listener) {
  const auto header = Header::read(bytes);
  if (!header) return 0;
  if (!is_allowed(*header)) {
    bytes_to_skip_ = std::numeric_limits<std::uint64_t>::max();
    listener.on_protocol_error();
    return bytes.size();
  }
  const Opcode kind = header->opcode == Opcode::continuation ? fragmented_ : header->opcode;
  const Opcode fragmented_after = header->is_final ? Opcode::continuation : kind;
  if (!header->is_control() && (is_oversized_ || header->length > max_message_bytes_ - message_.size())) {
    if (!std::exchange(is_oversized_, !header->is_final)) listener.on_oversized();
    message_.clear();
    fragmented_ = fragmented_after;
    bytes_to_skip_ = header->length;
    return header->size;
  }

  const auto length = static_cast<std::size_t>(header->length);
  if (bytes.size() < header->size + length) return 0;
  const Bytes mask = bytes.subspan(header->size - mask_bytes, mask_bytes);
  const Bytes payload = bytes.subspan(header->size, length);
  if (header->is_final && header->opcode != Opcode::continuation && length <= longest_short_frame) {
    alignas(std::max_align_t) std::array<std::uint8_t, longest_short_frame> whole;
    unmask(payload, mask, whole.data());
    listener.on_frame(kind, Bytes(whole).first(length));
  } else {
    message_.resize(message_.size() + length);
    unmask(payload, mask, std::span(message_).last(length).data());
    fragmented_ = fragmented_after;
    if (header->is_final) listener.on_frame(kind, std::exchange(message_, {}));
  }
  return header->size + length;
}

}  // namespace parlor
