#pragma once

#include <nlohmann/json.hpp>
#include <optional>

#include "common/support/errors.h"

namespace noisewire {

// JSON to and from any type that has a `visit_fields`. Slow to compile: include it from few source files.

using Json = nlohmann::ordered_json;

template <typename T>
concept JsonScalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;

class JsonWriter {
 public:
  template <typename T>
  static Json write(T& value) {
    if constexpr (JsonScalar<T>) {
      return value;
    } else if constexpr (requires { value.has_value(); }) {
      return value ? write(*value) : Json();
    } else if constexpr (requires { value.begin(); }) {
      Json items = Json::array();
      for (auto& item : value) items.push_back(write(item));
      return items;
    } else {
      JsonWriter writer;
      visit_fields(value, writer);
      return std::move(writer.object_);
    }
  }

  void always(const char* name, auto& value) { object_[name] = write(value); }
  void if_any(const char* name, auto& value) {
    if (Json json = write(value); !json.empty()) object_[name] = std::move(json);
  }

 private:
  Json object_ = Json::object();
};

/// A field that is missing keeps its default, so that files from before it was added still open.
class JsonReader {
 public:
  template <typename T>
  static void read(const Json& json, const char* name, T& value) {
    if constexpr (JsonScalar<T>) {
      constexpr bool kIsCount = std::is_integral_v<T> && !std::is_same_v<T, bool>;
      require(kIsCount                    ? json.is_number_unsigned()
              : std::is_same_v<T, double> ? json.is_number()
                                          : json.type() == Json(value).type(),
              name);
      json.get_to(value);
    } else if constexpr (requires { value.has_value(); }) {
      if (!json.is_null()) read(json, name, value.emplace());
    } else if constexpr (requires { value.begin(); }) {
      require(json.is_array(), name);
      for (const Json& item : json) read(item, name, value.emplace_back());
    } else {
      require(json.is_object(), name);
      JsonReader reader(json);
      visit_fields(value, reader);
    }
  }

  void always(const char* name, auto& value) {
    if (object_.contains(name)) read(object_[name], name, value);
  }
  void if_any(const char* name, auto& value) { always(name, value); }

 private:
  explicit JsonReader(const Json& object) : object_(object) {}

  static void require(bool holds, const char* name) {
    if (!holds) throw BadInput("\"{}\" has the wrong type", name);
  }

  const Json& object_;
};

/// Text that is not UTF-8, as a file's name may be, is replaced rather than refused.
inline std::string dump_json(const Json& json, int indent = 2) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace noisewire
