#include "net/websocket_frames.hpp"

#include <gmock/gmock.h>

#include <fmt/format.h>

#include "core/random.hpp"

namespace parlor {
namespace {

using testing::ElementsAre;

/// What a reader with a limit of 300 bytes makes of some bytes.
struct FrameLog final : FrameReader::Listener {
  void on_frame(Opcode opcode, Bytes payload) override {
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(payload.data()) % 8, 0U);
    lines.push_back(
        fmt::format("{} {}", std::to_underlying(opcode), std::string(payload.begin(), payload.end())));
  }
  void on_oversized() override { lines.emplace_back("oversized"); }
  void on_protocol_error() override { lines.emplace_back("error"); }

  const std::vector<std::string>& after(Bytes bytes) {
    reader.feed(bytes, *this);
    return lines;
  }

  FrameReader reader{300};
  std::vector<std::string> lines;
};

void add_client_frame(Buffer& out, unsigned first_byte, std::string_view payload) {
  std::array<std::uint8_t, max_frame_header_bytes> header{};
  const std::size_t size = write_frame_header({}, payload.size(), header);
  header[0] = static_cast<std::uint8_t>(first_byte);
  header[1] |= 0x80U;
  const std::array<std::uint8_t, 4> mask{9, 200, 0, static_cast<std::uint8_t>(out.size())};
  out.insert(out.end(), header.data(), header.data() + size);
  out.insert(out.end(), mask.begin(), mask.end());
  for (std::size_t i = 0; i < payload.size(); ++i)
    out.push_back(static_cast<std::uint8_t>(payload[i] ^ mask[i % 4]));
}

// The examples of RFC 6455, section 5.7.
TEST(WebSocketFrames, AgreeWithTheStandardsExamples) {
  EXPECT_THAT(FrameLog().after(Buffer{0x81, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58}),
              ElementsAre("1 Hello"));
  const auto header_for = [](Opcode opcode, std::size_t size) {
    std::array<std::uint8_t, max_frame_header_bytes> header{};
    return Buffer(header.data(), header.data() + write_frame_header(opcode, size, header));
  };
  EXPECT_THAT(header_for(Opcode::ping, 5), ElementsAre(0x89, 0x05));
  EXPECT_THAT(header_for(Opcode::binary, 256), ElementsAre(0x82, 0x7E, 0x01, 0x00));
  EXPECT_THAT(header_for(Opcode::binary, 65536), ElementsAre(0x82, 0x7F, 0, 0, 0, 0, 0, 1, 0, 0));
}

void add_fragmented_message(Buffer& stream, std::vector<std::string>& expected, Random& random) {
  std::string text(std::array{0, 1, 125, 126, 300, 301, 900}[random.below(7)], ' ');
  for (char& letter : text) letter = static_cast<char>('a' + random.below(26));
  std::size_t done = 0;
  for (unsigned opcode = 2, is_final = 0; is_final == 0; opcode = 0) {
    const std::size_t size = random.chance(0.5F) ? text.size() - done : random.below(text.size() - done + 1);
    is_final = done + size == text.size() && random.chance(0.8F) ? 0x80 : 0;
    add_client_frame(stream, is_final | opcode, std::string_view(text).substr(done, size));
    if (done <= 300 && done + size > 300) expected.emplace_back("oversized");
    done += size;
    if (is_final != 0 && done <= 300) expected.push_back("2 " + text);
    if (random.chance(0.7F)) continue;
    add_client_frame(stream, 0x89, "ping");
    expected.emplace_back("9 ping");
  }
}

TEST(WebSocketFrames, MessagesComeOutWholeHoweverTheyAreFragmentedAndCut) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    Buffer stream;
    std::vector<std::string> expected;
    for (int message = 0; message < 8; ++message) add_fragmented_message(stream, expected, random);
    FrameLog log;
    for (Bytes rest = stream; !rest.empty();) {
      const std::size_t size = std::min<std::size_t>(rest.size(), 1 + random.below(seed % 2 == 0 ? 5 : 700));
      log.after(rest.first(size));
      rest = rest.subspan(size);
    }
    ASSERT_EQ(log.lines, expected) << "seed " << seed;
  }
}

TEST(WebSocketFrames, AHugeLengthIsRefusedFromItsHeader) {
  EXPECT_THAT(FrameLog().after(Buffer{0x82, 0xFF, 255, 255, 255, 255, 255, 255, 255, 255, 1, 2, 3, 4, 5}),
              ElementsAre("oversized"));
}

TEST(WebSocketFrames, NothingIsReadAfterAFrameThatTheStandardForbids) {
  const std::string long_text(126, 'x');
  const std::vector<std::vector<std::pair<unsigned, std::string>>> faults{
      {{0xC2, "a reserved bit"}},    {{0x83, "a reserved opcode"}},
      {{0x80, "continues nothing"}}, {{0x09, "a ping in fragments"}},
      {{0x89, long_text}},           {{0x02, "a start"}, {0x82, "another start"}}};
  for (const auto& frames : faults) {
    Buffer stream;
    for (const auto& [first_byte, payload] : frames) add_client_frame(stream, first_byte, payload);
    FrameLog log;
    log.after(stream);
    stream.clear();
    add_client_frame(stream, 0x82, "fine");
    EXPECT_THAT(log.after(stream), ElementsAre("error")) << frames[0].second;
  }
  EXPECT_THAT(FrameLog().after(Buffer{0x82, 0x01, 'x'}), ElementsAre("error")) << "not masked";
}

}  // namespace
}  // namespace parlor
