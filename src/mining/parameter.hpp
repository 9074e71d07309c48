#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace jackdaw::mining {

/// Decimal or hexadecimal, and perhaps with a unit: "-3", "0x1F", "2.5ms".
[[nodiscard]] std::optional<long double> numberIn(std::string_view text);

/// The values that a log shows for one parameter of an operation.
struct Parameter {
    static constexpr std::size_t mostValues = 64;

    std::string name;
    std::uint64_t count = 0;
    std::uint64_t numbers = 0; ///< How many of `count` were numbers.
    bool whole = true;         ///< Whether all of those were integers.
    /// Of the numbers. A long double holds every 64-bit integer exactly.
    long double minimum = std::numeric_limits<long double>::infinity();
    long double maximum = -std::numeric_limits<long double>::infinity();
    std::map<std::string, std::uint64_t, std::less<>> values; ///< The first `mostValues`, counted.
    bool moreValues = false;

    void observe(std::string_view value, std::uint64_t times = 1);
    void merge(const Parameter& other);

    /// "1 to 8", "north, south" or "0 to 5; none".
    [[nodiscard]] std::string rangeText() const;

private:
    void remember(std::string_view value, std::uint64_t times);
};

} // namespace jackdaw::mining
