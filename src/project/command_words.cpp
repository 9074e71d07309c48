#include "project/command_words.hpp"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

namespace jackdaw {
namespace {

std::vector<std::string> wordsBy(llvm::cl::TokenizerCallback tokenize, std::string_view text) {
    llvm::BumpPtrAllocator memory;
    llvm::StringSaver saver(memory);
    llvm::SmallVector<const char*> words;
    tokenize(text, saver, words, false);
    return {words.begin(), words.end()};
}

} // namespace

std::vector<std::string> gnuWordsOf(std::string_view text) {
    return wordsBy(llvm::cl::TokenizeGNUCommandLine, text);
}

std::vector<std::string> windowsWordsOf(std::string_view text) {
    return wordsBy(llvm::cl::TokenizeWindowsCommandLine, text);
}

} // namespace jackdaw
