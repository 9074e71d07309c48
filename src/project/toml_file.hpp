#pragma once

#include <string>

#include <toml++/toml.h>

#include "support/error.hpp"
#include "system/files.hpp"

namespace jackdaw {

/// Throws InputError, which calls the file `name`, when it is not TOML.
[[nodiscard]] inline toml::table readToml(const fs::path& file, const std::string& name) {
    try {
        return toml::parse(readFile(file));
    } catch (const toml::parse_error& error) {
        throw InputError({name, error.source().begin.line}, std::string(error.description()),
                         "text goes in quotes, and each table and key may appear once");
    }
}

} // namespace jackdaw
