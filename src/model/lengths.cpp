#include "model/lengths.hpp"

#include <algorithm>
#include <cctype>

namespace jackdaw {

bool soundsLikeALength(std::string name) {
    std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
    for (const char* part : {"len", "size", "count", "cnt", "bytes"}) {
        if (name.find(part) != std::string::npos) {
            return true;
        }
    }
    return name == "n" || name == "nb" || name == "sz" || name == "num" ||
           name.starts_with("num_") || name.starts_with("n_") || name.starts_with("nb_");
}

} // namespace jackdaw
