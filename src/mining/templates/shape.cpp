#include "mining/templates/shape.hpp"

#include <algorithm>
#include <array>

#include "mining/characters.hpp"
#include "mining/templates/words.hpp"

namespace jackdaw::mining {
namespace {

enum class ByteRole : std::uint8_t { Other, Digit, Separator };

constexpr std::array<ByteRole, 256> byteRoles = [] {
    std::array<ByteRole, 256> roles{};
    for (const char c : std::string_view(" \t\r\n=,;:()[]{}<>\"'`|#*!?&")) {
        roles[c] = ByteRole::Separator;
    }
    for (const char c : std::string_view("0123456789")) {
        roles[c] = ByteRole::Digit;
    }
    roles[numberMark] = ByteRole::Digit;
    return roles;
}();

ByteRole roleOf(char c) {
    return byteRoles[static_cast<unsigned char>(c)];
}

bool separates(char c) {
    return roleOf(c) == ByteRole::Separator;
}

/// "i2c_read" and "utf8Decode" are words, where "eth0" and "a3f9" are numbers.
bool isWordWithDigit(const char* begin, const char* digit, const char* end) {
    const auto spells = [](char c) { return isLetter(c) || c == '_'; };
    return end - begin >= 6 && begin < digit && digit + 1 < end && *digit != numberMark &&
           std::all_of(digit + 1, end, spells) && std::all_of(begin, digit, spells);
}

/// The word that starts at `at`, if any, and where the next one may start.
std::pair<std::string_view, std::size_t> wordAt(std::string_view shape, std::size_t at) {
    std::size_t end = at;
    while (end < shape.size() && !separates(shape[end]) && shape[end] != numberMark) {
        ++end;
    }
    std::string_view word = shape.substr(at, end - at);
    word = word.substr(0, word.find_last_not_of('.') + 1);
    const bool hasLetter = std::ranges::any_of(word, [](char c) { return isLetter(c); });
    return {hasLetter ? word : std::string_view(), std::max(end, at + 1)};
}

bool isValueBeside(const Token& token, const Token& other, std::string_view between) {
    if (other.role != Token::Role::Value || other.text.empty()) {
        return false;
    }
    const bool follows = other.text.data() < token.text.data();
    return isDateWord(token.text) || (follows && between == " " && isUnit(token.text)) ||
           (between == ":" && token.text.size() % 2 == 0 && isHexadecimal(token.text)) ||
           (between == ":" && !follows && std::ranges::count(token.text, '.') >= 2 &&
            std::ranges::none_of(token.text, isUpper));
}

/// Units, the names in a date and the letters of a MAC address belong to the numbers beside them.
void spreadValues(std::vector<Token>& tokens) {
    const auto spread = [&](std::size_t to, std::size_t from) {
        const std::string_view left = tokens[std::min(to, from)].text;
        const std::string_view between(left.end(), tokens[std::max(to, from)].text.begin());
        if (tokens[to].role != Token::Role::Key &&
            isValueBeside(tokens[to], tokens[from], between)) {
            tokens[to].role = Token::Role::Value;
        }
    };
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        spread(i, i - 1);
    }
    for (std::size_t i = tokens.size(); i > 1; --i) {
        spread(i - 2, i - 1);
    }
}

Token::Role roleOfWord(std::string_view before, std::string_view after, const Token* previous) {
    if (after.starts_with('=') || after.starts_with(" = ")) {
        return Token::Role::Key;
    }
    const bool quoted = (before.ends_with('"') && after.starts_with('"')) ||
                        (before.ends_with('\'') && after.starts_with('\''));
    const bool introduced = quoted || before.ends_with('=') || before.ends_with(" = ") ||
                            (previous != nullptr && introducesName(previous->text));
    return introduced ? Token::Role::Introduced : Token::Role::Word;
}

} // namespace

std::string_view LineScanner::scan(std::string_view line) {
    // A name this long is no id, so the digits that are glued to it are a number of their own.
    constexpr std::ptrdiff_t longName = 14;
    if (buffer_.size() < line.size()) {
        buffer_.resize(line.size());
    }
    numbers_.clear();
    char* out = buffer_.data();
    const char* const end = line.data() + line.size();
    const char* copied = line.data();
    for (const char* at = copied;;) {
        const char* const digit =
            std::find_if(at, end, [](char c) { return roleOf(c) == ByteRole::Digit; });
        if (digit == end) {
            break;
        }
        const char* begin = digit;
        while (begin > at && !separates(begin[-1])) {
            --begin;
        }
        at = std::find_if(digit, end, [](char c) { return separates(c); });
        if (isWordWithDigit(begin, digit, at)) {
            continue;
        }
        if (digit - begin >= longName && std::all_of(begin, digit, isLetter)) {
            begin = digit;
        }
        out = std::copy(copied, begin, out);
        *out++ = numberMark;
        for (copied = at; copied[-1] == '.'; --copied) {
        }
        numbers_.emplace_back(begin, copied);
    }
    return shape_ = {buffer_.data(), std::copy(copied, end, out)};
}

std::string_view LineScanner::widen(const Names& constants) {
    numbers_.swap(spareNumbers_);
    numbers_.clear();
    widened_.clear();
    auto number = spareNumbers_.begin();
    std::size_t copied = 0;
    for (std::size_t at = 0; at < shape_.size();) {
        const auto [word, end] = wordAt(shape_, at);
        if (shape_[at] == numberMark) {
            numbers_.push_back(*number++);
        } else if (!word.empty() && !constants.find(word)) {
            widened_.append(shape_.substr(copied, at - copied)) += numberMark;
            copied = at + word.size();
            numbers_.push_back(word);
        }
        at = end;
    }
    return widened_.append(shape_.substr(copied));
}

std::vector<Token> tokensOf(std::string_view shape) {
    std::vector<Token> tokens;
    int numbers = 0;
    for (std::size_t at = 0; at < shape.size();) {
        if (shape[at] == numberMark) {
            tokens.push_back({shape.substr(at++, 1), Token::Role::Value, numbers++});
            continue;
        }
        const auto [word, end] = wordAt(shape, at);
        if (!word.empty()) {
            tokens.push_back({word, roleOfWord(shape.substr(0, at), shape.substr(at + word.size()),
                                               tokens.empty() ? nullptr : &tokens.back())});
        } else if (shape[at] == '=' && at > 0 && isLetter(shape[at - 1]) &&
                   (at + 1 == shape.size() || shape[at + 1] == ' ' || shape[at + 1] == ',')) {
            tokens.push_back({shape.substr(at + 1, 0), Token::Role::Value});
        }
        at = end;
    }
    spreadValues(tokens);
    return tokens;
}

} // namespace jackdaw::mining
