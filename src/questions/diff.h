/* What does an edit change in behaviour? */
#ifndef DEEM_QUESTIONS_DIFF_H
#define DEEM_QUESTIONS_DIFF_H

#include "questions/knobs.h"

/* A moment, as the flags of `deem decide` and `deem plan` set one up. */
typedef struct Moment {
    const char *agent;
    const char *scenario; /* null for none */
    double at;
    Texts set, methods; /* each `name=value` */
    const char *goal;   /* null for a decision */
} Moment;

enum { OLD, NEW, SIDES };

/* What one side does in a moment. */
typedef struct Conduct {
    const char *pick;     /* the first that the other side lacks, or null */
    const char *picks;    /* all, in words */
    const char *fallback; /* the default action, if it runs; else null */
    bool has_plan;
    Texts steps;
} Conduct;

typedef struct Difference {
    const char *type;
    Moment moment;
    Conduct conducts[SIDES];
    uint64_t kind;
    uint32_t tries; /* at a simpler example of this kind */
} Difference;

typedef struct MovedShare {
    const char *scenario, *type, *option;
    double shares[SIDES];
} MovedShare;

typedef struct DiffRequest {
    Model *models[SIDES];
    Moment
        only; /* its `agent` and `scenario` narrow the search; its settings go into every moment */
    const char *profile, *level; /* null for each scenario's */
    const uint64_t *seed;        /* null for each scenario's */
    double seconds; /* of each scenario to play; NaN for a minute, or less for a crowd */
    double effort;  /* 1 for the command's */
    /* May be null. False ends the search early. */
    bool (*goes_on)(void *user, const char *doing);
    void *user;
} DiffRequest;

typedef struct Diff {
    ARRAY(Difference) differences;
    ARRAY(MovedShare) shares;
    Texts compared, only_in[SIDES]; /* agent types */
    Texts edited;                   /* the definitions that differ, such as `actions.flee` */
    Texts remarks;   /* in words, each other default action or cooldown that no example shows */
    uint64_t states; /* that were compared */
    bool is_cut_short;
} Diff;

/* Returns null, or why the two cannot be compared. The result lies in `arena`. */
const char *deem_diff(Arena *arena, const DiffRequest *request, Diff *diff);

#endif
