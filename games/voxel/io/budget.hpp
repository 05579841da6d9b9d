#pragma once

#include <algorithm>
#include <cstdint>

#include "voxel/errors.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

/// Limits the work that one world may cause. Exceeding it throws.
class Budget {
 public:
  static constexpr std::uint64_t megabyte = 1 << 20;

  /// For what a visitor sends or asks for.
  static Budget of_visitor() { return {65'536, 1024 * megabyte}; }
  /// For a visitor's .world of this size. From 480 MB on, it equals the owner's budget.
  static Budget of_visitors_world(std::uint64_t file_bytes) {
    constexpr std::uint64_t expansion = 32;
    return {WorldFile::max_chunks,
            std::min(of_visitor().max_bytes_ + expansion * file_bytes, of_owner().max_bytes_)};
  }
  /// For the files of whoever runs the program.
  static Budget of_owner() { return {WorldFile::max_chunks, 16'384 * megabyte}; }

  void spend_chunks(std::uint64_t count) {
    if (count > max_chunks_ - chunks_) throw Exception(errors::over_chunk_budget(max_chunks_));
    chunks_ += count;
  }
  void spend_bytes(std::uint64_t count) {
    if (count > max_bytes_ - bytes_) throw Exception(errors::over_byte_budget(max_bytes_ / megabyte));
    bytes_ += count;
  }

 private:
  Budget(std::uint64_t max_chunks, std::uint64_t max_bytes)
      : max_chunks_(max_chunks), max_bytes_(max_bytes) {}

  std::uint64_t max_chunks_;
  std::uint64_t max_bytes_;
  std::uint64_t chunks_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace parlor::voxel
