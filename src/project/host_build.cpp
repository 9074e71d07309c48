#include "project/host_build.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "project/command_words.hpp"
#include "project/cross/host_text.hpp"
#include "project/cross/target.hpp"
#include "runtime/embedded.hpp"
#include "support/c_text.hpp"
#include "support/error.hpp"
#include "support/hash.hpp"
#include "system/files.hpp"
#include "system/process.hpp"

namespace jackdaw {
namespace {

constexpr std::string_view targetHeaderStem = "jackdaw_target_";
constexpr const char* hostHeadersFor32Bits = "-idirafter/usr/include/x86_64-linux-gnu";

void require32BitLibrary(const SourceFile& source) {
    if (!fs::exists("/usr/lib32/libc.so")) {
        throw InputError({displayName(source.path)},
                         "its target has 32 bits, and this machine has no 32-bit C library",
                         "install Debian's g++-12-multilib");
    }
}

/// Vector types and half floats are built into the compiler, so code must not look for them.
bool describesTarget(const std::string& macro) {
    const auto holds = [&](const char* part) { return macro.find(part) != std::string::npos; };
    const auto starts = [&](const char* part) { return macro.starts_with(part); };
    if (std::ranges::any_of(std::array{"(", "NEON", "MVE", "FP16", "BF16"}, holds)) {
        return false;
    }
    return std::ranges::any_of(std::array{"__ARM", "__arm", "__THUMB", "__thumb", "__APCS", "__VFP",
                                          "__SOFTFP", "__aarch64", "__AARCH64", "__riscv", "__mips",
                                          "__MIPS", "__xtensa", "__XTENSA"},
                               starts) ||
           ((starts("__INT") || starts("__UINT")) && (holds("32_") || holds("_FAST")) &&
            (holds("_TYPE__") || holds("_MAX__")));
}

bool fusesFloats(const Target& target) {
    return (target.macros.contains("__ARM_FEATURE_FMA") && target.macros.contains("__ARM_FP")) ||
           target.macros.contains("__riscv_flen") || target.macros.contains("__FP_FAST_FMAF");
}

std::string targetHeaderOf(const Target& target) {
    std::string text = fmt::format("/* Makes this machine's compilers stand in for {}. Written by "
                                   "Jackdaw. */\n#if defined __i386__ || defined __x86_64__\n",
                                   cCommentText(target.triple));
    for (const char* name :
         {"i386",         "__i386",        "__i386__",  "__i686",  "__i686__",  "__x86_64",
          "__x86_64__",   "__amd64",       "__amd64__", "__MMX__", "__SSE__",   "__SSE2__",
          "__SSE_MATH__", "__SSE2_MATH__", "linux",     "__linux", "__linux__", "__gnu_linux__",
          "unix",         "__unix",        "__unix__"}) {
        text += target.macros.contains(name) ? "" : fmt::format("#undef {}\n", name);
    }
    for (const auto& [name, value] : target.macros) {
        if (describesTarget(name)) {
            text += name.find("INT") < 4 ? "#undef " + name + "\n" : "";
            text += fmt::format("#define {} {}\n", name, value);
        }
    }
    text += fusesFloats(target) ? fmt::format("#define {}\n", fusingMacro) : "";
    return text + "#define JACKDAW_STANDS_IN\n#endif\n\n" + std::string(embedded::firmwareHeader());
}

fs::path cachedHeaderOf(const Target& target) {
    const std::string text = targetHeaderOf(target);
    const fs::path file =
        cacheDirectory() / "targets" /
        fmt::format("{}{:08x}.h", targetHeaderStem, static_cast<std::uint32_t>(hashText(text)));
    if (!fs::exists(file)) {
        writeFile(file, text);
    }
    return file;
}

std::vector<std::string> layoutFlagsOf(const Target& target) {
    std::vector<std::string> flags = {
        target.macros.contains("__CHAR_UNSIGNED__") ? "-funsigned-char" : "-fsigned-char",
        target.macro("__SIZEOF_LONG_DOUBLE__") == "8" ? "-mlong-double-64" : "-mlong-double-128"};
    if (target.macro("__SIZEOF_POINTER__") == "4") {
        flags.emplace_back("-malign-double");
    }
    if (target.macro("__ARM_SIZEOF_MINIMAL_ENUM") == "1") {
        flags.emplace_back("-fshort-enums");
    }
    return flags;
}

/// Headers choose by compiler, so both are asked. A parse reports what either cannot read.
std::vector<fs::path> filesToMirror(const fs::path& file, const std::vector<std::string>& flags) {
    std::set<fs::path> files = filesBehindWindowsIncludes({file, flags});
    files.insert(file);
    for (const char* compiler : {"gcc", clangProgram}) {
        std::vector<std::string> words = {compiler, "-M", "-MG", "-w", file};
        words.insert(words.end(), flags.begin(), flags.end());
        for (const fs::path name : gnuWordsOf(run({words}).output)) {
            if (name.is_absolute() && fs::exists(name) && !isLibraryFile(name, flags)) {
                files.insert(name.lexically_normal());
            }
        }
    }
    const bool needsCopy = std::ranges::any_of(files, [&](const fs::path& any) {
        return !hostReplacements(readFile(any), {any, flags}).empty();
    });
    return needsCopy ? std::vector(files.begin(), files.end()) : std::vector<fs::path>{};
}

/// Only gcc brings the libraries that a program for the target needs.
std::vector<std::string> targetCompilerOf(const SourceFile& source, const Target& target) {
    if (!target.macros.contains("__arm__") || target.macros.contains("__linux__")) {
        return {};
    }
    const bool isOwn = isCrossGcc(source.compiler) && fs::path(source.compiler).is_absolute() &&
                       fs::exists(source.compiler);
    std::vector<std::string> words = {isOwn ? source.compiler : "arm-none-eabi-gcc"};
    std::ranges::copy_if(source.targetFlags, std::back_inserter(words), [](const auto& flag) {
        return flag.starts_with("-m") && flag != "-mfpu=none";
    });
    if (target.macro("__ARM_SIZEOF_MINIMAL_ENUM") != "1") {
        words.emplace_back("-fno-short-enums");
    }
    return words;
}

HostBuild crossBuildOf(const SourceFile& source) {
    const Target& target = targetOf(source);
    HostBuild build{.flags = layoutFlagsOf(target),
                    .is32Bit = target.macro("__SIZEOF_POINTER__") == "4",
                    .fusesFloats = fusesFloats(target),
                    .targetCompiler = targetCompilerOf(source, target)};
    build.flags.push_back("-include" + cachedHeaderOf(target).string());
    build.flags.insert(build.flags.end(), source.flags.begin(), source.flags.end());
    // A program for Linux calls this machine's C library, and so needs its headers.
    if (target.macros.contains("__linux__")) {
        build.flags.emplace_back(hostHeadersFor32Bits);
    } else {
        build.flags.emplace_back(withoutHostHeaders);
        for (const fs::path& folder : target.libraryHeaders) {
            build.flags.push_back("-idirafter" + folder.string());
        }
    }
    return build;
}

} // namespace

HostBuild hostBuildOf(const SourceFile& source) {
    const bool isCross = !crossTripleOf(source).empty();
    HostBuild build = isCross ? crossBuildOf(source) : HostBuild{.flags = source.flags};
    if (!isCross && std::ranges::any_of(source.targetFlags, [](const std::string& flag) {
            return flag == "-m32" || flag.starts_with("--target=i");
        })) {
        build.is32Bit = true;
        build.flags.emplace_back(hostHeadersFor32Bits);
    }
    if (build.is32Bit) {
        require32BitLibrary(source);
        build.abiFlags = {"-m32", "-msse2", "-mfpmath=sse"};
        build.flags.insert(build.flags.end(), build.abiFlags.begin(), build.abiFlags.end());
        build.abiFlags.emplace_back(hostHeadersFor32Bits);
    }
    if (isCross) {
        static std::mutex mutex;
        static std::map<std::pair<fs::path, std::vector<std::string>>, std::vector<fs::path>> known;
        const std::scoped_lock lock(mutex);
        const auto [entry, isNew] = known.try_emplace({source.path, build.flags});
        build.mirrored =
            isNew ? entry->second = filesToMirror(source.path, build.flags) : entry->second;
    }
    return build;
}

fs::path targetHeaderIn(const std::vector<std::string>& flags) {
    for (const std::string& flag : flags) {
        if (const auto pathFlag = asPathFlag(flag);
            pathFlag && pathFlag->path.filename().string().starts_with(targetHeaderStem)) {
            return pathFlag->path;
        }
    }
    return {};
}

bool isLibraryFile(const fs::path& file, const std::vector<std::string>& flags) {
    const std::string name = file.string();
    return name.starts_with("/usr/include/") || name.starts_with("/usr/lib/") ||
           file.filename().string().starts_with(targetHeaderStem) ||
           std::ranges::any_of(flags, [&](const std::string& flag) {
               const auto folder = asPathFlag(flag);
               return folder && name.starts_with(folder->path.string() + "/") &&
                      fs::exists(folder->path / "stdlib.h");
           });
}

} // namespace jackdaw
