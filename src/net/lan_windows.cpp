#include <winsock2.h>
#include <ws2tcpip.h>

#include <iphlpapi.h>

#include <array>

#include "engine/utf8_path.hpp"
#include "net/lan.hpp"

namespace parlor {

std::vector<Attachment> attachments() {
  std::vector<IP_ADAPTER_ADDRESSES> room;
  ULONG bytes = 0;
  ULONG result = ERROR_BUFFER_OVERFLOW;
  while (result == ERROR_BUFFER_OVERFLOW) {
    room.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    result = GetAdaptersAddresses(AF_INET, GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER, nullptr,
                                  room.data(), &bytes);
  }
  if (result != NO_ERROR) return {};

  std::vector<Attachment> all;
  for (const IP_ADAPTER_ADDRESSES* adapter = room.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) continue;
    const bool is_tunnel = adapter->IfType != IF_TYPE_ETHERNET_CSMACD && adapter->IfType != IF_TYPE_IEEE80211;
    for (const auto* one = adapter->FirstUnicastAddress; one != nullptr; one = one->Next) {
      std::array<char, INET_ADDRSTRLEN> text{};
      inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(one->Address.lpSockaddr)->sin_addr,
                text.data(), text.size());
      all.push_back({text.data(), utf8_of(adapter->Description), is_tunnel});
    }
  }
  return all;
}

}  // namespace parlor
