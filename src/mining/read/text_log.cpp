#include <algorithm>
#include <array>
#include <memory>

#include <fmt/format.h>
#include <re2/re2.h>

#include "mining/characters.hpp"
#include "mining/read/log_source.hpp"
#include "support/text.hpp"

namespace jackdaw::mining {
namespace {

/// Finds a value in a line, after a key ("session=7", "session: 7") or by a regular expression.
class LineField {
public:
    LineField(const std::string& option, const std::string& keyOrPattern) : key_(keyOrPattern) {
        if (!std::ranges::all_of(key_, [](char c) { return isLetterOrDigit(c) || c == '_'; })) {
            pattern_ = std::make_unique<RE2>(key_, RE2::Quiet);
            if (!pattern_->ok()) {
                throw InputError({}, fmt::format("{} {}: {}", option, key_, pattern_->error()),
                                 "give a key, or a regular expression with the value in brackets");
            }
        }
    }

    struct Found {
        std::string_view value;
        std::string_view withKey;
    };

    [[nodiscard]] std::optional<Found> findIn(std::string_view line) const {
        if (pattern_) {
            std::array<re2::StringPiece, 2> groups;
            const int count = std::min(pattern_->NumberOfCapturingGroups() + 1, 2);
            if (!pattern_->Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), count) ||
                groups[count - 1].empty()) {
                return std::nullopt;
            }
            const std::string_view value(groups[count - 1].data(), groups[count - 1].size());
            return Found{value, value};
        }
        for (auto at = line.find(key_); at != std::string_view::npos;
             at = line.find(key_, at + 1)) {
            const auto keyEnd = line.begin() + at + key_.size();
            const auto begin = std::find_if(keyEnd, line.end(), [](char c) {
                return c != '=' && c != ':' && c != ' ' && c != '#' && c != '"' && c != '[';
            });
            const auto end = std::find_if(begin, line.end(), [](char c) {
                return !isLetterOrDigit(c) && c != '-' && c != '_' && c != '.' && c != '@';
            });
            if ((at == 0 || !isLetterOrDigit(line[at - 1])) && keyEnd < begin && begin < end) {
                const bool closes = end != line.end() && (begin[-1] == '"' || begin[-1] == '[');
                return Found{{begin, end}, {line.begin() + at, end + (closes ? 1 : 0)}};
            }
        }
        return std::nullopt;
    }

private:
    std::string key_;
    std::unique_ptr<RE2> pattern_;
};

/// The usual key for a case that the first lines use, if any.
std::string usualCaseKey(std::span<const std::string_view> lines) {
    for (const char* key : {"case", "case_id", "caseId", "session", "session_id", "sessionId",
                            "trace_id", "traceId", "run_id", "request_id"}) {
        const std::string assigned = std::string(key) + "=";
        const auto has = [&](std::string_view line) { return line.find(assigned) != line.npos; };
        if (static_cast<std::size_t>(std::ranges::count_if(lines, has)) * 10 > lines.size()) {
            return key;
        }
    }
    return {};
}

bool manyHaveTimes(std::span<const std::string_view> lines) {
    std::string rest;
    const auto timed = std::ranges::count_if(lines, [&](std::string_view line) {
        return Calendar("", std::nullopt).readLine(line, 0, rest).has_value();
    });
    // Stack traces and wrapped messages can outnumber the lines that have a time.
    return static_cast<std::size_t>(timed) * 4 > lines.size();
}

class TextEvents {
public:
    explicit TextEvents(LogSource& log) : log_(log) {
        const ReadOptions& options = log.options;
        const std::vector<std::string_view> lines = log.firstLines();
        const std::string key = options.caseField.empty() ? usualCaseKey(lines) : options.caseField;
        if (!key.empty()) {
            case_.emplace("--case", key);
        }
        if (!options.activity.empty()) {
            activity_.emplace("--activity", options.activity);
        }
        log.hasCases = case_.has_value();
        log.hasTimes = options.time != "none" && manyHaveTimes(lines);
    }

    /// False when the line is skipped.
    bool fill(Record& record, std::string_view line) {
        if (!log_.hasTimes) {
            record.name = line;
        } else if (const auto time = log_.calendar.readLine(line, record.line, record.name)) {
            record.time = *time;
        } else {
            log_.notes.count("line", "skipped: no time that can be read", record.line);
            return false;
        }
        const auto found = case_ ? case_->findIn(line) : std::nullopt;
        record.caseId = found ? found->value : "";
        if (activity_) {
            const auto activity = activity_->findIn(line);
            if (!activity) {
                log_.notes.count("line", "skipped: --activity is not found", record.line);
                return false;
            }
            record.name = activity->value;
            record.freeText = false;
        } else if (found && found->withKey != found->value) {
            eraseWord(record.name, found->withKey);
        }
        return true;
    }

private:
    static void eraseWord(std::string& text, std::string_view word) {
        if (const std::size_t at = text.find(word); at != std::string::npos) {
            text.erase(at, word.size() + (text[at + word.size()] == ' ' ? 1 : 0));
        }
    }

    LogSource& log_;
    std::optional<LineField> case_;
    std::optional<LineField> activity_;
};

} // namespace

void readText(LogSource& log, const Wanted& wanted, const RecordSink& sink) {
    std::optional<TextEvents> events;
    if (wanted.events) {
        events.emplace(log);
    }
    Record record;
    log.readLines([&](std::string_view line) {
        record.line = log.stream.line();
        record.freeText = true;
        if (wanted.wholeLines) {
            record.wholeLine = line;
        }
        if (!events) {
            record.name = line;
            sink(record);
        } else if (!trimmed(line).empty() && events->fill(record, line)) {
            sink(record);
        }
    });
}

} // namespace jackdaw::mining
