#include "core/bit_stream.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace parlor {
namespace {

struct Record {
  std::uint32_t word = 0;
  int count = 0;
  int offset = 0;
  Angle angle;
  float real = 0;
  std::string text;
  std::vector<int> digits;

  friend bool operator==(const Record&, const Record&) = default;
};

void code(auto& stream, auto& record) {
  stream.list(record.digits, [&](auto& digit) { stream.below(digit, 10); });
  stream.bits(record.word, 32);
  stream.number(record.count);
  stream.near(record.offset, 1000, 3);
  stream.angle(record.angle, 9);
  stream.real(record.real);
  stream.text(record.text);
}

Buffer written(const Record& record) {
  Buffer bytes;
  {
    BitWriter writer(bytes);
    code(writer, record);
  }
  return bytes;
}

TEST(BitStream, ReadsBackWhatWasWrittenAndRefusesItCutShortOrPadded) {
  Random random(1);
  for (int trial = 0; trial < 500; ++trial) {
    const int scale = 1 << random.between(0, 28);
    const Record sent{static_cast<std::uint32_t>(random.next()),
                      random.between(0, scale),
                      random.between(-scale, scale),
                      random.angle().rounded_to(9),
                      random.fraction(),
                      std::string(random.below(5), '\xE9'),
                      std::vector(random.below(7), random.between(0, 9))};
    Buffer bytes = written(sent);
    Record received;
    const auto reads = [&](Bytes input) {
      BitReader reader(input);
      code(reader, received);
      return reader.finished();
    };
    ASSERT_TRUE(reads(bytes));
    ASSERT_EQ(received, sent);
    ASSERT_FALSE(reads(Bytes(bytes).first(random.below(bytes.size()))));
    bytes.push_back(0);
    ASSERT_FALSE(reads(bytes));
  }
}

TEST(BitStream, RefusesAValueOverItsLimitAndAListLongerThanItsMessage) {
  const Buffer fifteen{0x0F};
  BitReader over(fifteen);
  int digit = 0;
  over.below(digit, 10);
  EXPECT_FALSE(over.finished());

  const Buffer zeros(16, 0);
  BitReader of_nothing(zeros);
  of_nothing.below(digit, 0);
  EXPECT_TRUE(of_nothing.failed());

  Buffer boast;
  BitWriter(boast).number(1 << 29);
  BitReader reader(boast);
  std::vector<int> digits;
  reader.list(digits, [&](int& one) { reader.below(one, 10); });
  EXPECT_TRUE(digits.empty());
  EXPECT_FALSE(reader.finished());
}

}  // namespace
}  // namespace parlor
