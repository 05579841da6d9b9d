#include "net/server.hpp"

#include <thread>
#include <utility>

#include <fmt/format.h>

#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>

#include "engine/quote.hpp"
#include "host/log.hpp"
#include "net/errors.hpp"
#include "net/forwarding.hpp"
#include "net/lan.hpp"
#include "net/listener.hpp"
#include "net/node_client.hpp"
#include "net/process.hpp"
#include "net/sessions.hpp"
#include "store/errors.hpp"
#include "store/postgres.hpp"

namespace parlor {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

namespace {

constexpr std::size_t owner_key_letters = 24;
constexpr int default_grace_seconds = 60;
/// Long enough for any real-time match, so that a rolling upgrade drops none.
constexpr int nodes_grace_seconds = 1800;
/// Long enough for the close messages to go out.
constexpr std::chrono::milliseconds close_delay{200};
/// How long a node that has drained waits for the requests that it has begun.
constexpr std::chrono::seconds last_answers{30};
/// Descriptors that connections must leave for the data folder and the loops.
constexpr int files_kept_free = 300;

std::string authority_of(const asio::ip::address& address, std::uint16_t port) {
  return fmt::format(fmt::runtime(address.is_v6() ? "[{}]:{}" : "{}:{}"), address.to_string(), port);
}

std::string url_of(const asio::ip::address& address, std::uint16_t port) {
  return fmt::format("http://{}/", authority_of(address, port));
}

int cores_for(const ServerSettings& settings) {
  return settings.loops > 0 ? settings.loops
                            : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

Expected<asio::ip::address> host_address(const std::string& text) {
  error_code error;
  auto address = asio::ip::make_address(text == "localhost" ? "127.0.0.1" : text, error);
  if (error) return std::unexpected(errors::bad_host_address(in_quotes(text)));
  return address;
}

/// Each room has a descriptor of its own, for its `SocketGroup`.
Limits within(Limits wanted, std::int64_t open_files) {
  const std::int64_t spare = open_files - files_kept_free - limits::overflow_connections;
  const auto possible = std::max<std::int64_t>({1, spare - wanted.rooms, spare / 2});
  wanted.connections = static_cast<int>(std::min<std::int64_t>(wanted.connections, possible));
  return wanted;
}

class Server final : public ServerControl {
 public:
  Server(const ServerSettings& settings, Proxies proxies, Store& store, const Games& games,
         const WebClient& client)
      : limits_(within(settings.limits, prepare_to_serve())),
        grace_(
            settings.grace_seconds.value_or(store.is_shared() ? nodes_grace_seconds : default_grace_seconds)),
        proxies_(std::move(proxies)),
        public_url_(settings.public_url.empty() || settings.public_url.ends_with('/')
                        ? settings.public_url
                        : settings.public_url + '/'),
        owner_key_(settings.owner_key.empty() ? random_word(owner_key_letters) : settings.owner_key),
        pool_(cores_for(settings)),
        host_(pool_.loops(), store, games, limits_, std::string(client.build), settings.ice_servers,
              settings.policy),
        site_{.host = host_,
              .server = *this,
              .rate_limits = rate_limits_,
              .origins = OriginPolicy(asio::ip::host_name(), public_url_),
              .owner_key = hash_secret(owner_key_),
              .assets = client.assets} {
    if (!settings.metrics_token.empty()) site_.metrics_token = hash_secret(settings.metrics_token);
    site_.anywhere.settings = settings.anywhere;
  }

  Expected<void> listen(const tcp::endpoint& endpoint) { return listener_.listen(endpoint); }

  /// Once it is listening.
  Expected<void> become_node(const ServerSettings& settings, NodeId node) {
    auto database = connect_to_postgres(settings.database, connection_name(node));
    if (!database) return std::unexpected(database.error());
    const auto membership = std::make_shared<Membership>(std::move(*database));
    const auto joined = attempt([&]() -> Expected<void> {
      const std::string address =
          settings.node_address.empty() ? own_address(*membership) : settings.node_address;
      join_cluster(site_, {membership, address, site_.owner_key},
                   std::bind_front(send_to_node, std::ref(loop_)));
      // So that the others have renewed, and know of it, before it has a room.
      if (host_.cluster()->nodes().size() > 1)
        std::this_thread::sleep_for(Membership::renewal_interval + std::chrono::milliseconds(250));
      log_event(Severity::info, "joined", {{"node", std::to_underlying(node)}, {"address", address}});
      return {};
    });
    return joined ? joined : std::unexpected(errors::database_unusable(joined.error()));
  }

  [[nodiscard]] ServerLinks links() const {
    const auto here = listener_.endpoint().address().is_unspecified() ? asio::ip::address_v4::loopback()
                                                                      : listener_.endpoint().address();
    const std::string home = url_of(here, listener_.endpoint().port());
    return {home, fmt::format("{}#owner={}", home, owner_key_), shared_url()};
  }

  Stopped run() {
    log_event(Severity::info, "started",
              {{"address", listener_.endpoint().address().to_string()},
               {"port", listener_.endpoint().port()},
               {"max_connections", limits_.connections}});
    await_signal();
    pool_.run();
    log_event(Severity::info, "stopped");
    return {host_.rooms_unsaved()};
  }

  [[nodiscard]] std::optional<std::string> shared_url() const override {
    if (!public_url_.empty()) return public_url_;
    if (host_.cluster() != nullptr || listener_.endpoint().address().is_loopback()) return std::nullopt;
    if (!listener_.endpoint().address().is_unspecified())
      return url_of(listener_.endpoint().address(), listener_.endpoint().port());
    return lan_address().transform([this](const std::string& address) {
      return url_of(asio::ip::make_address(address), listener_.endpoint().port());
    });
  }

  Expected<void> open_to_lan() override {
    if (shared_url()) return {};
    if (!lan_address()) return std::unexpected(errors::offline());
    const tcp::endpoint before = listener_.endpoint();
    if (auto moved = move_listener({before.protocol(), before.port()}); !moved) return moved;
    closed_endpoint_ = before;
    network_ = std::make_shared<Entrance>(Entrance::Kind::network);
    log_event(Severity::info, "opened_to_network", {{"url", shared_url().value_or("")}});
    return {};
  }

  [[nodiscard]] bool was_opened_to_lan() const override { return network_ != nullptr; }

  Expected<void> close_to_lan() override {
    if (!network_) return {};
    if (auto moved = move_listener(closed_endpoint_); !moved) return moved;
    std::exchange(network_, nullptr)->is_closed = true;
    log_event(Severity::info, "closed_to_network");
    return {};
  }

  Expected<int> open_entrance(std::shared_ptr<Entrance> entrance) override {
    outside_ = std::move(entrance);
    const bool is_tunnel = outside_->kind == Entrance::Kind::tunnel;
    const auto address = is_tunnel ? asio::ip::address_v4::loopback() : asio::ip::address_v4::any();
    // For the router, a port that a firewall can be told of beforehand.
    const auto next_port = static_cast<std::uint16_t>(is_tunnel ? 0 : listener_.endpoint().port() + 1);
    auto listening = outside_listener_.listen({address, next_port});
    if (!listening) listening = outside_listener_.listen({address, 0});
    if (!listening) return std::unexpected(listening.error());
    return outside_listener_.endpoint().port();
  }

  void close_entrance() override { outside_listener_.close(); }

  void quit() override { stop({}); }

 private:
  std::string own_address(Membership& membership) const {
    asio::ip::address address = listener_.endpoint().address();
    if (address.is_unspecified()) {
      const std::string seen = membership.own_ip_address();
      const bool is_of_use = !seen.empty() && !asio::ip::make_address(seen).is_loopback();
      address = asio::ip::make_address(is_of_use ? seen : lan_address().value_or("127.0.0.1"));
    }
    return authority_of(address, listener_.endpoint().port());
  }

  Expected<void> move_listener(const tcp::endpoint& endpoint) {
    const tcp::endpoint before = listener_.endpoint();
    auto moved = listener_.listen(endpoint);
    if (moved) return moved;
    const auto restored = listener_.listen(before);
    return restored ? moved : restored;
  }

  /// Keeps listening during the grace period, so that a disconnected player can reconnect and finish.
  void stop(std::chrono::seconds grace) {
    log_event(Severity::info, "stopping", {{"grace_seconds", grace.count()}});
    host_.stop(grace, [this, grace] {
      // nginx sends a node requests for as long as it listens.
      if (host_.cluster() != nullptr) {
        listener_.close();
        answers_until_ = loop_.now() + std::min(grace, last_answers);
      }
      stop_->set(loop_.now() + close_delay);
    });
  }

  void stop_once_answered() {
    const bool is_answering = site_.in_flight.use_count() > 1 && loop_.now() < answers_until_;
    is_answering ? stop_->set(loop_.now() + close_delay) : pool_.stop();
  }

  void await_signal() {
    signals_.async_wait([this](error_code error, int signal) {
      if (error) return;
      stop(signal == SIGTERM && !host_.stopping() ? grace_ : std::chrono::seconds{});
      await_signal();
    });
  }

  void serve(Socket socket) {
    error_code gone;
    const bool is_local = socket.remote_endpoint(gone).address().is_loopback();
    serve_http(std::move(socket), site_, proxies_, is_local ? nullptr : network_);
  }

  void serve_outsider(Socket socket) {
    serve_http(std::move(socket), site_,
               outside_->kind == Entrance::Kind::tunnel ? tunnel_proxy_ : no_proxies_, outside_);
  }

  Limits limits_;
  std::chrono::seconds grace_;
  Proxies proxies_;
  Proxies tunnel_proxy_ = Proxies::named(std::array{std::string("127.0.0.1")}).value();
  Proxies no_proxies_;
  std::string public_url_;
  std::string owner_key_;
  // Declared before the loops: destroying a loop destroys its connections, which release their quota.
  RateLimits rate_limits_{limits_};
  LoopPool pool_;
  AsioLoop& loop_ = pool_.front();
  Host host_;
  Site site_;
  Listener listener_{loop_, [this](Socket socket) { serve(std::move(socket)); }};
  std::shared_ptr<Entrance> network_;  ///< Null unless Invite has opened it to the network.
  tcp::endpoint closed_endpoint_;  ///< Where it listened before that.
  Listener outside_listener_{loop_, [this](Socket socket) { serve_outsider(std::move(socket)); }};
  std::shared_ptr<Entrance> outside_;
  asio::signal_set signals_{loop_.context(), SIGINT, SIGTERM};
  TimePoint answers_until_;
  std::unique_ptr<Timer> stop_ = loop_.timer([this] { stop_once_answered(); });
};

}  // namespace

Expected<void> check_host_address(const std::string& text) {
  if (const auto address = host_address(text); !address) return std::unexpected(address.error());
  return {};
}

Expected<void> check_node_address(const std::string& text) {
  if (!node_endpoint(text)) return std::unexpected(errors::bad_node_address());
  return {};
}

Expected<void> check_trusted_proxy(const std::string& text) {
  if (const auto proxies = Proxies::named({&text, 1}); !proxies) return std::unexpected(proxies.error());
  return {};
}

Expected<Stopped> run_server(const ServerSettings& settings, Store& store, const Games& games,
                             const WebClient& client,
                             const std::function<void(const ServerLinks&)>& on_ready) {
  const auto address = host_address(settings.address);
  if (!address) return std::unexpected(address.error());

  auto proxies = Proxies::named(settings.trusted_proxies);
  if (!proxies) return std::unexpected(proxies.error());

  Server server(settings, std::move(*proxies), store, games, client);
  if (auto listening = server.listen({*address, static_cast<std::uint16_t>(settings.port)}); !listening)
    return std::unexpected(listening.error());
  if (!store.is_shared()) {
    store.space().keep_reserve();
  } else if (auto joined = server.become_node(settings, store.node()); !joined) {
    return std::unexpected(joined.error());
  }
  on_ready(server.links());
  return server.run();
}

}  // namespace parlor
