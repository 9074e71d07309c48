#include "system/seal.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "support/hash.hpp"

namespace jackdaw {
namespace {

constexpr std::size_t checksumBits = 32;
constexpr std::string_view checksumColumn = ",checksum";

std::string withoutReturns(std::string_view bytes) {
    std::string text(bytes);
    std::erase(text, '\r');
    return text;
}

std::uint32_t checksumOf(std::string_view text) {
    return static_cast<std::uint32_t>(mixHash(0, hashText(withoutReturns(text))));
}

/// The text before and after the checksum, on a line of its own.
std::pair<std::string_view, std::string_view> frameOf(Seal seal) {
    switch (seal) {
    case Seal::Markup:
        return {"<!-- Jackdaw checksum ", " -->\n"};
    case Seal::C:
        return {"/* Jackdaw checksum ", " */\n"};
    case Seal::Lcov:
        return {"TN:jackdaw_checksum_", "\n"};
    default:
        return {"# Jackdaw checksum ", "\n"};
    }
}

/// A table's rows, without their line ends. A quoted field may hold some.
std::vector<std::string_view> recordsOf(std::string_view table) {
    std::vector<std::string_view> records;
    bool isQuoted = false;
    std::size_t start = 0;
    for (std::size_t i = 0; i < table.size(); ++i) {
        isQuoted ^= table[i] == '"';
        if (table[i] == '\n' && !isQuoted) {
            records.push_back(table.substr(start, i - start));
            start = i + 1;
        }
    }
    if (start < table.size()) {
        records.push_back(table.substr(start));
    }
    return records;
}

std::string withChecksumColumn(Seal seal, std::string_view table) {
    const std::vector<std::string_view> records = recordsOf(table);
    std::string text;
    for (std::size_t i = 0; i < records.size(); ++i) {
        text += records[i];
        if (i == 0) {
            text += checksumColumn;
        } else if (seal == Seal::EachRow || i == 1) {
            text += fmt::format(",{:08x}", checksumOf(seal == Seal::Table ? table : records[i]));
        } else {
            text += ',';
        }
        text += '\n';
    }
    return text;
}

bool isConflictMark(std::string_view line) {
    return line == "=======" || line.starts_with("<<<<<<< ") || line.starts_with(">>>>>>> ") ||
           line.starts_with("||||||| ");
}

std::string asWritten(Seal seal, std::string_view bytes) {
    std::string text = withoutReturns(bytes);
    if (seal != Seal::EachRow) {
        return text;
    }
    std::string rows;
    for (const std::string_view record : recordsOf(text)) {
        rows += isConflictMark(record) ? "" : std::string(record) + '\n';
    }
    return rows;
}

std::string withoutSeal(Seal seal, std::string text) {
    if (seal == Seal::Table || seal == Seal::EachRow) {
        if (!std::string_view(text).substr(0, text.find('\n')).ends_with(checksumColumn)) {
            return text;
        }
        std::string rows;
        for (const std::string_view record : recordsOf(text)) {
            rows.append(record.substr(0, record.rfind(','))) += '\n';
        }
        return rows;
    }
    if (seal == Seal::Json) {
        const std::size_t end = text.find_last_of("]}");
        const bool isThere = end != text.npos && end >= checksumBits &&
                             text.find_first_not_of(" \t", end - checksumBits) == end;
        return isThere ? text.erase(end - checksumBits, checksumBits) : text;
    }
    const std::size_t start = text.rfind(frameOf(seal).first);
    return start == text.npos
               ? text
               : text.erase(start, std::min(text.find('\n', start), text.size()) + 1 - start);
}

} // namespace

Seal sealFor(const std::filesystem::path& name) {
    const std::filesystem::path type = name.extension();
    return type == ".xml" || type == ".html" || type == ".svg" ? Seal::Markup
           : type == ".c" || type == ".h"                      ? Seal::C
           : type == ".json" || type == ".sarif"               ? Seal::Json
           : type == ".info"                                   ? Seal::Lcov
           : type == ".csv"                                    ? Seal::EachRow
                                                               : Seal::Script;
}

std::string sealed(Seal seal, std::string_view text) {
    if (seal == Seal::Table || seal == Seal::EachRow) {
        return withChecksumColumn(seal, text);
    }
    if (seal == Seal::Json) {
        std::string blanks = fmt::format("{:0{}b}", checksumOf(text), checksumBits);
        std::ranges::replace(blanks, '0', ' ');
        std::ranges::replace(blanks, '1', '\t');
        return std::string(text).insert(std::min(text.find_last_of("]}"), text.size()), blanks);
    }
    const auto [before, after] = frameOf(seal);
    return std::string(text).insert(seal == Seal::Lcov ? 0 : text.size(),
                                    fmt::format("{}{:08x}{}", before, checksumOf(text), after));
}

std::string unsealed(Seal seal, std::string_view bytes) {
    return withoutSeal(seal, asWritten(seal, bytes));
}

bool hasSeal(Seal seal, std::string_view bytes) {
    const std::string text = asWritten(seal, bytes);
    return withoutSeal(seal, text) != text;
}

bool hasIntactSeal(Seal seal, std::string_view bytes) {
    const std::string text = asWritten(seal, bytes);
    return sealed(seal, withoutSeal(seal, text)) == text;
}

} // namespace jackdaw
