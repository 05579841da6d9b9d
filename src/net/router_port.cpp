#include "net/router_port.hpp"

#include <fmt/format.h>
#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>
#include <miniupnpc/upnperrors.h>

#include <algorithm>
#include <array>
#include <boost/asio/ip/network_v4.hpp>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

#include "host/secrets.hpp"
#include "net/errors.hpp"

namespace parlor {

namespace {

constexpr int discovery_ms = 2000;
constexpr std::chrono::seconds retry_after_loss{15};
constexpr int ports_tried = 5;
constexpr std::string_view mapping_name = "Parlor";
/// UPnP's error codes.
constexpr int port_conflict = 718;
constexpr int only_permanent_leases = 725;

/// The router that answers on this network, and our mapping in it.
class Gateway {
 public:
  Gateway() = default;
  Gateway(const Gateway&) = delete;
  Gateway& operator=(const Gateway&) = delete;
  ~Gateway() {
    if (!port_.empty() && is_free_or_ours(port_))
      UPNP_DeletePortMapping(urls_.controlURL, service(), port_.c_str(), "TCP", nullptr);
    FreeUPNPUrls(&urls_);
  }

  /// Makes or renews the mapping, and returns the URL that it gives.
  Expected<std::string> map(const RouterPort::Request& request) {
    if (!is_found_ && !discover()) return std::unexpected(errors::no_router());
    std::array<char, 40> outside{};
    const int asked = UPNP_GetExternalIPAddress(urls_.controlURL, service(), outside.data());
    // A router that has been restarted may answer at another port.
    is_found_ = asked >= 0;
    const std::string address = outside.data();
    if (address.empty() || address == "0.0.0.0") return std::unexpected(errors::router_offline());
    if (is_private_address(address)) return std::unexpected(errors::router_private(address));

    int status = port_conflict;
    std::string port = port_.empty() ? std::to_string(request.wanted_port) : port_;
    for (int tries = 0; tries < ports_tried; ++tries, port = any_port()) {
      if (!is_free_or_ours(port)) continue;
      status = add(port, request.own_port, request.lease);
      if (status == only_permanent_leases) status = add(port, request.own_port, {});
      if (status != UPNPCOMMAND_SUCCESS) continue;
      port_ = port;
      return fmt::format("http://{}:{}/", address, port);
    }
    const char* cause = strupnperror(status);
    return std::unexpected(errors::router_refused(cause != nullptr ? cause : std::to_string(status)));
  }

 private:
  static std::string any_port() {
    constexpr std::uint64_t first = 20'000;
    return std::to_string(first + random_seed() % first);
  }

  [[nodiscard]] const char* service() const { return data_.first.servicetype; }

  bool discover() {
    constexpr unsigned char hops = 2;
    FreeUPNPUrls(&urls_);
    int error = 0;
    UPNPDev* devices = upnpDiscover(discovery_ms, nullptr, "", UPNP_LOCAL_PORT_ANY, /*ipv6=*/0, hops, &error);
    const auto size = static_cast<int>(own_address_.size());
#if MINIUPNPC_API_VERSION >= 18
    const int found = UPNP_GetValidIGD(devices, &urls_, &data_, own_address_.data(), size, nullptr, 0);
#else
    const int found = UPNP_GetValidIGD(devices, &urls_, &data_, own_address_.data(), size);
#endif
    freeUPNPDevlist(devices);
    is_found_ = found > 0 && *service() != '\0';
    return is_found_;
  }

  /// A router lets a computer overwrite its own mappings, and the owner may have made one by hand.
  bool is_free_or_ours(const std::string& port) {
    std::array<char, 80> client{};
    std::array<char, 80> name{};
    std::array<char, 16> unused{};
    const int status = UPNP_GetSpecificPortMappingEntry(urls_.controlURL, service(), port.c_str(), "TCP",
                                                        nullptr, client.data(), unused.data(), name.data(),
                                                        unused.data(), unused.data());
    return status != UPNPCOMMAND_SUCCESS ||
           (name.data() == mapping_name && std::string_view(client.data()) == own_address_.data());
  }

  int add(const std::string& port, int own_port, std::chrono::seconds lease) {
    return UPNP_AddPortMapping(urls_.controlURL, service(), port.c_str(), std::to_string(own_port).c_str(),
                               own_address_.data(), std::string(mapping_name).c_str(), "TCP", nullptr,
                               std::to_string(lease.count()).c_str());
  }

  bool is_found_ = false;
  UPNPUrls urls_{};
  IGDdatas data_{};
  std::array<char, 64> own_address_{};
  std::string port_;  ///< Empty until there is a mapping.
};

void keep_mapped(const std::stop_token& stop, Loop& loop, const RouterPort::Request& request,
                 const WayListener& listener) {
  const auto tell = [&](const auto& callback, const auto&... news) {
    loop.post([=] {
      if (!stop.stop_requested()) callback(news...);
    });
  };
  Gateway gateway;
  std::optional<std::string> told;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never_notified;
  while (!stop.stop_requested()) {
    const auto url = gateway.map(request);
    if (!url && !told) return tell(listener.on_failed, url.error());
    if (url.value_or("") != told) {
      if (told) tell(listener.on_lost);
      if (url) tell(listener.on_address, *url);
      told = url.value_or("");
    }
    never_notified.wait_for(lock, stop, url ? request.lease / 2 : retry_after_loss, [] { return false; });
  }
}

}  // namespace

bool is_private_address(const std::string& address) {
  namespace ip = boost::asio::ip;
  constexpr std::array ranges{"0.0.0.0/8",      "10.0.0.0/8",    "100.64.0.0/10", "127.0.0.0/8",
                              "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",  "192.168.0.0/16"};
  boost::system::error_code malformed;
  const ip::address_v4 parsed = ip::make_address_v4(address, malformed);
  return malformed || std::ranges::any_of(ranges, [&](const char* text) {
           const ip::network_v4 range = ip::make_network_v4(text);
           return ip::network_v4(parsed, range.prefix_length()).canonical() == range;
         });
}

void RouterPort::open(const Request& request, const WayListener& listener) {
  close();
  // The last mapping is removed before the next is asked for, since they may be for one port.
  thread_ = std::jthread(
      [&loop = loop_, request, listener, last = std::move(thread_)](const std::stop_token& stop) mutable {
        if (last.joinable()) last.join();
        keep_mapped(stop, loop, request, listener);
      });
}

}  // namespace parlor
