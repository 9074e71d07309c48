"""Each mutant that counts as killed fails `make test` when it is made in the source."""

from harness import *

CONFIRM = Path(__file__).resolve().parents[2] / "bench/gen/confirm-kills"


def kills_are_true(source: str, least: int, flags: str = "") -> None:
    write("u.c", source)
    gen(f"u.c -- {flags}")
    require(goals("mutation", "covered") >= least, f"only {goals('mutation', 'covered')} mutants are killed")
    status, output = sh(f"{CONFIRM} suite --count 100", expect=None)
    require(status == 0, output)


def check_a_loop_that_is_only_long():
    kills_are_true("""
volatile int sink;
int wait(int slow)
{
    for (int i = 0; i < (slow ? 3 : 600000) && !(slow == 0); i++)
        sink = 1;
    return 7;
}
int settle(unsigned n) { if (n > 9) return 0; while (n) n--; return 0; }""", 3)


def check_a_loop_that_never_ends():
    write("u.c", "struct node { struct node *next; };\n"
                 "void walk(const struct node *n)\n{\n    while (n)\n        n = n->next;\n}")
    gen("u.c")
    require("n = n->next is deleted" not in Path("suite/report.json").read_text(), "the endless loop is no kill")
    catches("u.c", ("n = n->next;", ";"))


def check_members_that_a_mutant_leaves_unset():
    kills_are_true("""
struct pair { char a; int b; };
void send(const char *text);
struct pair zero(void) { struct pair p; p.a = 0; p.b = 0; return p; }
int sum(int x) { struct pair p; p.b = 0; return p.b + x; }
void blank(void) { char text[4]; text[0] = 0; send(text); }""", 4, "-m32")


def check_faults_that_a_plain_build_survives():
    kills_are_true("""
#include <stdio.h>
#include <string.h>
int name(char *to, const char *s) { if (!s) s = "(null)"; return snprintf(to, 1, "%s", s); }
void clear(char *p) { if (p) memset(p, 0, 0); }
int inverse(unsigned x) { if (x == 0) return 0; return 1 / x; }""", 4)


def check_equal_texts_at_other_addresses():
    kills_are_true("""
#include <stdlib.h>
char spare[3] = "ok";
const char *word(int i) { if (i > 3) return spare; return "ok"; }
char *fresh(int big) { free(malloc(big ? 200 : 1)); char *p = malloc(2); if (p) { p[0] = 5; p[1] = 6; } return p; }""", 4)


def check_an_endless_loop_that_is_left_by_steps():
    kills_are_true("""
void kick(void); int rounds;
void task(void) { for (;;) { rounds++; kick(); kick(); } }""", 1)


def check_a_write_to_registers_that_the_test_does_not_watch():
    kills_are_true("""
struct uart { volatile unsigned data; };
void put(struct uart *u, int on) { if (on > 4) u->data = 0; }""", 2)


def check_a_check_that_the_replay_drops():
    kills_are_true("void note(int line, int code);\nvoid f(int x) { note(__LINE__ + x, 3); }", 1)
