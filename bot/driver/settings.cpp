#include "bot/driver/settings.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::string checked_value(const Setting& setting, const std::string& text) {
  switch (setting.type) {
    case Setting::Type::kInteger:
      return std::to_string(parse_integer(text, static_cast<std::int64_t>(setting.least),
                                          static_cast<std::int64_t>(setting.most), setting.name));
    case Setting::Type::kReal:
      return number_text(parse_real(text, setting.least, setting.most, setting.name));
    case Setting::Type::kFlag:
      return parse_choice(text, {"off", "on", "0", "1", "false", "true"}, setting.name) % 2 ? "on"
                                                                                            : "off";
    default:
      return setting.choices[parse_choice(text, setting.choices, setting.name)];
  }
}

}  // namespace

Setting Setting::integer(const char* name, int fallback, int least, int most, const char* help) {
  Setting setting = real(name, fallback, least, most, help);
  setting.type = Type::kInteger;
  return setting;
}

Setting Setting::real(const char* name, double fallback, double least, double most,
                      const char* help) {
  return {name, Type::kReal, number_text(fallback), least, most, {}, help};
}

Setting Setting::flag(const char* name, bool fallback, const char* help) {
  return {name, Type::kFlag, fallback ? "on" : "off", 0, 0, {"on", "off"}, help};
}

Setting Setting::choice(const char* name, const std::vector<std::string>& choices,
                        const char* help) {
  return {name, Type::kChoice, choices.front(), 0, 0, choices, help};
}

Setting Setting::list(const std::string& fallbacks) const {
  Setting setting = *this;
  setting.is_list = true;
  setting.fallback = fallbacks;
  return setting;
}

Settings::Settings(const std::vector<Setting>& declared, std::string_view text) {
  std::vector<std::string> names;
  for (const Setting& setting : declared) {
    names.push_back(setting.name);
    values_.set(setting.name, setting.fallback);
  }
  for (const std::string& pair : split(text, ',')) {
    if (trim(pair).empty()) continue;
    const std::size_t equals = pair.find('=');
    const Setting& setting = declared[parse_choice(pair.substr(0, equals), names, "setting")];
    if (equals == std::string::npos) {
      throw InputError(setting.name + " needs a value: " + setting.name + "=" + setting.fallback);
    }
    const std::string value = pair.substr(equals + 1);
    auto items = setting.is_list ? split(value, '+') : std::vector<std::string>{value};
    for (std::string& item : items) item = checked_value(setting, item);
    values_.set(setting.name, join(items, "+"));
    given_.set(setting.name, "");
  }
}

std::string Settings::text(std::string_view name) const {
  if (!declares(name)) throw std::logic_error("undeclared setting " + std::string(name));
  return values_.get(name);
}

double Settings::real(std::string_view name) const { return to_real(text(name)).value(); }

std::vector<std::string> Settings::list(std::string_view name) const {
  const std::string items = text(name);
  return items.empty() ? std::vector<std::string>{} : split(items, '+');
}

}  // namespace vmakni
