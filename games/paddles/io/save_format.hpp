#pragma once

#include <fmt/format.h>

#include "engine/saves.hpp"
#include "paddles_generated.h"

namespace parlor::paddles {

/// A save is a view from between two points, of which only the score is used. Null if it is damaged.
inline const fb::View* read_save(Bytes content) {
  flatbuffers::Verifier verifier(content.data(), content.size());
  const fb::View* view = fb::VerifyViewBuffer(verifier) ? fb::GetView(content.data()) : nullptr;
  return view != nullptr && view->scores()->size() == 2 ? view : nullptr;
}

/// A profile has one unfinished match.
class PaddlesSaveFormat final : public SaveFormat {
 public:
  [[nodiscard]] std::string_view save_kind() const override { return "paddles-match"; }
  [[nodiscard]] Expected<SaveSlot> slot_for(const Options& /*options*/,
                                            const Buffer* /*document*/) const override {
    return SaveSlot{"match"};
  }
  [[nodiscard]] std::optional<SaveSummary> summarize(Bytes content) const override {
    const fb::View* save = read_save(content);
    if (save == nullptr) return std::nullopt;
    const auto& scores = *save->scores();
    return SaveSummary{{"match"},
                       fmt::format(R"({{"mode":"match","score":"{} : {}"}})", scores[0], scores[1])};
  }
};

}  // namespace parlor::paddles
