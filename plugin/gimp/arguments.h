// The procedures' arguments and results, in terms that both GIMPs and the dialogs share.
#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

#include "plugin/common/option_table.h"

namespace quatlight {

// GIMP's number for a layer, mask or channel.
struct Drawable {
  int id = -1;
};

using Value = std::variant<bool, double, std::string, Drawable>;

struct Choice {
  const char* nick;
  const char* label;
};

struct Parameter : OptionText {
  Parameter(const OptionText& text, Value initial, std::vector<Choice> nicks = {})
      : OptionText(text), default_value(std::move(initial)), choices(std::move(nicks)) {}
  explicit Parameter(const NumberOption& option)
      : OptionText(option),
        default_value(option.default_value),
        minimum(option.minimum),
        maximum(option.maximum) {}

  Value default_value;          // it also gives the type
  std::vector<Choice> choices;  // all that a string may be, unless empty
  double minimum = 0;
  double maximum = 0;
};

class Arguments {
 public:
  Arguments() = default;
  // Each has its default.
  explicit Arguments(const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters) set(parameter, parameter.default_value);
  }

  void set(const OptionText& option, Value value) { values_[option.name] = std::move(value); }
  const Value& value(const OptionText& option) const { return values_.at(option.name); }

  bool flag(const OptionText& option) const { return std::get<bool>(value(option)); }
  double number(const OptionText& option) const { return std::get<double>(value(option)); }
  std::string text(const OptionText& option) const { return std::get<std::string>(value(option)); }
  Drawable layer(const OptionText& option) const { return std::get<Drawable>(value(option)); }

 private:
  std::map<std::string, Value> values_;
};

// For std::visit over a Value.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace quatlight
