#include "calabash/client/client.hpp"
#include "fuzz/targets.hpp"

namespace parlor::fuzz {

bool show_calabash_views(Messages views) {
  calabash::CalabashClient client;
  client.walk = {1, 0};
  return feed_views(client, views);
}

bool show_calabash_segment(Bytes segment) {
  calabash::CalabashClient client;
  return feed_segment(client, segment, calabash::record_version);
}

}  // namespace parlor::fuzz
