#include "fuzz/targets.hpp"
#include "royale/client/client.hpp"

namespace parlor::fuzz {

bool show_royale_views(Messages views) {
  royale::RoyaleClient client;
  client.controls = {{1, 0}, {0, 1}, true};
  return feed_views(client, views);
}

bool show_royale_segment(Bytes segment) {
  royale::RoyaleClient client;
  client.camera.following = royale::PlayerIndex(segment.size() / 8 % 4);
  return feed_segment(client, segment, royale::replay_codec);
}

}  // namespace parlor::fuzz
