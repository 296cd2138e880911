/* What the agents of one or more worlds did with their time, added up by agent type. */
#ifndef DEEM_HOST_TESTING_TIME_REPORT_H
#define DEEM_HOST_TESTING_TIME_REPORT_H

#include "host/text/value_text.h"
#include "state/social.h"

/* An agent flips if it returns this soon to what it dropped, and drops its second choice for it. */
#define FLIP_SECONDS 5

/* Where to look for something in a run. */
typedef struct Occasion {
    const char *agent;
    double time;
    uint64_t seed;
} Occasion;

/* One way in which an option has ended without success. */
typedef struct Stopper {
    const char *text;
    uint64_t count;
} Stopper;

typedef ARRAY(Stopper) Stoppers;

/* An action that starts this often and never succeeds is remarked on. */
enum { OFTEN = 3 };

typedef struct OptionCount {
    const char *name;
    bool is_goal;
    bool is_action_goal; /* the goal by which an action on request is done; the action tells of both
                          */
    bool is_on_request, was_asked;
    double seconds;
    uint64_t started, succeeded, failed, stopped, no_plan;
    const char *failure, *no_plan_reason; /* the first of each, or null */
    Stoppers stoppers; /* what ended it without success, such as "`cough` interrupts it" */
    bool is_fallback;
} OptionCount;

/* The requests and orders that agents of one type have made for one action or goal. */
typedef struct RequestCount {
    const char *name;
    uint64_t asked;
    uint64_t closed[REQUEST_STATUS_COUNT]; /* by RequestStatus */
} RequestCount;

typedef struct FlipCount {
    const char *from, *to; /* of the first, with their arguments */
    uint64_t count;
    Occasion first;
} FlipCount;

/* The writes of one effect that its variable could not hold. */
typedef struct ClampCount {
    const char *action, *effect, *variable;
    uint64_t count;
    Occasion first;
} ClampCount;

/* A sensor whose `count` is read, and that has held all that it can. */
typedef struct FullSensor {
    const char *name;
    uint32_t max;
    Occasion first;
} FullSensor;

typedef struct TypeCount {
    const char *name;
    bool is_squad; /* which waits where others are idle */
    uint64_t agents;
    double seconds;      /* that they were in a world, all together */
    double idle_seconds; /* with no action, or only the default one */
    double longest_idle;
    Occasion longest_idler;
    ARRAY(OptionCount) options;
    ARRAY(FlipCount) flips;
    ARRAY(RequestCount) requests;
    ARRAY(ClampCount) clamps;
    ARRAY(FullSensor) full_sensors;
    Map option_indexes, flip_indexes, request_indexes, clamp_indexes, sensor_indexes;
} TypeCount;

/* Zeroed, with `arena` set, is ready for use. It goes by names, so it outlasts reloads. */
typedef struct TimeReport {
    Arena *arena;
    ARRAY(TypeCount) types;
    Map type_indexes;
    ARRAY(struct Life) lives; /* by slot */
} TimeReport;

/* Starts counting an agent, amid whatever it is doing. Other entities are ignored. */
void deem_time_report_enrol(TimeReport *time_report, const Inspector *inspector,
                            deem_entity entity);

void deem_time_report_note(TimeReport *time_report, const Inspector *inspector, const char *type,
                           const deem_event *event);

/* Counts what a tick has done without an event: clamped writes and full sensors. */
void deem_time_report_note_limits(TimeReport *time_report, const Inspector *inspector);

/* Takes every event, also of agents that are not counted, as those may ask one that is. */
void deem_time_report_add_event(TimeReport *time_report, const Inspector *inspector,
                                const deem_event *event);

/* Counts up to the world's present time, and lets go of its agents. Another world may follow. */
void deem_time_report_close(TimeReport *time_report, const Inspector *inspector);

#endif
