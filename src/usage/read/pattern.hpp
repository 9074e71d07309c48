#pragma once

#include <string>

#include <re2/re2.h>

namespace jackdaw::usage {

/// A regular expression for diagrams: it ignores letter case, and takes any bytes for text.
class Pattern : public RE2 {
public:
    explicit Pattern(const std::string& expression) : RE2("(?is)" + expression, RE2::Latin1) {}

    template <class... Parts> bool whole(std::string_view text, Parts*... parts) const {
        return RE2::FullMatch(text, *this, parts...);
    }

    template <class... Parts> bool within(std::string_view text, Parts*... parts) const {
        return RE2::PartialMatch(text, *this, parts...);
    }
};

} // namespace jackdaw::usage
