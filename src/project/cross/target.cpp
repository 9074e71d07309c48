#include "project/cross/target.hpp"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>

#include "project/host_build.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "support/text.hpp"
#include "support/wire.hpp"
#include "system/cache.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw {
namespace {

constexpr std::string_view targetOption = "--target=";
constexpr const char* debianNewlib = "/usr/include/newlib";

std::string programName(const std::string& compiler) {
    const std::string name = lowerCase(compiler.substr(compiler.find_last_of("/\\") + 1));
    return name.ends_with(".exe") ? name.substr(0, name.size() - 4) : name;
}

bool isThisMachine(std::string_view triple) {
    return triple.starts_with("x86_64") ||
           (triple.starts_with('i') && triple.substr(2).starts_with("86"));
}

/// "arm-none-eabi" for arm-none-eabi-gcc-12.
std::string tripleInName(const std::string& compiler) {
    const std::string name = programName(compiler);
    if (name == "armclang" || name == "armcc" || name == "iccarm") {
        return "arm-none-eabi";
    }
    const auto end = std::min(name.find("-gcc"), name.find("-clang"));
    const std::string prefix = end == std::string::npos ? "" : name.substr(0, end);
    const bool isTriple = std::ranges::count(prefix, '-') > 0 || prefix == "avr" ||
                          prefix == "msp430"; // Not so musl-gcc or afl-clang.
    return isTriple && !isThisMachine(prefix) ? prefix : "";
}

bool clangTakes(std::string_view flag) {
    return !flag.starts_with("-m") ||
           (flag != "-mfpu=auto" &&
            (flag == "-mthumb" || flag == "-marm" || flag.ends_with("-endian") ||
             flag.ends_with("unaligned-access") ||
             std::ranges::any_of(
                 std::array{"-mcpu=", "-march=", "-mfpu=", "-mfloat-abi=", "-mabi=", "-mmcu="},
                 [&](const char* option) { return flag.starts_with(option); })));
}

/// A database that was recorded elsewhere names the compiler by a path that is not here.
std::string installedCompiler(const SourceFile& source) {
    if (fs::path(source.compiler).is_absolute() && fs::exists(source.compiler)) {
        return source.compiler;
    }
    const std::string name = programName(source.compiler);
    const std::string found = findProgram(name).string();
    // One compiler serves both sizes of RISC-V.
    return found.empty() && name.starts_with("riscv") && name.find("linux") == std::string::npos
               ? findProgram("riscv64-unknown-elf-gcc").string()
               : found;
}

std::vector<std::string> probeCommand(const SourceFile& source) {
    const std::string gcc = isCrossGcc(source.compiler) ? installedCompiler(source) : "";
    std::vector<std::string> words = {
        gcc.empty() ? clangProgram : gcc, "-E", "-dM", "-v", "-xc", "/dev/null"};
    std::ranges::copy_if(source.targetFlags, std::back_inserter(words), [&](const auto& flag) {
        return !asPathFlag(flag) && (gcc.empty() || !flag.starts_with(targetOption));
    });
    std::ranges::copy_if(source.flags, std::back_inserter(words),
                         [](const std::string& flag) { return flag.starts_with("-f"); });
    return words;
}

/// Clang is slow to start, and what it says of a target without Linux changes only with Clang
/// itself.
CommandResult answerTo(const SourceFile& source, const std::vector<std::string>& words) {
    const fs::path clang = words[0] == clangProgram ? findProgram(clangProgram) : fs::path();
    const Command command{.words = words, .environment = {"LC_ALL=C"}};
    if (clang.empty() || crossTripleOf(source).find("linux") != std::string::npos ||
        std::getenv("CPATH") != nullptr || std::getenv("C_INCLUDE_PATH") != nullptr) {
        return run(command);
    }
    const fs::path name = fmt::format("probes/{:016x}", hashText(wire::encode(words)));
    const std::uint64_t basis = fs::last_write_time(clang).time_since_epoch().count();
    if (const auto known = recall(name, basis)) {
        const auto streams = wire::decode<std::vector<std::string>>(*known);
        return {.output = streams.at(0), .errors = streams.at(1)};
    }
    CommandResult result = run(command);
    if (result.status == 0) {
        remember(name, basis, wire::encode(std::vector{result.output, result.errors}));
    }
    return result;
}

Target probed(const SourceFile& source, const std::vector<std::string>& words) {
    const CommandResult result = answerTo(source, words);
    if (result.status != 0) {
        const std::size_t error = result.errors.find("error: ");
        throw InputError(
            {displayName(source.path)},
            fmt::format("{} does not know this target: {}", programName(words[0]),
                        split(result.errors.substr(error + 1 == 0 ? 0 : error + 7), '\n')[0]),
            "Jackdaw tests code for ARM, RISC-V and x86");
    }
    Target target{crossTripleOf(source)};
    constexpr std::string_view define = "#define ";
    for (const std::string_view line : split(result.output, '\n')) {
        if (const auto gap = line.find(' ', define.size()); gap != std::string_view::npos) {
            target.macros.emplace(line.substr(define.size(), gap - define.size()),
                                  line.substr(gap + 1));
        }
    }
    for (const std::string_view line : split(result.errors, '\n')) {
        // A folder may have come since the answer was kept.
        const bool wasMissing = line.starts_with("ignoring nonexistent directory");
        const fs::path folder = wasMissing               ? split(line, '"').at(1)
                                : line.starts_with(" /") ? line.substr(1)
                                                         : "";
        if (std::error_code ignored; !folder.empty() && fs::exists(folder / "string.h", ignored)) {
            target.libraryHeaders.push_back(fs::canonical(folder));
        }
    }
    if (target.libraryHeaders.empty() && fs::exists(debianNewlib)) {
        target.libraryHeaders.emplace_back(debianNewlib);
    }
    return target;
}

const Target& describedTarget(const SourceFile& source) {
    static std::mutex mutex;
    static std::map<std::vector<std::string>, Target> known;
    const std::scoped_lock lock(mutex);
    const std::vector<std::string> words = probeCommand(source);
    const auto found = known.find(words);
    return found != known.end() ? found->second : known[words] = probed(source, words);
}

/// The host computes in place of the target, so the two must agree on what C leaves open.
void requireModel(const SourceFile& source, const Target& target) {
    const std::string cause =
        target.macro("__SIZEOF_INT__") != "4"                         ? "its int has 16 bits"
        : target.macro("__BYTE_ORDER__") != "__ORDER_LITTLE_ENDIAN__" ? "it is big-endian"
        : target.macro("__SIZEOF_DOUBLE__") != "8"                    ? "its double has 32 bits"
        : target.macro("__SIZEOF_LONG__") != target.macro("__SIZEOF_POINTER__")
            ? "its long is smaller than its pointers"
        : target.macro("__SIZEOF_POINTER__") == "8" && target.macros.contains("__linux__")
            ? "it is a 64-bit Linux with another C library"
            : "";
    if (!cause.empty()) {
        throw InputError({displayName(source.path)},
                         fmt::format("cannot model {} on this machine: {}, so expected values "
                                     "recorded here would be wrong there",
                                     target.triple, cause),
                         "test the portable files with flags for this machine, given after `--`");
    }
}

} // namespace

std::string Target::macro(const std::string& name) const {
    const auto found = macros.find(name);
    return found == macros.end() ? "" : found->second;
}

std::string crossTripleOf(const SourceFile& source) {
    std::string triple;
    for (const std::string& flag : source.targetFlags) {
        triple = flag.starts_with(targetOption) ? flag.substr(targetOption.size()) : triple;
    }
    return isThisMachine(triple) ? "" : triple;
}

bool isCrossGcc(const std::string& compiler) {
    return !tripleInName(compiler).empty() &&
           programName(compiler).find("-gcc") != std::string::npos;
}

void completeTarget(SourceFile& source) {
    std::vector<std::string>& flags = source.targetFlags;
    const auto has = [&](std::string_view start) {
        return std::ranges::any_of(flags,
                                   [&](const auto& flag) { return flag.starts_with(start); });
    };
    std::string triple = tripleInName(source.compiler);
    if (has("-march=rv32")) {
        triple = triple.find("linux") == std::string::npos ? "riscv32-unknown-elf" : triple;
    } else if (triple.starts_with("riscv-")) {
        triple = "riscv32-unknown-elf";
    } else if (triple.empty() && (has("-mcpu=cortex-m") || has("-mthumb"))) {
        triple = "arm-none-eabi";
    }
    if (!triple.empty() && !has(targetOption)) {
        flags.insert(flags.begin(), std::string(targetOption) + triple);
    }
    if (crossTripleOf(source).empty()) {
        return;
    }
    std::ranges::copy_if(flags, std::back_inserter(source.droppedFlags), [](const auto& flag) {
        return !clangTakes(flag) && !flag.ends_with("thumb-interwork");
    });
    std::erase_if(flags, [](const std::string& flag) { return !clangTakes(flag); });
    try {
        for (const fs::path& folder : describedTarget(source).libraryHeaders) {
            flags.push_back("-idirafter" + folder.string());
        }
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch)
        // It is reported for each file that is used, and costs only that file.
    }
}

const Target& targetOf(const SourceFile& source) {
    const Target& target = describedTarget(source);
    requireModel(source, target);
    if (isCrossGcc(source.compiler) && installedCompiler(source).empty()) {
        const bool isLinux = target.macros.contains("__linux__");
        throw InputError(
            {displayName(source.path)},
            fmt::format("its compiler, {}, is not installed", programName(source.compiler)),
            fmt::format("put it on the PATH, or install Debian's {}",
                        isLinux                             ? "gcc-" + target.triple
                        : target.macros.contains("__riscv") ? "gcc-riscv64-unknown-elf"
                                                            : "gcc-arm-none-eabi"));
    }
    return target;
}

} // namespace jackdaw
