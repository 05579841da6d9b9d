#include "core/port.hpp"

namespace parlor::port {

namespace {

const std::uint8_t* yielded = nullptr;

}  // namespace

Buffer& inbox() {
  static Buffer bytes;
  return bytes;
}

std::size_t yield(Bytes bytes) {
  yielded = bytes.data();
  return bytes.size();
}

extern "C" {

[[clang::export_name("output")]] const std::uint8_t* parlor_output() { return yielded; }

[[clang::export_name("inbox")]] std::uint8_t* parlor_inbox(std::size_t size) {
  inbox().resize(size);
  return inbox().data();
}
}

}  // namespace parlor::port
