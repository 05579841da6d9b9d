#pragma once

#include <atomic>
#include <thread>

#include "visitor.hpp"

namespace parlor::bench {

/// The heaviest things that two visitors can do, over and over: the largest fill in Cybrion, and the upload
/// of a large dungeon.
class Neighbours {
 public:
  Neighbours(Context& context, const RunningHost& host);

  [[nodiscard]] int fills() const { return fills_; }
  [[nodiscard]] int uploads() const { return uploads_; }

 private:
  void hear(Bytes view);
  void fill();

  std::string token_;
  Visitor builder_;
  int fills_ = 0;
  std::atomic<int> uploads_ = 0;
  std::jthread uploader_;
};

}  // namespace parlor::bench
