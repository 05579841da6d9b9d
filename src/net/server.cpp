#include "net/server.hpp"

#include <thread>
#include <tuple>

#include <fmt/format.h>

#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>

#include "engine/quote.hpp"
#include "host/log.hpp"
#include "net/errors.hpp"
#include "net/lan.hpp"
#include "net/loop_pool.hpp"
#include "net/process.hpp"
#include "net/sessions.hpp"

namespace parlor {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

namespace {

constexpr std::size_t owner_key_letters = 24;
/// Long enough for the close messages to go out.
constexpr std::chrono::milliseconds close_delay{200};
/// Descriptors that connections must leave for the data folder and the loops.
constexpr int files_kept_free = 300;
constexpr std::chrono::milliseconds accept_again_after{100};

std::string url_of(const asio::ip::address& address, std::uint16_t port) {
  return fmt::format(fmt::runtime(address.is_v6() ? "http://[{}]:{}/" : "http://{}:{}/"), address.to_string(),
                     port);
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

Error listen_error(const tcp::endpoint& endpoint, error_code why) {
  const std::string address = endpoint.address().to_string();
  if (why == asio::error::address_in_use) return errors::port_in_use(endpoint.port());
  if (why == asio::error::access_denied) return errors::port_forbidden(endpoint.port());
  if (why == boost::system::errc::address_not_available) return errors::address_not_here(address);
  return errors::cannot_listen({.address = address, .port = endpoint.port(), .cause = why.message()});
}

/// Each room has a descriptor of its own, for its `SocketGroup`.
Limits within(Limits wanted, std::int64_t open_files) {
  const std::int64_t spare = open_files - files_kept_free - limits::overflow_connections;
  const std::int64_t possible = std::max<std::int64_t>({1, spare - wanted.rooms, spare / 2});
  wanted.connections = static_cast<int>(std::min<std::int64_t>(wanted.connections, possible));
  return wanted;
}

class Server final : public ServerControl {
 public:
  Server(const ServerSettings& settings, Proxies proxies, Store& store, const Games& games,
         const WebClient& client)
      : limits_(within(settings.limits, prepare_to_serve())),
        grace_(settings.grace_seconds),
        proxies_(std::move(proxies)),
        public_url_(settings.public_url.empty() || settings.public_url.ends_with('/')
                        ? settings.public_url
                        : settings.public_url + '/'),
        owner_key_(settings.owner_key.empty() ? random_word(owner_key_letters) : settings.owner_key),
        pool_(cores_for(settings)),
        host_(pool_.loops(), store, games, limits_, std::string(client.build), settings.ice_servers),
        site_{.host = host_,
              .server = *this,
              .rate_limits = rate_limits_,
              .origins = OriginPolicy(asio::ip::host_name(), public_url_),
              .owner_key = hash_secret(owner_key_),
              .assets = client.assets} {
    if (!settings.metrics_token.empty()) site_.metrics_token = hash_secret(settings.metrics_token);
  }

  Expected<void> listen(const tcp::endpoint& endpoint) {
    error_code error;
    std::ignore = acceptor_.close(error);
    try {
      // To reuse an address on Windows is to share it with whoever is listening there.
      acceptor_ = Acceptor(loop_.context(), endpoint, /*reuse_addr=*/!on_windows);
    } catch (const boost::system::system_error& failure) {
      return std::unexpected(listen_error(endpoint, failure.code()));
    }
    endpoint_ = acceptor_.local_endpoint();
    accept();
    return {};
  }

  [[nodiscard]] ServerLinks links() const {
    const auto here =
        endpoint_.address().is_unspecified() ? asio::ip::address_v4::loopback() : endpoint_.address();
    const std::string home = url_of(here, endpoint_.port());
    return {home, fmt::format("{}#owner={}", home, owner_key_), shared_url()};
  }

  Stopped run() {
    log_event(Severity::info, "started",
              {{"address", endpoint_.address().to_string()},
               {"port", endpoint_.port()},
               {"max_connections", limits_.connections}});
    await_signal();
    pool_.run();
    log_event(Severity::info, "stopped");
    return {host_.rooms_unsaved()};
  }

  [[nodiscard]] std::optional<std::string> shared_url() const override {
    if (!public_url_.empty()) return public_url_;
    if (endpoint_.address().is_loopback()) return std::nullopt;
    if (!endpoint_.address().is_unspecified()) return url_of(endpoint_.address(), endpoint_.port());
    return lan_address().transform([this](const std::string& address) {
      return url_of(asio::ip::make_address(address), endpoint_.port());
    });
  }

  Expected<void> open_to_lan() override {
    if (shared_url()) return {};
    if (!lan_address()) return std::unexpected(errors::offline());
    // Connections already made outlive the socket that accepted them.
    const tcp::endpoint before = endpoint_;
    auto opened = listen({before.protocol(), before.port()});
    if (!opened) {
      const auto restored = listen(before);
      return restored ? opened : restored;
    }
    log_event(Severity::info, "opened_to_network", {{"url", shared_url().value_or("")}});
    return {};
  }

  void quit() override { stop({}); }

 private:
  using Acceptor = asio::basic_socket_acceptor<tcp, Executor>;

  /// Keeps listening during the grace period, so that a disconnected player can reconnect and finish.
  void stop(std::chrono::seconds grace) {
    log_event(Severity::info, "stopping", {{"grace_seconds", grace.count()}});
    host_.stop(grace, [this] { stop_->set(loop_.now() + close_delay); });
  }

  void await_signal() {
    signals_.async_wait([this](error_code error, int signal) {
      if (error) return;
      stop(signal == SIGTERM && !host_.stopping() ? grace_ : std::chrono::seconds{});
      await_signal();
    });
  }

  void accept() {
    acceptor_.async_accept([this](error_code error, Socket socket) {
      if (error == asio::error::operation_aborted || !acceptor_.is_open()) return;
      // Out of descriptors, most likely. Trying again at once would spin.
      if (error) return retry_->set(loop_.now() + accept_again_after);
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      accept();
      serve_http(std::move(socket), site_, proxies_);
    });
  }

  Limits limits_;
  std::chrono::seconds grace_;
  Proxies proxies_;
  std::string public_url_;
  std::string owner_key_;
  // Declared before the loops: destroying a loop destroys its connections, which release their quota.
  RateLimits rate_limits_{limits_};
  LoopPool pool_;
  AsioLoop& loop_ = pool_.front();
  Host host_;
  Site site_;
  Acceptor acceptor_{loop_.context()};
  tcp::endpoint endpoint_;
  asio::signal_set signals_{loop_.context(), SIGINT, SIGTERM};
  std::unique_ptr<Timer> retry_ = loop_.timer([this] { accept(); });
  std::unique_ptr<Timer> stop_ = loop_.timer([this] { pool_.stop(); });
};

}  // namespace

Expected<void> check_host_address(const std::string& text) {
  if (const auto address = host_address(text); !address) return std::unexpected(address.error());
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
  store.space().keep_reserve();
  on_ready(server.links());
  return server.run();
}

}  // namespace parlor
