/* Drives the interlocking as signallers and trains would, and prints the panel's noisy log.
 *
 *   simulator JOBS SEED [USEFUL]
 *
 * Each job starts with an empty station. Its next operation depends on the two before it, so the
 * log's true order is 2. The file USEFUL gets the lines that are not noise.
 */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "interlocking.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

enum operation {
    END,
    START,
    SET,
    REFUSED,
    CANCEL,
    MOVE,
    WAIT,
    NEAR,
    ENTER,
    LEAVE,
    FAIL,
    RESET,
    ANY
};

struct choice {
    enum operation next;
    unsigned percent;
};

static const struct habit {
    enum operation before_last, last;
    struct choice choices[3];
} habits[] = {
    {ANY, START, {{SET, 75}, {MOVE, 15}, {FAIL, 10}}},
    {ANY, MOVE, {{SET, 80}, {END, 20}}},
    {ANY, FAIL, {{RESET, 90}, {END, 10}}},
    {ANY, RESET, {{SET, 70}, {END, 30}}},
    {ANY, SET, {{WAIT, 100}}},
    {SET, WAIT, {{NEAR, 70}, {REFUSED, 15}, {CANCEL, 15}}},
    {ANY, REFUSED, {{NEAR, 80}, {CANCEL, 20}}},
    {ANY, NEAR, {{ENTER, 88}, {CANCEL, 12}}},
    {NEAR, CANCEL, {{WAIT, 100}}},
    {ANY, CANCEL, {{SET, 60}, {END, 40}}},
    {CANCEL, WAIT, {{SET, 50}, {END, 50}}},
    {NEAR, ENTER, {{ENTER, 100}}},
    {ENTER, ENTER, {{LEAVE, 100}}},
    {ENTER, LEAVE, {{LEAVE, 100}}},
    {LEAVE, LEAVE, {{END, 100}}},
};

/* No train of this timetable uses the east end of the loop. */
static const unsigned route_weights[ROUTE_COUNT] = {30, 10, 30, 25, 25, 10, 3, 3, 0, 0};
static const char* const desks[] = {"north", "south", "centre", "relief"};

static uint64_t random_state;
static uint64_t milliseconds = 1709272800000u; /* 1 March 2024, 06:00 UTC */
static FILE* useful_file;

struct job {
    unsigned number;
    const char* desk;
    enum route route;
    enum section failed;
    enum operation before_last, last;
};

static unsigned below(unsigned bound) {
    random_state = random_state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(random_state >> 33) % bound;
}

static void log_line(bool useful, const struct job* job, const char* format, ...) {
    char line[200];
    const time_t seconds = (time_t)(milliseconds / 1000);
    size_t length = strftime(line, sizeof line, "%Y-%m-%dT%H:%M:%S", gmtime(&seconds));
    length += (size_t)sprintf(line + length, ".%03uZ session=%u ", (unsigned)(milliseconds % 1000),
                              job->number);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + length, sizeof line - length, format, arguments);
    va_end(arguments);
    puts(line);
    if (useful && useful_file != NULL) {
        fprintf(useful_file, "%s\n", line);
    }
    milliseconds += 50 + below(900);
}

/* Some of it shares its source, its level and most of its words with useful lines. */
static void log_noise(const struct job* job) {
    const unsigned kind = below(100);
    const unsigned small = below(8);
    const unsigned large = below(4000);
    if (kind < 45) {
        log_line(false, job, "DEBUG link: heartbeat %u from controller %u", large, small);
    } else if (kind < 60) {
        log_line(false, job, "INFO track: section %u polled, relay at %u mV", small, 900 + large);
    } else if (kind < 72) {
        log_line(false, job, "INFO panel: desk=%s redraw took %u ms", job->desk, large / 40);
    } else if (kind < 82) {
        log_line(false, job, "INFO panel: desk=%s preview route %u", job->desk, small);
    } else if (kind < 90) {
        log_line(false, job, "INFO clock: offset of %u us corrected", large);
    } else if (kind < 96) {
        log_line(false, job, "WARN link: frame %u repeated on channel %u", large, small);
    } else if (kind < 99) {
        log_line(false, job, "INFO power: battery at %u percent", 92 + small);
    } else {
        log_line(false, job, "WARN track: section %u ballast is wet", small);
    }
}

static enum operation next_operation(const struct job* job) {
    const struct habit* habit = habits;
    while (habit->last != job->last ||
           (habit->before_last != ANY && habit->before_last != job->before_last)) {
        habit++;
    }
    const struct choice* choice = habit->choices;
    for (unsigned draw = below(100); draw >= choice->percent; choice++) {
        draw -= choice->percent;
    }
    return choice->next;
}

static enum route pick_route(bool available) {
    for (;;) {
        const enum route route = (enum route)below(ROUTE_COUNT);
        if ((il_route_available(route) == IL_OK) == available &&
            (!available || below(30) < route_weights[route])) {
            return route;
        }
    }
}

static void require(bool holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "simulator: expected that %s\n", what);
        exit(1);
    }
}

static void signaller_acts(struct job* job, enum operation operation) {
    if (operation == SET) {
        job->route = pick_route(true);
        il_set_route(job->route);
        log_line(true, job, "INFO panel: desk=%s set route %u", job->desk, job->route);
    } else if (operation == REFUSED) {
        const enum route route = pick_route(false);
        log_line(true, job, "WARN panel: desk=%s route %u refused with code %u", job->desk, route,
                 il_set_route(route));
    } else if (operation == CANCEL) {
        require(il_cancel_route(job->route) == IL_OK, "a set route can be cancelled");
        log_line(true, job, "INFO panel: desk=%s cancel route %u", job->desk, job->route);
    } else if (operation == MOVE) {
        const enum points points = (enum points)below(POINTS_COUNT);
        const enum position position = (enum position)below(2);
        require(il_move_points(points, position) == IL_OK, "free points move");
        log_line(true, job, "INFO panel: desk=%s move points %u to position %u", job->desk, points,
                 position);
    } else {
        require(il_reset_track(job->failed) == IL_OK, "a failed section can be reset");
        log_line(true, job, "INFO panel: desk=%s reset section %u", job->desk, job->failed);
    }
}

static void perform(struct job* job, enum operation operation) {
    const struct route_row* row = &control_table[job->route];
    if (operation == WAIT) {
        const unsigned seconds = job->last == CANCEL ? MAIN_RELEASE_SECONDS + below(60)
                                                     : POINTS_TRAVEL_SECONDS + below(20);
        il_tick((uint16_t)seconds);
        milliseconds += seconds * 1000u;
        log_line(true, job, "INFO clock: waited %u s", seconds);
    } else if (operation == NEAR) {
        require(il_aspect(row->entry) != RED, "the signal of a set route clears");
        il_track_occupied(row->approach);
        log_line(true, job, "INFO track: train nears signal on section %u", row->approach);
    } else if (operation == ENTER) {
        const enum section section = row->sections[job->last == ENTER];
        il_track_occupied(section);
        log_line(true, job, "INFO track: section %u occupied", section);
    } else if (operation == LEAVE) {
        const enum section section = job->last == LEAVE ? row->sections[0] : row->approach;
        il_track_clear(section);
        require(job->last != LEAVE || il_route_available(job->route) == IL_OCCUPIED,
                "a train releases its route");
        log_line(true, job, "INFO track: section %u clear", section);
    } else if (operation == FAIL) {
        job->failed = (enum section)below(SECTION_COUNT);
        il_track_fault(job->failed);
        log_line(true, job, "WARN track: section %u failed", job->failed);
    } else {
        signaller_acts(job, operation);
    }
}

static void run_job(unsigned number) {
    struct job job = {.number = number, .desk = desks[below(COUNT(desks))], .last = START};
    il_init();
    for (enum operation operation; (operation = next_operation(&job)) != END;) {
        while (below(5) < 3) {
            log_noise(&job);
        }
        perform(&job, operation);
        require(il_no_routes_conflict() && il_locked_points_lie_right() &&
                    il_proceed_only_over_safe_routes() && il_points_rest_under_trains(),
                "the safety rules hold");
        job.before_last = job.last;
        job.last = operation;
    }
    milliseconds += 600000u + below(600000);
}

int main(int argc, char** argv) {
    if (argc < 3 || argc > 4) {
        fputs("usage: simulator JOBS SEED [USEFUL]\n", stderr);
        return 2;
    }
    if (argc == 4 && (useful_file = fopen(argv[3], "w")) == NULL) {
        perror(argv[3]);
        return 2;
    }
    random_state = strtoull(argv[2], NULL, 10);
    const unsigned long jobs = strtoul(argv[1], NULL, 10);
    for (unsigned job = 1; job <= jobs; job++) {
        run_job(job);
    }
    return 0;
}
