// Views and replay records. Both hold a scene as its differences from the one before. Records are a stored
// format (docs/calabash.md), so a change here needs a new `record_version`, and a reader for the old one.

#pragma once

#include "calabash/shared/scene.hpp"
#include "core/bytes.hpp"

namespace parlor::calabash {

constexpr int record_version = 2;

/// The last byte of a message from the host.
enum class MessageKind : std::uint8_t { match_info, view };

/// What a client is sent.
struct View {
  Snapshot snapshot;
  std::vector<Event> events;
  std::uint32_t commands_done = 0;  ///< Run or thrown away since the last view. Picks do not count.
};

void encode_view(const View& view, const Snapshot& before, Buffer& out);
std::optional<View> decode_view(Bytes message, const Snapshot& before);

struct Keyframe {
  Buffer match_info;
  Scene scene;
};

void encode_keyframe(const Keyframe& keyframe, Buffer& out, int version = record_version);
std::optional<Keyframe> decode_keyframe(Bytes record, int version);

struct Change {
  Scene scene;
  std::vector<Event> events;
};

void encode_change(const Change& change, const Scene& before, Buffer& out);
std::optional<Change> decode_change(Bytes record, const Scene& before, int version);

}  // namespace parlor::calabash
