/* A route-setting interlocking for a station on a single line.
 *
 *                         LW |<      LOOP       >| LE      P3  |< SD
 *                         .--------------------------------o-------------]  SIDING
 *                        /                    LOOP_POINTS   \
 *   WEST_LINE   >| WH   /  MW |<     MAIN      >| ME         \    EH |<   EAST_LINE
 *   -------------------o--------------------------------------o-----------------
 *                      P1  WEST_POINTS                        P2  EAST_POINTS
 *
 * Normal points lead straight on, so a normal P3 leads into the siding and traps whatever runs
 * out of the loop. The code is an example for Jackdaw, not for a railway.
 */
#ifndef INTERLOCKING_H
#define INTERLOCKING_H

#include <stdbool.h>
#include <stdint.h>

enum section {
    WEST_LINE,
    WEST_POINTS,
    MAIN,
    LOOP,
    LOOP_POINTS,
    SIDING,
    EAST_POINTS,
    EAST_LINE,
    SECTION_COUNT
};

enum points { P1, P2, P3, POINTS_COUNT };
enum position { NORMAL, REVERSE };
enum signal { WH, EH, MW, ME, LW, LE, SD, SIGNAL_COUNT };
enum aspect { RED, YELLOW, GREEN, SHUNT };

enum route {
    WEST_TO_MAIN,
    WEST_TO_LOOP,
    EAST_TO_MAIN,
    MAIN_TO_WEST,
    MAIN_TO_EAST,
    LOOP_TO_WEST,
    LOOP_TO_SIDING,
    SIDING_TO_LOOP,
    EAST_TO_LOOP,
    LOOP_TO_EAST,
    ROUTE_COUNT
};

enum il_result {
    IL_OK,
    IL_NO_SUCH_THING,
    IL_WRONG_STATE,
    IL_CONFLICT,
    IL_OCCUPIED,
    IL_POINTS_LOCKED,
    IL_EMERGENCY
};

enum {
    POINTS_TRAVEL_SECONDS = 4,
    SHUNT_RELEASE_SECONDS = 30,
    MAIN_RELEASE_SECONDS = 120,
    LONGEST_ROUTE = 3
};

/* One row of the control table. Sets of points have a bit for each. */
struct route_row {
    enum signal entry;
    enum signal next; /* SIGNAL_COUNT where the route leaves the station or ends at buffers */
    bool shunt;
    enum section approach;
    uint8_t length;
    enum section sections[LONGEST_ROUTE]; /* in the order of travel */
    uint8_t run_over;                     /* the points in the route */
    uint8_t flank;                        /* the points that keep other vehicles away from it */
    uint8_t reversed;                     /* those of both that must lie reverse */
};

extern const struct route_row control_table[ROUTE_COUNT];

void il_init(void);

/* The signaller's commands. */
enum il_result il_set_route(enum route route);
enum il_result il_cancel_route(enum route route);
enum il_result il_move_points(enum points points, enum position position);
enum il_result il_reset_track(enum section section);
void il_emergency_stop(bool on);

/* Reports from the trackside. */
enum il_result il_track_occupied(enum section section);
enum il_result il_track_clear(enum section section);
enum il_result il_track_fault(enum section section);
enum il_result il_points_detection(enum points points, bool healthy);
void il_tick(uint16_t seconds);

/* What il_set_route would answer. */
enum il_result il_route_available(enum route route);
enum aspect il_aspect(enum signal signal);

/* The safety rules, which must hold after every call. jackdaw.toml names them. */
bool il_no_routes_conflict(void);
bool il_locked_points_lie_right(void);
bool il_proceed_only_over_safe_routes(void);
bool il_points_rest_under_trains(void);
/* Approach locking. This one holds just after the route is cancelled. */
bool il_route_waits_for_near_train(enum route route);

#endif
