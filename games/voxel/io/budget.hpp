#pragma once

#include <algorithm>
#include <cstdint>

#include "voxel/errors.hpp"
#include "voxel/io/world_file.hpp"

namespace parlor::voxel {

/// How much work one world may cause. Going over it throws.
class Budget {
 public:
  static constexpr std::uint64_t megabyte = 1 << 20;

  /// For what a visitor sends or asks for.
  static Budget of_visitor() { return {65'536, 1024 * megabyte}; }
  /// For a .world of this size that a visitor sends. From 480 MB on, it is as much as any world needs.
  static Budget of_visitors_world(std::uint64_t file_bytes) {
    constexpr std::uint64_t expansion = 32;
    return {WorldFile::most_chunks,
            std::min(of_visitor().most_bytes_ + expansion * file_bytes, of_owner().most_bytes_)};
  }
  /// For the files of whoever runs the program.
  static Budget of_owner() { return {WorldFile::most_chunks, 16'384 * megabyte}; }

  void spend_chunks(std::uint64_t count) {
    if (count > most_chunks_ - chunks_) throw Exception(errors::over_chunk_budget(most_chunks_));
    chunks_ += count;
  }
  void spend_bytes(std::uint64_t count) {
    if (count > most_bytes_ - bytes_) throw Exception(errors::over_byte_budget(most_bytes_ / megabyte));
    bytes_ += count;
  }

 private:
  Budget(std::uint64_t most_chunks, std::uint64_t most_bytes)
      : most_chunks_(most_chunks), most_bytes_(most_bytes) {}

  std::uint64_t most_chunks_;
  std::uint64_t most_bytes_;
  std::uint64_t chunks_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace parlor::voxel
