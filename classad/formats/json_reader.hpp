#pragma once

#include <memory>
#include <string_view>

#include "classad/formats/document.hpp"

namespace parley::classad {

/// Reads a document's JSON objects, one at a time.
class JsonReader {
 public:
  explicit JsonReader(Document& document);
  ~JsonReader();
  JsonReader(const JsonReader&) = delete;
  JsonReader& operator=(const JsonReader&) = delete;

  /// Reads the object that `rest`, the tail of the document, starts with, and removes it.
  [[nodiscard]] const Record& take_ad(std::string_view& rest);

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace parley::classad
