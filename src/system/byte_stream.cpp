#include "system/byte_stream.hpp"

#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "support/error.hpp"

namespace jackdaw {
namespace {

constexpr std::size_t streamPiece = std::size_t{1} << 17U;

} // namespace

ByteStream::ByteStream(const fs::path& path, CutOff cutOff)
    : name_(path == "-" ? "standard input" : path.string()), cutOff_(cutOff) {
    if (std::error_code ignored; path != "-" && fs::is_directory(path, ignored)) {
        throw InputError({name_}, "this is a folder", "name a file");
    }
    file_ = path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rbe");
    if (file_ == nullptr) {
        throw InputError({name_}, fmt::format("cannot be read: {}", std::strerror(errno)),
                         "check the name and the folder that you run Jackdaw in");
    }
}

ByteStream::~ByteStream() {
    gzclose(file_);
}

bool ByteStream::fill() {
    std::copy(buffer_.data() + begin_, buffer_.data() + end_, buffer_.data());
    end_ -= begin_;
    begin_ = 0;
    buffer_.resize(std::max(buffer_.size(), end_ + streamPiece));
    const int count = gzread(file_, buffer_.data() + end_, streamPiece);
    if (count > 0) {
        end_ += static_cast<std::size_t>(count);
        return true;
    }
    int status = Z_OK;
    gzerror(file_, &status);
    if (status == Z_ERRNO) {
        throw InputError({name_}, fmt::format("cannot be read: {}", std::strerror(errno)));
    }
    wasCutOff_ = status == Z_BUF_ERROR;
    if (status != Z_OK && (!wasCutOff_ || cutOff_ == CutOff::Refuse)) {
        throw InputError({name_},
                         wasCutOff_ ? "the gzip data is cut off" : "the gzip data is damaged",
                         "copy the file again");
    }
    return false;
}

std::string_view ByteStream::peek(std::size_t count) {
    while (end_ - begin_ < count && fill()) {
    }
    return {buffer_.data() + begin_, end_ - begin_};
}

std::size_t ByteStream::read(std::span<char> target) {
    const std::size_t count = peek().copy(target.data(), target.size());
    skip(count);
    return count;
}

void ByteStream::startText() {
    const std::string_view start = peek(3);
    if (start.starts_with("\xEF\xBB\xBF")) {
        skip(3);
    } else if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        throw InputError({name_}, "this file is UTF-16", "save it as UTF-8");
    }
}

std::optional<std::string_view> ByteStream::nextLine() {
    if (lineEnd_ == '\0') {
        // A CR ends lines only where there is no LF, so a stray one does not shift line numbers.
        const std::string_view start = peek(streamPiece);
        const bool onlyReturns = start.find('\n') == std::string_view::npos &&
                                 start.find('\r') != std::string_view::npos;
        lineEnd_ = onlyReturns ? '\r' : '\n';
    }
    std::string_view rest = peek();
    if (rest.empty()) {
        return std::nullopt;
    }
    ++line_;
    std::size_t length = rest.find(lineEnd_);
    while (length == std::string_view::npos) {
        const std::size_t searched = rest.size();
        if (searched > longestLine) {
            throw InputError({name_, line_}, "this line is longer than 16 MiB",
                             "check that the file is text");
        }
        rest = peek(searched + 1);
        length = rest.size() == searched ? searched : rest.find(lineEnd_, searched);
    }
    lineEnded_ = length < rest.size();
    skip(length + (lineEnded_ ? 1 : 0));
    while (length > 0 && rest[length - 1] == '\r') {
        --length;
    }
    return rest.substr(0, length);
}

} // namespace jackdaw
