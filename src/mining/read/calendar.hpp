#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mining/read/time_syntax.hpp"
#include "support/error.hpp"

namespace jackdaw::mining {

enum class DateOrder : std::uint8_t { DayMonthYear, MonthDayYear, YearMonthDay };

/// A time whose date may still wait for later lines to show the order of its numbers.
struct Stamp {
    Nanoseconds time = 0;
    std::array<std::int16_t, 3> openDate{}; ///< Zeros when the date is part of `time`.
};

/// Reads the times of one log, and learns from them all how it orders its dates.
class Calendar {
public:
    Calendar(std::string file, std::optional<DateOrder> order);

    /// A field that holds only a time. Nothing when it does not.
    std::optional<Stamp> readField(std::string_view field, unsigned line);

    /// Finds the time near the start of a line, and gives the line without it in `rest`.
    std::optional<Stamp> readLine(std::string_view text, unsigned line, std::string& rest);

    /// Throws InputError when the log has several dates, and they fit more than one order.
    [[nodiscard]] Nanoseconds instant(const Stamp& stamp) const;

private:
    std::optional<Stamp> accept(const WrittenTime& written, std::string_view text, unsigned line);
    std::optional<Stamp> acceptOpen(const WrittenTime& written, std::string_view text,
                                    unsigned line);

    Place firstOpen_;
    std::string firstOpenText_;
    std::array<std::int16_t, 3> firstOpenDate_{};
    bool severalDates_ = false;
    bool orderIsGiven_;
    unsigned possibleOrders_; ///< A bit for each DateOrder.
    int assumedYear_ = 2000;  ///< For dates with none. A leap year, so that 29 February exists.
    int lastMonth_ = 0;
    Nanoseconds lastTime_ = 0; ///< For times with no date.
};

} // namespace jackdaw::mining
