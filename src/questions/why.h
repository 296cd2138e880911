/* Why is this not picked, and what would it take? */
#ifndef DEEM_QUESTIONS_WHY_H
#define DEEM_QUESTIONS_WHY_H

#include "host/text/plan_text.h"
#include "planner/planner.h"
#include "questions/knobs.h"
#include "questions/variant.h"

typedef struct Change {
    const Input *input;
    Value to;
} Change;

/* Changes that make it the pick together. */
typedef struct WayToWin {
    ARRAY(Change) changes;
    double size;
} WayToWin;

typedef ARRAY(WayToWin) Ways;

typedef struct WhyNot {
    bool is_picked;
    bool is_fallback;      /* it is asked about as the default action, which runs unpicked */
    const char *picks;     /* in words */
    const char *beaten_by; /* null if it is picked or dropped */
    const char *dropped;   /* as deem_drop_word gives it, or null */
    WhyLines reasons;
    bool is_hopeless; /* no variable bears on what holds it back */
    Ways ways;        /* the smallest first */
} WhyNot;

/* The probe's world is left as it was. False with the inspector's error set. */
bool deem_why_not(Probe *probe, const Mention *option, WhyNot *why);

/* why_argument.c: of a value that the parameter's domain lacks now. */
const char *deem_unoffered_reason(const Probe *probe, const Parameter *parameter, Value value);

/* ways.c */
Ways deem_find_ways(Probe *probe, const Target *target);

typedef struct WhyNotStep {
    PlanText plan;
    bool is_in_plan;
    PlanText plan_with; /* its outcome is DEEM_PLAN_IDLE if it was not looked for */
    WhyLines reasons;
} WhyNotStep;

/* why_step.c: the same for an action that a plan leaves out. `variant` has the files of the
 * inspector's model. The world may be left with another model, and is then fit only to be closed.
 */
bool deem_why_not_step(Inspector *inspector, Variant variant, const Mention *goal,
                       const Mention *action, WhyNotStep *why);

#endif
