#include "usage/report/writing.hpp"

#include <cmath>

#include <fmt/format.h>

namespace jackdaw::usage {

std::string jsonNumber(std::optional<double> value) {
    return value && std::isfinite(*value) ? fmt::format("{}", *value) : "null";
}

std::string jsonArcFields(const Model& model, const Arc& arc) {
    return fmt::format(
        R"("from": {}, "to": {}, "stimulus": {}, "probability": {}{})",
        jsonString(model.states[arc.from].name), jsonString(model.states[arc.to].name),
        jsonString(arc.stimulus), arc.probability,
        arc.condition.empty() ? "" : ", \"condition\": " + jsonString(arc.condition));
}

void printJsonList(std::FILE* out, std::string_view key, std::size_t count,
                   const std::function<std::string(std::size_t)>& fields) {
    fmt::print(out, " \"{}\": [", key);
    for (std::size_t i = 0; i < count; ++i) {
        fmt::print(out, "{}\n  {{{}}}", i == 0 ? "" : ",", fields(i));
    }
    fmt::print(out, "\n ]");
}

std::string figure(double value) {
    if (std::isnan(value)) {
        return "-";
    }
    return value >= 1000 && value < 1e10 ? fmt::format("{:.0f}", value)
                                         : fmt::format("{:.4g}", value);
}

void printRow(std::FILE* out, std::initializer_list<std::string_view> figures,
              std::string_view name) {
    fmt::print(out, "{:>11}  {}\n", fmt::join(figures, " "), name);
}

} // namespace jackdaw::usage
