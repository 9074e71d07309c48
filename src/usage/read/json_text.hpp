#pragma once

#include <algorithm>
#include <string>

#include "support/error.hpp"

#include <nlohmann/json.hpp>

namespace jackdaw::usage {

/// Calls `read` with the parsed text. Throws InputError for bad syntax, and for a field that is
/// missing or of another type than `read` expects.
template <class Read> void readJson(const std::string& file, const std::string& text, Read read) {
    const auto cause = [](const std::string& what) { return what.substr(what.find(' ') + 1); };
    try {
        read(nlohmann::json::parse(text, nullptr, true, true));
    } catch (const nlohmann::json::parse_error& error) {
        const auto line =
            std::count(text.data(), text.data() + std::min(error.byte, text.size()), '\n');
        throw InputError({file, static_cast<unsigned>(line + 1)}, cause(error.what()),
                         "correct the JSON");
    } catch (const nlohmann::json::exception& error) {
        throw InputError({file}, "unexpected JSON: " + cause(error.what()),
                         "see docs/usage.md for the fields");
    }
}

} // namespace jackdaw::usage
