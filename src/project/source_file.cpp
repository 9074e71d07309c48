#include "project/source_file.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "system/files.hpp"

namespace jackdaw {
namespace {

using namespace std::string_view_literals;

constexpr std::array pathOptions = {"-isystem"sv, "-idirafter"sv, "-iquote"sv,
                                    "-include"sv, "-imacros"sv,   "-I"sv};
constexpr std::array valueOptions = {"-D"sv, "-U"sv};
constexpr std::array skippedWithValue = {"-o"sv,  "-MF"sv,     "-MT"sv,      "-MQ"sv,    "-x"sv,
                                         "-MJ"sv, "-Xclang"sv, "-Xlinker"sv, "--param"sv};
constexpr std::array languageFlags = {
    "-ansi"sv,           "-nostdinc"sv,         "-pthread"sv,      "-ffreestanding"sv,
    "-fcommon"sv,        "-fno-common"sv,       "-fsigned-char"sv, "-funsigned-char"sv,
    "-fshort-enums"sv,   "-fno-short-enums"sv,  "-fshort-wchar"sv, "-fwrapv"sv,
    "-fms-extensions"sv, "-fgnu89-inline"sv,    "-fpack-struct"sv, "-fno-signed-char"sv,
    "-trigraphs"sv,      "-fno-unsigned-char"sv};
constexpr std::array targetPrefixes = {"-m"sv, "--target="sv, "--sysroot="sv, "--specs="sv,
                                       "-specs="sv};
/// Flags that never change what a correct program does, or that Jackdaw sets itself.
constexpr std::array harmlessPrefixes = {"-W"sv,
                                         "-w"sv,
                                         "-O"sv,
                                         "-g"sv,
                                         "-M"sv,
                                         "-c"sv,
                                         "-l"sv,
                                         "-L"sv,
                                         "-pipe"sv,
                                         "-pedantic"sv,
                                         "-fPI"sv,
                                         "-fpi"sv,
                                         "-fvisibility"sv,
                                         "-fdiagnostics"sv,
                                         "-fno-builtin"sv,
                                         "-fno-strict-aliasing"sv,
                                         "-ffp-contract=off"sv,
                                         "-ffunction-sections"sv,
                                         "-fdata-sections"sv,
                                         "-fstack-"sv,
                                         "-fmessage-length"sv};

bool isOneOf(std::string_view word, std::span<const std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

bool startsWithOneOf(std::string_view word, std::span<const std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](auto prefix) { return word.starts_with(prefix); });
}

/// Joins each option to its value, and leaves out the words that are not options.
std::vector<std::string> oneWordEach(const std::vector<std::string>& arguments) {
    std::vector<std::string> flags;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const std::string& word = arguments[i];
        const bool hasNext = i + 1 < arguments.size();
        if (isOneOf(word, skippedWithValue)) {
            ++i;
        } else if (hasNext && (isOneOf(word, pathOptions) || isOneOf(word, valueOptions))) {
            flags.push_back(word + arguments[++i]);
        } else if (hasNext && (word == "-target" || word == "--sysroot")) {
            flags.push_back((word == "-target" ? "--target=" : "--sysroot=") + arguments[++i]);
        } else if (word.starts_with('-') && !word.starts_with("-o")) {
            flags.push_back(word);
        }
    }
    return flags;
}

/// A path that cannot be followed stays as it is written, and is reported by whatever opens it.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path canonical = fs::weakly_canonical(path, error);
    return error ? path.lexically_normal() : canonical;
}

std::string withAbsolutePath(const PathFlag& flag, const fs::path& directory) {
    const fs::path absolute = resolved(directory / flag.path);
    std::error_code ignored;
    // A forced include that is not in the compiler's folder is looked up on the include path.
    const bool searched =
        (flag.option == "-include" || flag.option == "-imacros") && !fs::exists(absolute, ignored);
    return flag.option + (searched ? flag.path : absolute).string();
}

} // namespace

std::optional<PathFlag> asPathFlag(const std::string& flag) {
    for (const std::string_view option : pathOptions) {
        if (flag.starts_with(option)) {
            return PathFlag{std::string(option), flag.substr(option.size())};
        }
    }
    return std::nullopt;
}

SourceFile sourceFileFrom(const fs::path& file, const fs::path& directory,
                          const std::vector<std::string>& arguments) {
    SourceFile source{.path = resolved(directory / file)};
    for (const std::string& flag : oneWordEach(arguments)) {
        if (const auto pathFlag = asPathFlag(flag)) {
            source.flags.push_back(withAbsolutePath(*pathFlag, directory));
        } else if (startsWithOneOf(flag, valueOptions) || flag.starts_with("-std=") ||
                   flag.starts_with("-fpack-struct=") || isOneOf(flag, languageFlags)) {
            source.flags.push_back(flag);
        } else if (startsWithOneOf(flag, targetPrefixes)) {
            source.targetFlags.push_back(flag);
        } else if (!startsWithOneOf(flag, harmlessPrefixes)) {
            source.droppedFlags.push_back(flag);
        }
    }
    return source;
}

std::string displayName(const fs::path& path) {
    const fs::path relative = path.lexically_relative(fs::current_path());
    return (relative.empty() || *relative.begin() == ".." ? path : relative).string();
}

} // namespace jackdaw
