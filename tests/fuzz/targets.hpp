// What libFuzzer feeds: every parser of our own. `scripts/fuzz.sh` runs one, and fuzz_test.cpp replays what
// it has found.

#pragma once

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/bytes.hpp"

namespace parlor {
class Client;
}

namespace parlor::fuzz {

struct Target {
  std::string_view name;
  /// Whether the input was accepted. No input may crash it, hang it, or make it throw.
  std::function<bool(Bytes)> feed;
  /// Inputs that it accepts, to start from.
  std::function<std::vector<Buffer>()> seeds;
};

const std::vector<Target>& targets();

using Messages = std::span<const Buffer>;

/// Several messages in one input, each after its size in three bytes.
void append_message(Buffer& input, Bytes message);
std::vector<Buffer> split_messages(Bytes input);

/// Gives a client each message, or each moment of a segment, and builds a frame after each, as its page
/// would.
bool feed_views(Client& client, Messages views);
bool feed_segment(Client& client, Bytes segment, int codec);

// A game's folder defines these: what its page does with views from the host, and with a replay's segment.

bool show_royale_views(Messages views);
bool show_calabash_views(Messages views);
bool show_towers_views(Messages views);
bool show_voxel_views(Messages views);
bool show_royale_segment(Bytes segment);
bool show_calabash_segment(Bytes segment);
bool show_towers_segment(Bytes segment);

Target shell_target();
Target jbt_target();
Target world_target();
Target schematic_target();
Target tiled_target();
Target tower_map_target();

}  // namespace parlor::fuzz
