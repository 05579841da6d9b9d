// `ContentValue::kinds`: lays each kind that a file adds over its bases, and reads how kinds look.

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

#include "engine/content_reading.hpp"
#include "engine/content_schema.hpp"
#include "engine/errors.hpp"
#include "engine/names.hpp"
#include "engine/quote.hpp"

namespace parlor {

class KindReader {
 public:
  KindReader(const ContentValue& all, const KindTable& table)
      : all_(all), table_(table), reading_(*all.reading_), keys_(all.keys()) {
    for (const std::string& key : keys_) ids_.push_back(id_of(key));
    ids_.insert(ids_.end(), table.other_bases.begin(), table.other_bases.end());
  }

  std::vector<ContentValue> read() {
    std::vector<ContentValue> kinds;
    std::size_t added = 0;
    for (const std::string& key : keys_) {
      ContentValue kind = all_.entry(key);
      kind.name_ = id_of(key);
      const bool is_new = !kind.is_in_defaults();
      if (is_new && ++added > table_.max_added) kind.refuse(errors::too_many_kinds(table_.max_added));
      const bool replaces = !is_new && kind["based_on"].exists();
      if (replaces && !table_.replaceable) kind["based_on"].refuse(errors::built_in_has_no_base());
      if (is_new ? added > table_.max_added || !inherit(kind)
                 : replaces && table_.replaceable && !inherit(kind)) {
        kind.ignore_other_keys();
        continue;
      }
      read_look(kind, key, is_new || replaces);
      kinds.push_back(std::move(kind));
    }
    if (all_.schema_ != nullptr) describe();
    return kinds;
  }

 private:
  static constexpr std::size_t max_bases = 8;
  static constexpr std::size_t max_id_length = 24;

  [[nodiscard]] bool has_ids() const { return reading_.keys == ContentKeys::ids; }
  [[nodiscard]] std::string id_of(const std::string& key) const {
    return has_ids() ? normalize_name(key) : key;
  }

  /// For the schema: a kind that has none of these keys is asked for each of them.
  void describe() const {
    ContentValue kind = all_.any_kind();
    kind.schema_->property("based_on").allow_words(ids_, SchemaNode::Others::allowed);
    read_look(kind, {}, /*is_new=*/false);
  }

  /// False if it has no base that can be used.
  bool inherit(ContentValue& kind) const {
    const ContentValue based_on = kind["based_on"];
    if (!kind.is_table()) return false;
    if (!based_on.exists()) {
      if (has_ids()) kind.refuse(errors::kind_needs_base(in_quotes(nearest_built_in(kind.name()))));
      return !has_ids();
    }
    if (has_ids() &&
        (kind.name().empty() || kind.name().size() > max_id_length ||
         kind.name().find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos)) {
      kind.refuse(errors::bad_kind_id(max_id_length));
      return false;
    }
    for (ContentValue link = based_on; link.exists();) {
      const std::size_t place = base_named_by(link, kind);
      if (place == ids_.size()) return false;
      if (kind.bases_.size() == max_bases) {
        based_on.refuse(errors::bases_go_round(max_bases));
        return false;
      }
      kind.bases_.push_back(ids_[place]);
      if (place >= keys_.size()) break;
      const ContentValue base = all_.child(keys_[place]);
      if (base.given_ != nullptr) kind.inherited_.push_back(base.given_);
      kind.default_ = base.default_;
      link = base.child("based_on");
      if (base.is_in_defaults() && !link.exists()) break;
      // The base has an error of its own.
      if (!link.exists() && has_ids()) return false;
    }
    reading_.bases[{std::string(table_.group), kind.name()}] = kind.bases_;
    return true;
  }

  /// Its index in `ids_`, or their size. The last match counts, so a new kind can have a built-in block's
  /// name.
  [[nodiscard]] std::size_t base_named_by(const ContentValue& link, const ContentValue& kind) const {
    const std::string written = link.text();
    for (std::size_t place = ids_.size(); place-- > 0;) {
      if (same_name(ids_[place], written)) return place;
    }
    std::vector<std::string> others = ids_;
    std::erase(others, kind.name());
    std::ignore = link.one_of(others);
    return ids_.size();
  }

  [[nodiscard]] std::string nearest_built_in(const std::string& id) const {
    return nearest_name(id, all_.is_in_defaults() ? keys_in_text_order(all_.default_) : table_.other_bases);
  }

  static void read_line(const ContentValue& value, const char* language, std::size_t most, Words& words) {
    std::string line = boost::trim_copy(value.text());
    if (!value.exists()) return;
    if (!is_short_line(line, most)) value.refuse(errors::bad_words_length(most));
    words[language] = std::move(line);
  }

  /// Text for every language, or a table of texts by language.
  static Words read_words(const ContentValue& value, std::size_t most) {
    Words words;
    if (!value.is_table()) read_line(value, language_codes[0], most, words);
    if (value.exists() && !value.is_table()) return words;
    for (const char* language : language_codes) read_line(value[language], language, most, words);
    return words;
  }

  static void read_art(const ContentValue& kind, Look& look) {
    const ContentValue image = kind["image"];
    const ContentValue tint = kind["tint"];
    look.image = boost::trim_copy(image.text());
    if (image.exists() && look.image.empty()) image.refuse(errors::not_a_word());
    look.tint = boost::trim_copy(tint.text());
    if (tint.exists() && !is_colour(look.tint)) tint.refuse(errors::bad_colour());
    // A base's tint was chosen for the base's art.
    if (image.given_ != nullptr && tint.given_ == nullptr) look.tint.clear();
    look.tints_image = image.given_ == nullptr && tint.given_ != nullptr;
  }

  void read_look(ContentValue& kind, const std::string& key, bool is_new) const {
    Look look{.group = std::string(table_.group), .id = kind.name()};
    look.base = kind.bases().empty() ? kind.name() : kind.bases().back();
    ContentValue name = kind["name"];
    name.inherited_.clear();
    look.name = read_words(name, Look::max_name_characters);
    if (table_.has_about) look.about = read_words(kind["about"], Look::max_about_characters);
    if (table_.has_art) read_art(kind, look);
    for (const auto& [setting, min, max] : tone_settings) {
      if (const auto value = table_.has_tone ? kind["tone"][setting].real_if_any(min, max) : std::nullopt)
        look.tone[setting] = *value;
    }
    const bool is_plain = look.name.empty() && look.about.empty() && look.tint.empty() &&
                          look.image.empty() && look.tone.empty();
    if (is_plain && kind.bases().empty()) return;
    if (is_new) kind.title_ = look.name.try_emplace(language_codes[0], name_from(key)).first->second;
    note(std::move(look), kind, is_plain);
  }

  /// "Fire imp" for "fire_imp".
  static std::string name_from(std::string key) {
    std::ranges::replace(key, '_', ' ');
    if (key[0] >= 'a' && key[0] <= 'z') key[0] = static_cast<char>(key[0] - 'a' + 'A');
    return is_short_line(key, Look::max_name_characters) ? key : "?";
  }

  /// A game may read a table twice, and may have one kind in two tables. A look that says anything wins.
  void note(Look look, const ContentValue& kind, bool is_plain) const {
    RulesNotes& notes = reading_.notes;
    const auto is_same = [&](const Look& other) { return other.group == look.group && other.id == look.id; };
    const auto place =
        static_cast<std::size_t>(std::ranges::find_if(notes.looks, is_same) - notes.looks.begin());
    if (place < notes.looks.size() && is_plain) return;
    if (place == Looks::max_kinds) return kind.refuse(errors::too_many_kinds(Looks::max_kinds));
    notes.looks.resize(std::max(notes.looks.size(), place + 1));
    notes.image_places.resize(notes.looks.size());
    notes.looks[place] = std::move(look);
    notes.image_places[place] = kind.child("image").place();
  }

  const ContentValue& all_;
  const KindTable& table_;
  ContentReading& reading_;
  std::vector<std::string> keys_;  ///< As they are written.
  std::vector<std::string> ids_;  ///< Of those keys, and then of the other bases.
};

std::vector<ContentValue> ContentValue::kinds(const KindTable& table) const {
  return KindReader(*this, table).read();
}

ContentValue ContentValue::any_kind() const {
  ContentValue kind(*reading_, nullptr, nullptr);
  kind.schema_ = schema_ != nullptr ? &schema_->any_property() : nullptr;
  return kind;
}

}  // namespace parlor
