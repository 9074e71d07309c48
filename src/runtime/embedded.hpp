#pragma once

#include <string_view>

/// The text of the C files in this folder.
namespace jackdaw::embedded {

std::string_view probeLayout();
std::string_view probes();
std::string_view supportHeader();
std::string_view supportSource();
std::string_view hostSource();
std::string_view internalHeader();
std::string_view registersSource();
std::string_view firmwareHeader();
std::string_view targetSource();
std::string_view unitySource();

} // namespace jackdaw::embedded
