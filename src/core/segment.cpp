#include "core/segment.hpp"

#include "core/bit_stream.hpp"

namespace parlor {

namespace {

constexpr std::size_t alignment = 8;
constexpr std::size_t heading_bytes = 8;

constexpr std::size_t padded(std::size_t size) { return (size + alignment - 1) / alignment * alignment; }

}  // namespace

void append_record(Buffer& segment, const Record& record) {
  {
    BitWriter heading(segment);
    heading.bits(record.tick, 32);
    heading.bits(record.content.size(), 32);
  }
  segment.insert(segment.end(), record.content.begin(), record.content.end());
  segment.resize(padded(segment.size()));
}

std::optional<std::vector<Record>> split_segment(Bytes segment) {
  std::vector<Record> records;
  if (segment.empty() || segment.size() % alignment != 0) return std::nullopt;
  while (!segment.empty()) {
    BitReader heading(segment);
    int tick = 0;
    std::size_t size = 0;
    heading.bits(tick, 32);
    heading.bits(size, 32);
    segment = segment.subspan(heading_bytes);
    if (size > segment.size() || tick <= (records.empty() ? -1 : records.back().tick)) return std::nullopt;
    records.push_back({tick, segment.first(size)});
    segment = segment.subspan(padded(size));
  }
  return records;
}

}  // namespace parlor
