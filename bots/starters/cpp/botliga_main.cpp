// Reads observations, calls your function in bot.cpp, and writes actions. Leave it as it is.
#include "botliga.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>
#include <stdexcept>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace {

// The parser trusts its text, which Botliga wrote, and so takes commas and colons for spaces.
bool take(std::istream &in, char wanted) {
    while ((in >> std::ws).peek() == ',' || in.peek() == ':') in.ignore();
    if (in.peek() != wanted) return false;
    in.ignore();
    return true;
}

// Botliga writes \u only for control characters, which are one byte each.
char read_escape(std::istream &in) {
    char letter = static_cast<char>(in.get());
    if (letter == 'u') {
        std::string digits(4, '0');
        in.read(digits.data(), 4);
        return static_cast<char>(std::stoi(digits, nullptr, 16));
    }
    auto control = std::string("bfnrt").find(letter);
    return control == std::string::npos ? letter : "\b\f\n\r\t"[control];
}

std::string read_rest_of_string(std::istream &in) {
    std::string text;
    for (char letter; in.get(letter) && letter != '"';) {
        text += letter == '\\' ? read_escape(in) : letter;
    }
    return text;
}

void write_text(std::ostream &out, const std::string &text) {
    const char *hex = "0123456789abcdef";
    out << '"';
    for (unsigned char letter : text) {
        if (letter < ' ' || letter == '"' || letter == '\\') {
            out << "\\u00" << hex[letter / 16] << hex[letter % 16];
        } else {
            out << letter;
        }
    }
    out << '"';
}

// The bot may have chosen a locale with decimal commas.
std::stringstream json_stream(const std::string &text) {
    std::stringstream stream(text);
    stream.imbue(std::locale::classic());
    stream.precision(17);
    stream.exceptions(std::ios::failbit);
    return stream;
}

// Where answers go, since stdout leads to the bot's log.
std::FILE *answers = nullptr;

void write_line(const Json &message) {
    std::stringstream line = json_stream("");
    line << message << '\n';
    std::cout.flush();
    std::fflush(stdout);
    std::fputs(line.str().c_str(), answers);
    std::fflush(answers);
}

Json parse(const std::string &text) {
    std::stringstream stream = json_stream(text);
    return Json::read(stream);
}

Json read_params(const char *tuned) {
    std::string text = tuned ? tuned : "{}";
    std::ifstream file("params.json");
    if (!tuned && file) std::getline(file, text, '\0');
    if (text.find('}') == std::string::npos) throw std::runtime_error("params.json is not JSON");
    // An editor may have put a mark before the object.
    return parse(text.substr(text.find('{')));
}

}  // namespace

std::vector<Json> simulate(std::vector<Json> rollouts) {
    write_line(Json().set("simulate", Json::array(std::move(rollouts))));
    std::string line;
    std::getline(std::cin, line);
    Json reply = parse(line);
    if (reply.has("simulated") && !reply["simulated"].is_null()) return reply["simulated"].items();
    std::string why = reply.has("error") ? reply["error"].text() : "there is no engine here";
    throw std::runtime_error("cannot simulate: " + why);
}

double param(const std::string &name, double usual) {
    static const char *tuned = std::getenv("BOTLIGA_PARAMS_JSON");
    static const Json params = read_params(tuned);
    static std::set<std::string> names_asked;
    if (tuned && names_asked.insert(name).second) {
        std::stringstream line = json_stream("");
        line << "botliga-param " << name << ' ' << usual << '\n';
        std::fputs(line.str().c_str(), stderr);
    }
    return params.has(name) ? params[name].number() : usual;
}

bool Json::has(const std::string &name) const {
    for (const Json &field : children_) {
        if (field.name_ == name) return true;
    }
    return false;
}

Json Json::array(std::vector<Json> items) {
    Json array;
    array.kind_ = Kind::Array;
    array.children_ = std::move(items);
    return array;
}

Json Json::read(std::istream &in) {
    Json value;
    if (take(in, '{')) {
        while (!take(in, '}')) {
            std::string name = read(in).text();
            value.set(name, read(in));
        }
    } else if (take(in, '[')) {
        value.kind_ = Kind::Array;
        while (!take(in, ']')) value.children_.push_back(read(in));
    } else if (take(in, '"')) {
        value = read_rest_of_string(in);
    } else if (take(in, 'n')) {
        in.ignore(3);
        value.kind_ = Kind::Null;
    } else if (in.peek() == 't' || in.peek() == 'f') {
        bool flag;
        in >> std::boolalpha >> flag;
        value = flag;
    } else {
        value.kind_ = Kind::Number;
        in >> value.number_;
    }
    return value;
}

const Json &Json::expect(Kind wanted) const {
    if (kind_ != wanted) throw std::runtime_error("\"" + name_ + "\" has another type");
    return *this;
}

const Json &Json::operator[](const std::string &name) const {
    for (const Json &field : expect(Kind::Object).children_) {
        if (field.name_ == name) return field;
    }
    throw std::runtime_error("there is no field \"" + name + "\"");
}

Json &Json::set(const std::string &name, Json value) {
    expect(Kind::Object);
    value.name_ = name;
    for (Json &field : children_) {
        if (field.name_ == name) {
            field = std::move(value);
            return *this;
        }
    }
    children_.push_back(std::move(value));
    return *this;
}

std::ostream &operator<<(std::ostream &out, const Json &value) {
    using Kind = Json::Kind;
    switch (value.kind_) {
    case Kind::Null: return out << "null";
    case Kind::Flag: return out << (value.flag() ? "true" : "false");
    case Kind::Number: return std::isfinite(value.number_) ? out << value.number_ : out << "NaN";
    case Kind::Text: write_text(out, value.text_); return out;
    default: break;
    }
    bool is_object = value.kind_ == Kind::Object;
    out << (is_object ? '{' : '[');
    for (const Json &child : value.children_) {
        if (&child != &value.children_.front()) out << ',';
        if (is_object) {
            write_text(out, child.name_);
            out << ':';
        }
        out << child;
    }
    return out << (is_object ? '}' : ']');
}

#ifdef __GNUC__
// The bot's function may be called bl_act or act. The bot's own replaces one of these.
__attribute__((weak)) Json act(const Json &) {
    throw std::logic_error("the bot must define exactly: Json bl_act(const Json &seen)");
}

__attribute__((weak)) Json bl_act(const Json &seen) {
    return act(seen);
}
#endif

int main() {
    // What the bot prints goes to its log, where it cannot be taken for an action.
    answers = fdopen(dup(fileno(stdout)), "w");
    if (!answers || dup2(fileno(stderr), fileno(stdout)) < 0) {
        std::perror("cannot redirect stdout");
        return 1;
    }
    // Without this, cin reads a byte at a time.
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);) write_line(bl_act(parse(line)));
}
