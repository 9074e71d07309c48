#pragma once

#include <string_view>

namespace jackdaw {

/// A decision, a defect, a branch that cannot be taken, and a mutant that is neither killed nor
/// proven equivalent, amid text that is awkward to quote.
/// Its lines end in CRLF, and its comments hold Latin-1 and a character outside UTF-16's first
/// plane.
inline constexpr std::string_view awkwardSource =
    "/* </script><script>alert(1)</script> <!-- ]]> caf\xE9 */\r\n"
    "int may_open(int speed, int locked, int forced) {\r\n"
    "    /* \xF0\x9F\x9A\xAA \xE9 */ if (speed < 5 && (!locked || forced))\r\n"
    "        return 1;\r\n"
    "    return 0;\r\n"
    "}\r\n"
    "\r\n"
    "unsigned share(unsigned total, unsigned parts) {\r\n"
    "    return total / parts;\r\n"
    "}\r\n"
    "\r\n"
    "const char *banner(unsigned char level) {\r\n"
    "    if (level > 9)\r\n"
    "        if (level < 3)\r\n"
    "            return \"</script>&{0}\";\r\n"
    "    return \"<b>\\\"low\\\"</b>\" + level * level % 3 / 2;\r\n"
    "}\r\n";

} // namespace jackdaw
