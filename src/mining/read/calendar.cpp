#include "mining/read/calendar.hpp"

#include <bit>
#include <chrono>
#include <vector>

#include <fmt/format.h>

#include "mining/characters.hpp"
#include "support/text.hpp"

namespace jackdaw::mining {
namespace {

constexpr std::array<std::string_view, 3> dateOrderNames{"dmy", "mdy", "ymd"};
constexpr std::int16_t yearNotWritten = -1;

std::optional<Nanoseconds> midnightOf(int year, unsigned month, unsigned day) {
    namespace chrono = std::chrono;
    const chrono::year_month_day date{chrono::year(year), chrono::month(month), chrono::day(day)};
    // Beyond these years, nanoseconds do not fit 64 bits.
    if (year < 1700 || year > 2250 || day > 31 || !date.ok()) {
        return std::nullopt;
    }
    return chrono::sys_days(date).time_since_epoch().count() * oneDay;
}

std::optional<Nanoseconds> midnightOf(std::array<std::int16_t, 3> date, unsigned order) {
    auto [day, month, year] = date;
    if (static_cast<DateOrder>(order) == DateOrder::MonthDayYear) {
        std::swap(day, month);
    } else if (static_cast<DateOrder>(order) == DateOrder::YearMonthDay) {
        std::swap(day, year);
    }
    const int century = year >= 100 ? 0 : year < 70 ? 2000 : 1900;
    return midnightOf(year == yearNotWritten ? 2000 : century + year, month, day);
}

/// Seconds since 1970, or since start-up as in "[  12.345678]", at the start of a line.
std::optional<WrittenTime> scanLeadingSeconds(std::string_view text) {
    const auto time = scanSeconds(text);
    if (!time) {
        return std::nullopt;
    }
    const std::string_view number = text.substr(0, time->length);
    const std::string_view after = text.substr(time->length, 1);
    const bool endsThere = after.find_first_of(" \t]):,;|") == 0;
    return endsThere && (number.size() >= 10 || number.find('.') != std::string_view::npos)
               ? time
               : std::nullopt;
}

} // namespace

Calendar::Calendar(std::string file, std::optional<DateOrder> order)
    : firstOpen_{std::move(file)}, orderIsGiven_(order.has_value()),
      possibleOrders_(order ? 1U << static_cast<unsigned>(*order) : 0b111U) {}

std::optional<Stamp> Calendar::readField(std::string_view field, unsigned line) {
    field = trimmed(field);
    if (const auto time = scanTime(field); time && time->length == field.size()) {
        const bool mayBeNumber = field.size() == 8 && !time->hasClock && isDigit(field[2]) &&
                                 isDigit(field[4]) && !field.starts_with("20");
        if (const auto stamp = mayBeNumber ? std::nullopt : accept(*time, field, line)) {
            return stamp;
        }
    }
    const auto seconds = scanSeconds(field);
    return seconds && seconds->length == field.size() ? accept(*seconds, field, line)
                                                      : std::nullopt;
}

std::optional<Stamp> Calendar::readLine(std::string_view text, unsigned line, std::string& rest) {
    constexpr std::size_t furthestStart = 80;
    const std::size_t first = std::min(text.find_first_not_of("[( \t"), text.size());
    for (std::size_t at = first; at < std::min(text.size(), furthestStart); ++at) {
        const bool startsWord = at == first || (!isLetterOrDigit(text[at - 1]) &&
                                                text[at - 1] != '.' && text[at - 1] != ':');
        if (!startsWord || !isLetterOrDigit(text[at])) {
            continue;
        }
        auto time = scanTime(text.substr(at));
        if (!time || !time->hasClock) {
            const bool isDay = time && at == first && time->length >= 10;
            time = isDay ? time : at == first ? scanLeadingSeconds(text.substr(at)) : std::nullopt;
        }
        if (time) {
            std::string_view before = trimmed(text.substr(0, at));
            std::string_view after = text.substr(at + time->length);
            if ((before.ends_with('[') && after.starts_with(']')) ||
                (before.ends_with('(') && after.starts_with(')'))) {
                before.remove_suffix(1);
                after.remove_prefix(1);
            }
            after.remove_prefix(std::min(after.find_first_not_of(" \t:|,;"), after.size()));
            rest.assign(trimmed(before)).append(rest.empty() ? "" : " ").append(after);
            return accept(*time, text.substr(at, time->length), line);
        }
    }
    return std::nullopt;
}

std::optional<Stamp> Calendar::accept(const WrittenTime& written, std::string_view text,
                                      unsigned line) {
    using Date = WrittenTime::Date;
    auto [year, month, day] = written.date;
    if (written.kind == Date::Included) {
        return Stamp{written.time};
    }
    if (written.kind == Date::Open || written.kind == Date::OpenNoYear) {
        return acceptOpen(written, text, line);
    }
    if (written.kind == Date::Missing) {
        // The day is the one that puts it no more than half a day before the time before it.
        Nanoseconds time = lastTime_ / oneDay * oneDay + written.time;
        time += time < lastTime_ - oneDay / 2 ? oneDay : 0;
        time -= time >= oneDay && time > lastTime_ + oneDay - 600 * oneSecond ? oneDay : 0;
        return Stamp{lastTime_ = time};
    }
    if (written.kind == Date::NoYear) {
        assumedYear_ += month < lastMonth_ - 6 ? 1 : lastMonth_ == 1 && month == 12 ? -1 : 0;
        lastMonth_ = month;
        year = assumedYear_;
    }
    const auto midnight = midnightOf(year, month, day);
    return midnight ? std::optional(Stamp{*midnight + written.time}) : std::nullopt;
}

std::optional<Stamp> Calendar::acceptOpen(const WrittenTime& written, std::string_view text,
                                          unsigned line) {
    Stamp stamp{written.time};
    std::ranges::copy(written.date, stamp.openDate.begin());
    if (written.kind == WrittenTime::Date::OpenNoYear) {
        stamp.openDate[2] = yearNotWritten;
    }
    unsigned fitting = 0;
    for (unsigned order = 0; order < dateOrderNames.size(); ++order) {
        fitting |= midnightOf(stamp.openDate, order) ? 1U << order : 0;
    }
    if (fitting == 0) {
        return std::nullopt;
    }
    possibleOrders_ &= fitting;
    if (possibleOrders_ == 0) {
        throw InputError({firstOpen_.file, line},
                         fmt::format("the date of \"{}\" is not in the order of {}", text,
                                     orderIsGiven_ ? "--date-order" : "those above it"),
                         "write all dates in one order");
    }
    if (firstOpenText_.empty()) {
        firstOpen_.line = line;
        firstOpenText_ = text;
        firstOpenDate_ = stamp.openDate;
    }
    severalDates_ = severalDates_ || stamp.openDate != firstOpenDate_;
    return stamp;
}

Nanoseconds Calendar::instant(const Stamp& stamp) const {
    if (stamp.openDate[1] == 0) {
        return stamp.time;
    }
    if (severalDates_ && !std::has_single_bit(possibleOrders_)) {
        std::vector<std::string_view> choices;
        for (unsigned order = 0; order < dateOrderNames.size(); ++order) {
            if ((possibleOrders_ >> order & 1U) != 0) {
                choices.push_back(dateOrderNames[order]);
            }
        }
        throw InputError(
            firstOpen_,
            fmt::format("the order of day and month in \"{}\" is ambiguous", firstOpenText_),
            fmt::format("say which it is: --date-order {}", fmt::join(choices, " or ")));
    }
    return stamp.time + midnightOf(stamp.openDate, std::countr_zero(possibleOrders_)).value_or(0);
}

} // namespace jackdaw::mining
