"""The target is asked of the project's compiler, and what cannot be modelled is refused by name."""

from harness import *

MODE = "struct ctl { int mode : 2; signed int trim : 2; };\nint is_test(struct ctl c) { if (c.mode == 3 && c.trim == -1) return 1; return 0; }"
QUICK = "--goals branch"


def refuses(arguments: str, *words: str) -> None:
    output = gen(arguments, expect=2)
    require(all(word in output for word in words), f"the refusal lacks one of {words}: {output[:300]}")


def returns(arguments: str, *values: int) -> None:
    """The tests expect these results, and pass under both compilers."""
    gen(f"{QUICK} {arguments}")
    missing = [value for value in values if not re.search(rf"\b{value}\b", test_text())]
    require(not missing, f"no test expects {missing}")
    for compiler in ("gcc", "clang-19"):
        passes(f"test CC={compiler} BUILD=build-{compiler} EXTRA_CFLAGS=-O1")


def keil(options: str, files: str, is_compiler_6: int = 0) -> None:
    write("k.uvprojx", f"""<Project><Targets><Target><TargetName>t</TargetName><uAC6>{is_compiler_6}</uAC6><TargetOption>
<TargetCommonOption><Cpu>CPUTYPE("Cortex-M4")</Cpu></TargetCommonOption><TargetArmAds><Cads>{options}</Cads></TargetArmAds>
</TargetOption><Groups><Group><Files>{files}</Files></Group></Groups></Target></Targets></Project>""")


def check_a_lone_file_has_the_macros_of_cc_beside_the_c_library():
    write("u.h", "#if defined __clang__\n#define KIND 1100\n#elif __GNUC_PREREQ(5, 0)\n#define KIND 2200\n#endif")
    write("u.c", '#define _GNU_SOURCE\n#include <math.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <wchar.h>\n'
                 '#include "u.h"\nint kind(void) { return KIND + 5; }')
    returns("u.c", 2205)


def check_a_project_built_by_clang_keeps_its_macros_under_gcc():
    write("u.h", "#if defined __clang__ && __GNUC__ < 5 && __has_builtin(__builtin_assume)\n#define KIND 1100\n#else\n#define KIND 2200\n#endif")
    write("u.c", "#define _GNU_SOURCE\n#include <math.h>\n#include <stdlib.h>\n#include CONFIG\nint kind(void) { return KIND + 5; }")
    database("""clang-19 -DCONFIG='"u.h"' -c u.c""")
    returns("-p .", 1105)


def check_macros_of_optimisation_and_of_handed_on_flags():
    write("u.c", "int f(void) {\n#if defined __OPTIMIZE_SIZE__ && !defined __PIC__\n return A + B + C;\n#endif\n return 0; }")
    write("c.h", "#define C 3")
    database("env -i LANG=C nice -n 5 ccache gcc -Os -fno-pic -Wp,-MD,u.d,-DA=1000 -DA=7 -Xpreprocessor -DB=20 "
             "-Xpreprocessor -include -Xpreprocessor c.h -fno-strict-aliasing -flto=auto -fno-tree-vectorize -c u.c")
    returns("-p .", 1023)


def check_a_wrapper_and_a_specs_file_are_asked():
    write("u.c", "enum e { A };\nint f(void) { return BOARD * 100 + sizeof(enum e) * 10 + ((char)-1 > 0); }")
    write("tools/board-cc", f'#!/bin/sh\nexec {ARM} "$@"')
    write("board.specs", "*cpp:\n+ -DBOARD=42\n")
    sh("chmod +x tools/board-cc")
    database("tools/board-cc -specs=board.specs -c u.c")
    returns("-p .", 4211)


def check_an_unknown_flag_is_refused_until_it_is_called_harmless():
    write("u.c", "int f(void) { return 'a'; }")
    for flag in ("-fexec-charset=IBM1047", "-fsso-struct=big-endian", "-fopenmp", "-xc++", "-mlong-double-64"):
        database(f"gcc {flag} -c u.c")
        refuses("-p .", flag)
    database("gcc -fnew-idea -c u.c")
    gen(f"{QUICK} -p . -- --harmless=-fnew-idea")


def check_an_unknown_compiler_is_not_run():
    write("u.c", "int f(void) { return 1; }")
    write("build.sh", "#!/bin/sh\ntouch ran")
    sh("chmod +x build.sh")
    for command in ("./build.sh", "ccache ccrx", "x86_64-w64-mingw32-gcc", "g++"):
        database(f"{command} -o gcc -c u.c")
        refuses("-p .", command.split()[-1].lstrip("./"))
    require(not Path("ran").exists() and not Path("suite/ran").exists(), "a program that is no compiler was run")


def check_loose_floats_cost_only_the_files_that_compute_with_floats():
    write("u.c", "int is_nan(float x) { return x != x; }")
    write("v.c", "float gain(void) { return -0.1; }\nint f(int x) { return x > 3; }")
    database(f"{ARM} -Ofast -c u.c", f"{ARM} -ffast-math -fsingle-precision-constant -c v.c")
    refuses("-p . u.c", "u.c:1", "-Ofast")
    gen(f"{QUICK} -p . v.c")
    gen(f"{QUICK} -p . u.c -- -fno-fast-math")


def check_unsigned_bit_fields_of_gcc():
    write("u.c", MODE)
    database("gcc -funsigned-bitfields -c u.c")
    covers_all(f"{QUICK} -p .", 4)
    write("u.c", "typedef int word;\n" + MODE.replace("{ int mode", "{ word mode"))
    refuses("-p .", "u.c:2", "mode")


def check_a_layout_that_the_copy_misses_is_refused():
    write("u.c", "#define GAP(n) unsigned : n\nint f(void) {\n struct { char a; GAP(4); char b; } s;\n return sizeof s; }")
    database(f"{ARM} -c u.c")
    refuses("-p .", "u.c:3", "size")
    write("u.c", 'struct __attribute__((scalar_storage_order("big-endian"))) be { int v; };\nint f(struct be *p) { return p->v; }')
    database("gcc -c u.c")
    refuses("-p .", "u.c", "scalar_storage_order")


def check_packed_and_nested_layouts_of_the_arm_eabi():
    write("u.c", """
#include <stddef.h>
#include <stdint.h>
#pragma pack(push, 2)
typedef struct { uint8_t x; uint32_t : 4; uint8_t y[3]; } two;
#pragma pack(pop)
struct __attribute__((packed)) tight { uint8_t x; uint32_t : 4; uint8_t y; };
struct outer { char c; struct { char d; long long : 0; char e; } in; uint16_t : 3; char z __attribute__((unused, aligned)); };
static const wchar_t name[] = L"ab";
static const struct outer first = { 1, { 2, 3 }, 4 };
int sizes(void) { return sizeof(two) * 10000 + sizeof(struct tight) * 100 + sizeof(struct outer) + first.z; }
int letter(unsigned i) { return name[i & 1] - 'c' > 0; }""")
    database(f"{ARM} -c u.c")
    returns("-p .", 60344)
    passes("test-target")


def check_packed_structs_by_flag():
    write("u.c", "struct s { char c; int i; };\nint put(int);\nint f(struct s *p) { return put(p->i) ? 1000 + sizeof *p : 0; }")
    database("gcc -fpack-struct -fshort-wchar -c u.c")
    returns("-p .", 1005)


def check_options_of_one_keil_file():
    write("u.c", "enum e { A };\nint f(void) {\n#ifdef __CC_ARM\n return PORT * 1000 + sizeof(enum e) * 100 + sizeof L'a' * 10 + ((char)-1 < 0);\n#endif\n return 0; }")
    keil("<EnumInt>0</EnumInt><PlainCh>1</PlainCh><VariousControls><Define>PORT = 7</Define>"
         "<MiscControls>--diag_suppress 1296 --cpu Cortex-M4.fp</MiscControls></VariousControls>",
         "<File><FilePath>u.c</FilePath><FileOption><FileArmAds><Cads><EnumInt>1</EnumInt><PlainCh>2</PlainCh></Cads>"
         "</FileArmAds></FileOption></File>")
    returns("-p k.uvprojx", 7421)
    keil("<VariousControls><MiscControls>--pointer_alignment=1</MiscControls></VariousControls>", "<File><FilePath>u.c</FilePath></File>")
    refuses("-p k.uvprojx", "--pointer_alignment=1")


def check_a_header_chooses_values_as_for_keil_and_spelling_as_for_gcc():
    write("port.h", "#ifndef PORT_H\n#define PORT_H\n#if defined(__CC_ARM)\n#define FAST __value_in_regs\n"
                    "#elif defined(__GNUC__)\n#define FAST __attribute__((hot))\n#endif\n#endif")
    write("board.h", "#ifdef __CC_ARM\n#define TICKS 4100\ntypedef short sample;\n#else\n#define TICKS 9900\ntypedef long sample;\n#endif")
    write("u.c", '#include "board.h"\n#include "port.h"\nFAST int f(void) { return TICKS + sizeof(sample); }')
    keil("", "<File><FilePath>u.c</FilePath></File>")
    returns("-p k.uvprojx", 4102)


def check_enums_of_iar_are_signed_where_they_can_be():
    write("u.c", "typedef enum { OFF, ON } mode;\nenum flags { TOP = 0x80 };\n"
                 "int valid(mode m) { if (m < 0) return 0; return 1000 + sizeof(mode) * 10 + sizeof(enum flags); }")
    database("iccarm.exe u.c --cpu=Cortex-M4 --fpu=VFPv4_sp -e -Ohz --dlib_config normal --endian little -o u.o -c u.c")
    proves_nothing("-p .")
    require("1011" in test_text() and "jackdaw_signed" not in test_text(), "the enums are not as on the target")
    passes("test-target")


def check_a_target_run_beside_the_projects_heap_and_a_stub_for_a_linked_function():
    write("u.c", "#include <stdlib.h>\nint half(int); int adc(void);\n"
                 "int run(int x) { if (!malloc(4)) return -1; return half(x) + (adc() > 5); }")
    write("port.c", "extern char _estack; void tx(char c);\nint half(int x) { return x / 2; }\n"
                    "int adc(void) { tx(1); return *(volatile int *)0x40000000; }\n"
                    "void *_sbrk(int n) { tx(0); return &_estack - n; }")
    database(f"{ARM} --specs=nano.specs -c u.c", f"{ARM} --specs=nano.specs -c port.c")
    gen(f"{QUICK} -p . u.c")
    passes("test-target")


def check_a_gcc_that_is_not_installed_keeps_its_version():
    write("u.c", "int f(void) { return __GNUC__ * 100 + sizeof(long); }")
    database("/opt/absent/bin/gcc-47 -m32 -c u.c")
    returns("-p .", 4704)


def check_a_constant_that_is_programmed_later_proves_nothing():
    write("u.c", '__no_init const unsigned serial @ 0x0800FC00;\nconst short cal[2] __attribute__((section(".cal"))) = { 1, 2 };\n'
                 "int f(int i) { if (serial == 0xFFFFFFFFu) return 0; if (cal[i & 1] > 9) return 2; return 1; }")
    database("iccarm --cpu=Cortex-M3 -e -c u.c")
    gen("-p .")
    require(goals("branch", "infeasible") == goals("mutation", "infeasible") == 0 < goals("branch", "total"), "there is a proof")


def check_feature_tests_are_those_of_the_projects_compiler():
    write("u.c", "#include <stddef.h>\n#include <stdlib.h>\n#define HAS(name) __has_attribute(name)\nint f(void) {\n"
                 "#if HAS(optimize) && !__has_attribute(overloadable)\n return 1101;\n#endif\n return 2202; }")
    database("gcc -c u.c")
    returns("-p .", 1101)


def check_a_barrier_lets_memory_change():
    write("u.c", 'int flag;\nint f(void) { flag = 0; __asm volatile("" ::: "memory"); if (flag) return 9; return 2; }')
    database(f"{ARM} -c u.c")
    proves_nothing("-p .")
    passes("test-target")


def check_named_registers_are_scripted_and_checked():
    write("u.c", """
#include <intrinsics.h>
register char *stack_ptr __asm("sp");
void set_level(unsigned v) { register unsigned r __asm("basepri");
    r = v & 0xFF; }
int is_masked(void) { register unsigned r __asm("primask"); if (r) return 1; return 0; }
int has_stack(void) { __istate_t state = 0; return stack_ptr != 0 && !state; }""")
    keil("", "<File><FilePath>u.c</FilePath></File>")
    gen("-p k.uvprojx")
    require(not findings() and "asm_register_basepri" in test_text() and "asm_register_primask" in test_text(), test_text())
    catches("u.c", ("return 1", "return 3"), ("0xFF", "0"))


def check_a_conversion_that_newlib_nano_lacks_is_refused_by_name():
    write("u.c", '#include <stdio.h>\nint wide(char *b, unsigned long long v) { return snprintf(b, 24, "%d%%%llu", 1, v); }\n'
                 'int narrow(char *b, int v) { return snprintf(b, 24, "%%llu %ld", (long)v); }')
    database(f"{ARM} --specs=nano.specs -c u.c")
    require("%llu, which newlib-nano lacks" in gen(f"-p . {QUICK}"), "the conversion is not named")
    require("narrow(" in test_text() and "wide(" not in test_text(), "the wrong function is refused")
