#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace jackdaw::mutate {

/// The arguments of one call of gcc or clang, taken apart.
struct CompilerCall {
    enum class Product : std::uint8_t { Other, Objects, Program };

    struct Source {
        std::size_t index;          ///< Into `arguments`.
        std::string language;       ///< "c" or "c++".
        std::string chosenLanguage; ///< What `-x` had set there, or "none".
    };

    std::vector<std::string> arguments; ///< With response files read.
    Product product = Product::Program;
    std::string output; ///< Empty without `-o`.
    std::vector<Source> sources;
    std::vector<std::string> readingFlags; ///< Macros and include paths.
    std::vector<std::string> codeFlags;    ///< The others that matter, and that Clang takes.
};

[[nodiscard]] CompilerCall compilerCallFrom(const std::vector<std::string>& arguments, bool isCxx);

} // namespace jackdaw::mutate
