#pragma once

#include <algorithm>
#include <span>
#include <string_view>

#include "mining/characters.hpp"
#include "mining/read/time_syntax.hpp"

namespace jackdaw::mining {

/// A position in a text. A member that fails leaves it where it was.
struct TimeCursor {
    std::string_view text;
    std::size_t at = 0;

    [[nodiscard]] char peek(std::size_t ahead = 0) const {
        return at + ahead < text.size() ? text[at + ahead] : '\0';
    }

    bool takeOneOf(std::string_view choices) {
        const bool found = std::ranges::find(choices, peek()) != choices.end();
        at += found ? 1 : 0;
        return found;
    }

    void skipAny(std::string_view choices) {
        while (takeOneOf(choices)) {
        }
    }

    template <class Test> [[nodiscard]] std::size_t runOf(Test test) const {
        std::size_t length = 0;
        while (test(peek(length))) {
            ++length;
        }
        return length;
    }

    int takeDigits(std::size_t count) {
        int value = 0;
        for (; count > 0; --count) {
            value = value * 10 + (text[at++] - '0');
        }
        return value;
    }

    /// A whole run of digits, of a length within the bounds.
    bool takeNumber(std::size_t fewest, std::size_t most, int& value) {
        const std::size_t length = runOf(isDigit);
        if (length < fewest || length > most) {
            return false;
        }
        value = takeDigits(length);
        return true;
    }

    /// One of `names` or its first three letters or more, counted from 1; otherwise zero.
    int takeName(std::span<const std::string_view> names) {
        const std::string_view word = text.substr(at, runOf(isLetter));
        for (std::size_t i = 0; word.size() >= 3 && i < names.size(); ++i) {
            if (std::ranges::equal(word, names[i].substr(0, word.size()),
                                   [](char a, char b) { return (a | 0x20) == b; })) {
                at += word.size();
                return static_cast<int>(i) + 1;
            }
        }
        return 0;
    }

    Nanoseconds takeFraction() {
        Nanoseconds value = 0;
        if ((peek() == '.' || peek() == ',') && isDigit(peek(1))) {
            ++at;
            for (Nanoseconds unit = oneSecond / 10; isDigit(peek()); unit /= 10) {
                value += unit * takeDigits(1);
            }
        }
        return value;
    }
};

} // namespace jackdaw::mining
