#include "interlocking.h"

#include <string.h>

#define BIT(n) (1u << (n))
#define NO_SIGNAL SIGNAL_COUNT

/* clang-format off */
const struct route_row control_table[ROUTE_COUNT] = {
    /*                  entry, next,  shunt, approach,  length, sections;  run over, flank, reversed */
    [WEST_TO_MAIN]   = {WH, ME,        false, WEST_LINE, 2, {WEST_POINTS, MAIN},      BIT(P1), 0,       0},
    [WEST_TO_LOOP]   = {WH, LE,        false, WEST_LINE, 2, {WEST_POINTS, LOOP},      BIT(P1), 0,       BIT(P1)},
    [EAST_TO_MAIN]   = {EH, MW,        false, EAST_LINE, 2, {EAST_POINTS, MAIN},      BIT(P2), BIT(P3), 0},
    [MAIN_TO_WEST]   = {MW, NO_SIGNAL, false, MAIN,      2, {WEST_POINTS, WEST_LINE}, BIT(P1), 0,       0},
    [MAIN_TO_EAST]   = {ME, NO_SIGNAL, false, MAIN,      2, {EAST_POINTS, EAST_LINE}, BIT(P2), BIT(P3), 0},
    [LOOP_TO_WEST]   = {LW, NO_SIGNAL, false, LOOP,      2, {WEST_POINTS, WEST_LINE}, BIT(P1), 0,       BIT(P1)},
    [LOOP_TO_SIDING] = {LE, NO_SIGNAL, true,  LOOP,      2, {LOOP_POINTS, SIDING},    BIT(P3), 0,       0},
    [SIDING_TO_LOOP] = {SD, LW,        true,  SIDING,    2, {LOOP_POINTS, LOOP},      BIT(P3), 0,       0},
    [EAST_TO_LOOP]   = {EH, LW,        false, EAST_LINE, 3, {EAST_POINTS, LOOP_POINTS, LOOP},
                        BIT(P2) | BIT(P3), 0, BIT(P2) | BIT(P3)},
    [LOOP_TO_EAST]   = {LE, NO_SIGNAL, false, LOOP,      3, {LOOP_POINTS, EAST_POINTS, EAST_LINE},
                        BIT(P2) | BIT(P3), 0, BIT(P2) | BIT(P3)},
};
/* clang-format on */

static const enum section section_of_points[POINTS_COUNT] = {WEST_POINTS, EAST_POINTS, LOOP_POINTS};

enum route_phase {
    ROUTE_FREE,
    ROUTE_SET,     /* locked; its signal may clear */
    ROUTE_SPOILT,  /* locked, but something failed, so its signal stays red until it is set anew */
    ROUTE_TIMING,  /* cancelled in front of a train, and locked until that must have stopped */
    ROUTE_ENTERED, /* a train has passed its signal, and releases it section by section */
};

struct route_state {
    enum route_phase phase;
    uint8_t held;     /* the sections that it still locks */
    uint8_t released; /* how many it has given up */
    bool has_cleared; /* whether a driver may have seen its signal clear */
    uint16_t seconds_left;
};

static struct {
    struct route_state routes[ROUTE_COUNT];
    enum aspect aspects[SIGNAL_COUNT];
    uint8_t travel_left[POINTS_COUNT]; /* seconds */
    uint8_t occupied;                  /* sets of sections */
    uint8_t faulty;
    uint8_t reversed; /* sets of points */
    uint8_t undetected;
    uint8_t thrown_under_train;
    bool emergency;
} station;

static unsigned sections_of(const struct route_row* row) {
    unsigned sections = 0;
    for (unsigned i = 0; i < row->length; i++) {
        sections |= BIT(row->sections[i]);
    }
    return sections;
}

/* A failed track circuit may hide a train. */
static unsigned blocked_sections(void) {
    return station.occupied | station.faulty;
}

static unsigned points_in(unsigned sections) {
    unsigned points = 0;
    for (unsigned p = 0; p < POINTS_COUNT; p++) {
        if (sections & BIT(section_of_points[p])) {
            points |= BIT(p);
        }
    }
    return points;
}

/* Points in a route are freed with their section, and flank points with the whole route. */
static unsigned points_locked_by(unsigned route) {
    const unsigned held = station.routes[route].held;
    return held == 0 ? 0 : points_in(held) | control_table[route].flank;
}

static unsigned immovable_points(void) {
    unsigned points = points_in(blocked_sections());
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        points |= points_locked_by(r);
    }
    return points;
}

static unsigned unproven_points(void) {
    unsigned points = station.undetected;
    for (unsigned p = 0; p < POINTS_COUNT; p++) {
        if (station.travel_left[p] > 0) {
            points |= BIT(p);
        }
    }
    return points;
}

static unsigned points_to_throw(const struct route_row* row) {
    return (station.reversed ^ row->reversed) & (row->run_over | row->flank);
}

static void throw_points(unsigned points) {
    station.thrown_under_train |= points & points_in(blocked_sections());
    station.reversed ^= points;
    for (unsigned p = 0; p < POINTS_COUNT; p++) {
        if (points & BIT(p)) {
            station.travel_left[p] = POINTS_TRAVEL_SECONDS;
        }
    }
}

static void free_route(struct route_state* state) {
    state->phase = ROUTE_FREE;
    state->held = 0;
}

/* A section is released once the train has left it for the next. The last goes with the one
 * before it, for the train then stands there. */
static void release_behind_train(const struct route_row* row, struct route_state* state) {
    while (state->released + 1 < row->length) {
        const unsigned section = BIT(row->sections[state->released]);
        const unsigned next = BIT(row->sections[state->released + 1]);
        if ((blocked_sections() & section) || !(station.occupied & next)) {
            return;
        }
        state->held &= ~section;
        state->released++;
    }
    free_route(state);
}

static bool may_clear(const struct route_row* row) {
    return !station.emergency && !(blocked_sections() & sections_of(row)) &&
           !(unproven_points() & (row->run_over | row->flank));
}

static bool shows_main_proceed(enum signal signal) {
    return station.aspects[signal] == YELLOW || station.aspects[signal] == GREEN;
}

static void update_signals(void) {
    memset(station.aspects, 0, sizeof station.aspects);
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        const struct route_row* row = &control_table[r];
        struct route_state* state = &station.routes[r];
        if (state->phase != ROUTE_SET) {
            continue;
        }
        if (may_clear(row)) {
            state->has_cleared = true;
            station.aspects[row->entry] = row->shunt ? SHUNT : YELLOW;
        } else if (state->has_cleared) {
            state->phase = ROUTE_SPOILT;
        }
    }
    /* Green promises that the next signal is clear too. Over reversed points, yellow is the most.
     */
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        const struct route_row* row = &control_table[r];
        if (station.routes[r].phase == ROUTE_SET && station.aspects[row->entry] == YELLOW &&
            row->reversed == 0 && (row->next == NO_SIGNAL || shows_main_proceed(row->next))) {
            station.aspects[row->entry] = GREEN;
        }
    }
}

void il_init(void) {
    memset(&station, 0, sizeof station);
}

enum il_result il_route_available(enum route route) {
    if ((unsigned)route >= ROUTE_COUNT) {
        return IL_NO_SUCH_THING;
    }
    const struct route_row* row = &control_table[route];
    if (station.emergency) {
        return IL_EMERGENCY;
    }
    if (station.routes[route].phase != ROUTE_FREE) {
        return IL_WRONG_STATE;
    }
    for (unsigned other = 0; other < ROUTE_COUNT; other++) {
        if (station.routes[other].held & sections_of(row)) {
            return IL_CONFLICT;
        }
    }
    if (blocked_sections() & sections_of(row)) {
        return IL_OCCUPIED;
    }
    if (points_to_throw(row) & immovable_points()) {
        return IL_POINTS_LOCKED;
    }
    return IL_OK;
}

enum il_result il_set_route(enum route route) {
    const enum il_result result = il_route_available(route);
    if (result != IL_OK) {
        return result;
    }
    throw_points(points_to_throw(&control_table[route]));
    station.routes[route] =
        (struct route_state){.phase = ROUTE_SET, .held = sections_of(&control_table[route])};
    update_signals();
    return IL_OK;
}

enum il_result il_cancel_route(enum route route) {
    if ((unsigned)route >= ROUTE_COUNT) {
        return IL_NO_SUCH_THING;
    }
    const struct route_row* row = &control_table[route];
    struct route_state* state = &station.routes[route];
    if (state->phase == ROUTE_FREE || state->phase == ROUTE_TIMING) {
        return IL_WRONG_STATE;
    }
    if (state->phase == ROUTE_ENTERED && (station.occupied & state->held)) {
        return IL_OCCUPIED;
    }
    /* Approach locking: a driver who has seen the signal clear may be unable to stop at it. A
     * train that entered and then vanished from the track circuits gets the same time. */
    if (state->phase == ROUTE_ENTERED ||
        (state->has_cleared && (blocked_sections() & BIT(row->approach)))) {
        state->phase = ROUTE_TIMING;
        state->seconds_left = row->shunt ? SHUNT_RELEASE_SECONDS : MAIN_RELEASE_SECONDS;
    } else {
        free_route(state);
    }
    update_signals();
    return IL_OK;
}

enum il_result il_move_points(enum points points, enum position position) {
    if ((unsigned)points >= POINTS_COUNT || (unsigned)position > REVERSE) {
        return IL_NO_SUCH_THING;
    }
    if (immovable_points() & BIT(points)) {
        return IL_POINTS_LOCKED;
    }
    throw_points((station.reversed ^ ((unsigned)position << points)) & BIT(points));
    return IL_OK;
}

enum il_result il_reset_track(enum section section) {
    if ((unsigned)section >= SECTION_COUNT) {
        return IL_NO_SUCH_THING;
    }
    if (!(station.faulty & BIT(section))) {
        return IL_WRONG_STATE;
    }
    if (station.occupied & BIT(section)) {
        return IL_OCCUPIED;
    }
    station.faulty &= ~BIT(section);
    update_signals();
    return IL_OK;
}

void il_emergency_stop(bool on) {
    station.emergency = on;
    update_signals();
}

enum il_result il_track_occupied(enum section section) {
    if ((unsigned)section >= SECTION_COUNT) {
        return IL_NO_SUCH_THING;
    }
    station.occupied |= BIT(section);
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        if ((station.routes[r].held & BIT(section)) && control_table[r].sections[0] == section) {
            station.routes[r].phase = ROUTE_ENTERED;
        }
    }
    update_signals();
    return IL_OK;
}

enum il_result il_track_clear(enum section section) {
    if ((unsigned)section >= SECTION_COUNT) {
        return IL_NO_SUCH_THING;
    }
    station.occupied &= ~BIT(section);
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        if (station.routes[r].phase == ROUTE_ENTERED) {
            release_behind_train(&control_table[r], &station.routes[r]);
        }
    }
    update_signals();
    return IL_OK;
}

enum il_result il_track_fault(enum section section) {
    if ((unsigned)section >= SECTION_COUNT) {
        return IL_NO_SUCH_THING;
    }
    station.faulty |= BIT(section);
    update_signals();
    return IL_OK;
}

enum il_result il_points_detection(enum points points, bool healthy) {
    if ((unsigned)points >= POINTS_COUNT) {
        return IL_NO_SUCH_THING;
    }
    if (healthy) {
        station.undetected &= ~BIT(points);
    } else {
        station.undetected |= BIT(points);
    }
    update_signals();
    return IL_OK;
}

void il_tick(uint16_t seconds) {
    for (unsigned p = 0; p < POINTS_COUNT; p++) {
        station.travel_left[p] =
            seconds < station.travel_left[p] ? station.travel_left[p] - seconds : 0;
    }
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        struct route_state* state = &station.routes[r];
        if (state->phase != ROUTE_TIMING) {
            continue;
        }
        if (seconds < state->seconds_left) {
            state->seconds_left -= seconds;
        } else {
            free_route(state);
        }
    }
    update_signals();
}

enum aspect il_aspect(enum signal signal) {
    return (unsigned)signal < SIGNAL_COUNT ? station.aspects[signal] : RED;
}

/* The rules gather their violations as bits, so they have no branch that only a fault takes. */

bool il_no_routes_conflict(void) {
    unsigned held = 0;
    unsigned held_twice = 0;
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        held_twice |= held & station.routes[r].held;
        held |= station.routes[r].held;
    }
    return held_twice == 0;
}

bool il_locked_points_lie_right(void) {
    unsigned wrong = 0;
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        if (station.routes[r].held != 0) {
            const unsigned needed = points_in(station.routes[r].held) | control_table[r].flank;
            wrong |= (station.reversed ^ control_table[r].reversed) & needed;
        }
    }
    return wrong == 0;
}

bool il_proceed_only_over_safe_routes(void) {
    unsigned justified = 0;
    unsigned proceeding = 0;
    for (unsigned r = 0; r < ROUTE_COUNT; r++) {
        const struct route_row* row = &control_table[r];
        const unsigned points = row->run_over | row->flank;
        const unsigned dangers = (station.routes[r].held ^ sections_of(row)) |
                                 ((station.occupied | station.faulty) & sections_of(row)) |
                                 ((station.reversed ^ row->reversed) & points) |
                                 (unproven_points() & points) | station.emergency;
        justified |= (unsigned)(dangers == 0) << row->entry;
        proceeding |= (unsigned)(station.aspects[row->entry] != RED) << row->entry;
    }
    return (proceeding & ~justified) == 0;
}

bool il_points_rest_under_trains(void) {
    return station.thrown_under_train == 0;
}

bool il_route_waits_for_near_train(enum route route) {
    const struct route_state* state = &station.routes[(unsigned)route % ROUTE_COUNT];
    const enum section approach = control_table[(unsigned)route % ROUTE_COUNT].approach;
    return (state->has_cleared & (station.occupied >> approach) & (state->held == 0)) == 0;
}
