// What your bot can call.
#pragma once

#include <iosfwd>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// A JSON value. Reading a field that is absent or of another type throws, with a message.
class Json {
public:
    // An empty object.
    Json() = default;
    Json(bool flag) : kind_(Kind::Flag), number_(flag) {}
    template <typename Number, typename = std::enable_if_t<std::is_arithmetic_v<Number>>>
    Json(Number number) : kind_(Kind::Number), number_(static_cast<double>(number)) {}
    Json(std::string text) : kind_(Kind::Text), text_(std::move(text)) {}
    Json(const char *text) : Json(std::string(text)) {}
    static Json array(std::vector<Json> items);
    static Json read(std::istream &in);

    const Json &operator[](const std::string &name) const;
    const Json &operator[](int index) const { return items().at(index); }
    const std::vector<Json> &items() const { return expect(Kind::Array).children_; }
    double number() const { return expect(Kind::Number).number_; }
    int whole() const { return static_cast<int>(number()); }
    bool flag() const { return expect(Kind::Flag).number_ != 0; }
    const std::string &text() const { return expect(Kind::Text).text_; }
    bool has(const std::string &name) const;
    bool is_null() const { return kind_ == Kind::Null; }

    // Sets a field, and returns this object.
    Json &set(const std::string &name, Json value);

    friend std::ostream &operator<<(std::ostream &out, const Json &value);

private:
    enum class Kind { Null, Flag, Number, Text, Array, Object };

    const Json &expect(Kind wanted) const;

    Kind kind_ = Kind::Object;
    double number_ = 0;
    std::string text_;
    // This value's name in the object that holds it.
    std::string name_;
    std::vector<Json> children_;
};

// Asks Botliga what would happen. Each rollout is like {"turns": 20, "plans": {"0": [action]}}.
// It returns an "obs" and "events" for each. Call it only inside bl_act.
std::vector<Json> simulate(std::vector<Json> rollouts);

// The number that params.json has for this name, or else `usual`. `botliga tune` varies it.
double param(const std::string &name, double usual);

// Yours, in bot.cpp. It may also be called act.
Json bl_act(const Json &seen);
