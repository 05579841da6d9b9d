#include "net/server.hpp"

#include <tuple>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include <boost/asio/ip/host_name.hpp>
#include <boost/asio/signal_set.hpp>

#include "net/asio_loop.hpp"
#include "net/lan.hpp"
#include "net/sessions.hpp"

namespace parlor {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

namespace {

constexpr std::size_t owner_key_letters = 24;
/// Long enough for the close messages to go out.
constexpr std::chrono::milliseconds farewell{200};
constexpr std::chrono::milliseconds accept_again_after{100};

std::string url_of(const asio::ip::address& address, std::uint16_t port) {
  return fmt::format(fmt::runtime(address.is_v6() ? "http://[{}]:{}/" : "http://{}:{}/"), address.to_string(),
                     port);
}

class Server final : public Reach {
 public:
  Server(const ServerSettings& settings, Store& store, const Games& games)
      : public_url_(settings.public_url.empty() || settings.public_url.ends_with('/')
                        ? settings.public_url
                        : settings.public_url + '/'),
        host_(loop_, store, games, std::string(embedded_build())),
        site_{host_, *this, OriginPolicy(asio::ip::host_name(), public_url_), hash_secret(owner_key_),
              embedded_assets()} {}

  OrProblem<void> listen(const tcp::endpoint& endpoint) {
    error_code error;
    std::ignore = acceptor_.close(error);
    try {
      acceptor_ = tcp::acceptor(loop_.context(), endpoint);
    } catch (const boost::system::system_error& failure) {
      if (failure.code() == asio::error::address_in_use) {
        return problem(fmt::format(
            "port {} is already in use, perhaps by another Parlor. Stop that, or choose another with --port.",
            endpoint.port()));
      }
      return problem(fmt::format("cannot listen on {} port {}: {}.", endpoint.address().to_string(),
                                 endpoint.port(), failure.code().message()));
    }
    endpoint_ = acceptor_.local_endpoint();
    accept();
    return {};
  }

  [[nodiscard]] ServerLinks links() const {
    const auto here =
        endpoint_.address().is_unspecified() ? asio::ip::address_v4::loopback() : endpoint_.address();
    return {fmt::format("{}#owner={}", url_of(here, endpoint_.port()), owner_key_), shared_url()};
  }

  void run() {
    signals_.async_wait([this](error_code /*error*/, int /*signal*/) {
      acceptor_.close();
      host_.close_rooms(Dismissal::stopping);
      stop_->set(loop_.now() + farewell);
    });
    loop_.context().run();
  }

  [[nodiscard]] std::optional<std::string> shared_url() const override {
    if (!public_url_.empty()) return public_url_;
    if (endpoint_.address().is_loopback()) return std::nullopt;
    if (!endpoint_.address().is_unspecified()) return url_of(endpoint_.address(), endpoint_.port());
    return lan_address().transform([this](const std::string& address) {
      return url_of(asio::ip::make_address(address), endpoint_.port());
    });
  }

  OrProblem<void> open_to_lan() override {
    if (shared_url()) return {};
    if (!lan_address()) return problem("this computer is not on a network");
    // Connections already made outlive the socket that accepted them.
    const tcp::endpoint before = endpoint_;
    auto opened = listen({before.protocol(), before.port()});
    if (!opened) {
      const auto restored = listen(before);
      return restored ? opened : restored;
    }
    spdlog::info("now open to the network at {}", shared_url().value_or(""));
    return {};
  }

 private:
  void accept() {
    acceptor_.async_accept([this](error_code error, Socket socket) {
      if (error == asio::error::operation_aborted || !acceptor_.is_open()) return;
      // Out of descriptors, most likely. Trying again at once would spin.
      if (error) return retry_->set(loop_.now() + accept_again_after);
      std::ignore = socket.set_option(tcp::no_delay(true), error);
      serve_http(std::move(socket), site_);
      accept();
    });
  }

  AsioLoop loop_;
  std::string public_url_;
  std::string owner_key_ = random_word(owner_key_letters);
  Host host_;
  Site site_;
  tcp::acceptor acceptor_{loop_.context()};
  tcp::endpoint endpoint_;
  asio::signal_set signals_{loop_.context(), SIGINT, SIGTERM};
  std::unique_ptr<Timer> retry_ = loop_.timer([this] { accept(); });
  std::unique_ptr<Timer> stop_ = loop_.timer([this] { loop_.context().stop(); });
};

}  // namespace

OrProblem<void> run_server(const ServerSettings& settings, Store& store, const Games& games,
                           const std::function<void(const ServerLinks&)>& on_ready) {
  error_code error;
  const auto address =
      asio::ip::make_address(settings.address == "localhost" ? "127.0.0.1" : settings.address, error);
  if (error)
    return problem(fmt::format("--host takes an IP address, such as 0.0.0.0 for every network, not {:?}.",
                               settings.address));

  Server server(settings, store, games);
  if (auto listening = server.listen({address, settings.port}); !listening) return listening;
  on_ready(server.links());
  server.run();
  return {};
}

}  // namespace parlor
