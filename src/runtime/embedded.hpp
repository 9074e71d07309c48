#pragma once

#include <map>
#include <string>
#include <string_view>

/// The text of the C files in this folder.
namespace jackdaw::embedded {

std::string_view probeLayout();
std::string_view probes();
std::string_view firmwareHeader();
std::string_view targetSource();
std::string_view unitySource();

/// The files that every suite gets, by name.
std::map<std::string, std::string_view> supportFiles();

} // namespace jackdaw::embedded
