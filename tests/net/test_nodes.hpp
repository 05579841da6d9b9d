// One host, or several nodes that reach each other without sockets, on one manually advanced loop.

#pragma once

#include "manual_loop.hpp"
#include "net/forwarding.hpp"
#include "test_storage.hpp"

namespace parlor {

struct TestNode {
  TestNode(std::unique_ptr<Store> opened, ManualLoop& loop, const Games& games, const Limits& limits,
           const Policy& policy, ServerControl& server)
      : store(std::move(opened)),
        host({loop, {&loop}, {&loop}}, *store, games, limits, "this build", {}, policy),
        rate_limits(limits),
        site{host, server, rate_limits, OriginPolicy("host", ""), hash_secret("the key")} {}

  std::unique_ptr<Store> store;
  Host host;
  RateLimits rate_limits;
  Site site;
};

class TestNodes {
 public:
  TestNodes(const TestStorage& storage, int count, const Games& games, const Limits& limits,
            const Policy& policy, ServerControl& server)
      : storage_(storage) {
    for (int number = 0; number < count; ++number) {
      const std::string address = fmt::format("192.0.2.{}:7420", number + 1);
      TestNode& node =
          all.try_emplace(address, storage.open(games), loop, games, limits, policy, server).first->second;
      if (storage.url.empty()) return;
      join_cluster(node.site, {storage.membership(node.store->node()), address, node.site.owner_key},
                   std::bind_front(&TestNodes::send, this));
    }
    clock_->set(loop.now());
    // They learn of each other.
    loop.run_for(Membership::renewal_interval);
  }

  /// Each in turn, as a balancer chooses.
  TestNode& next() {
    return std::next(all.begin(), static_cast<std::ptrdiff_t>(turn_++ % all.size()))->second;
  }

  /// Where nginx would send its socket.
  TestNode& with_room(const std::string& code) {
    if (storage_.url.empty()) return next();
    std::string address;
    for (std::size_t asked = 0; asked < all.size() && address.empty(); ++asked) {
      locate_room(next().site, code, [&](const Response& answer) { address = answer.node; });
      loop.run_for();
    }
    return all.contains(address) ? all.at(address) : next();
  }

  /// Of all the nodes.
  [[nodiscard]] Host::Listings rooms() const {
    Host::Listings rooms;
    for (const auto& [address, node] : all) rooms.insert(node.host.rooms().begin(), node.host.rooms().end());
    return rooms;
  }

  ManualLoop loop;
  std::map<std::string, TestNode> all;  ///< By address.

 private:
  void send(const std::string& address, Request request, const std::function<bool()>& /*is_worth_waiting*/,
            const std::function<void(std::optional<Response>)>& then) {
    loop.post([=, this]() mutable {
      if (!all.contains(address)) return then({});
      Site& site = all.at(address).site;
      request.is_from_node = site.has_node_key(request);
      site.answer(request, then);
    });
  }

  const TestStorage& storage_;
  std::size_t turn_ = 0;
  std::unique_ptr<Timer> clock_ = loop.timer([this] {
    storage_.pass(std::chrono::seconds(1));
    clock_->set(loop.now() + std::chrono::seconds(1));
  });
};

}  // namespace parlor
