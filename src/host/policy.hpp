#pragma once

#include <string>

#include "host/word_list.hpp"

namespace parlor {

/// How the host treats visitors who may not know each other. docs/public.md describes it.
struct Policy {
  bool is_public = false;
  bool stranger_voice = false;
  int quick_wait_seconds = 15;
  WordList words;
};

}  // namespace parlor
