// The export table that every game's WebAssembly module has. web/engine/wasm-bridge.ts calls it.

#include "client/exports.hpp"

namespace parlor::wasm {

namespace {

Buffer input_bytes;
Buffer outgoing_message;
const std::uint8_t* output_start = nullptr;

}  // namespace

Bytes input() { return input_bytes; }

std::size_t output(Bytes bytes) {
  output_start = bytes.data();
  return bytes.size();
}

[[clang::export_name("resizeInput")]] std::uint8_t* resize_input(std::size_t size) {
  input_bytes.resize(size);
  return input_bytes.data();
}

[[clang::export_name("outputAddress")]] const std::uint8_t* output_address() { return output_start; }

[[clang::export_name("matchInfo")]] std::size_t match_info() { return output(client().match_info()); }

[[clang::export_name("receive")]] Client::Received receive(double now) {
  return client().receive(input(), Millis(now));
}

[[clang::export_name("frame")]] std::size_t frame(double now) { return output(client().frame(Millis(now))); }

[[clang::export_name("nextMessage")]] std::size_t next_message() {
  outgoing_message.clear();
  return client().write_message(outgoing_message) ? output(outgoing_message) : 0;
}

[[clang::export_name("errorCount")]] int error_count() { return client().prediction_errors().count; }

[[clang::export_name("errorDistance")]] float error_distance() {
  return client().prediction_errors().distance;
}

[[clang::export_name("openSegment")]] bool open_segment(int codec) {
  return client().open_segment(input(), codec);
}

[[clang::export_name("replayFrame")]] std::size_t replay_frame(double tick, bool jumped) {
  return output(client().replay_frame(tick, jumped));
}

}  // namespace parlor::wasm
