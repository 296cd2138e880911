/* Plays a moment's test without writing it anew. Private to the files of moments. */
#ifndef DEEM_HOST_TESTING_CAPTURE_REPLAY_H
#define DEEM_HOST_TESTING_CAPTURE_REPLAY_H

#include "host/testing/capture_scene.h"
#include "host/testing/test_capture.h"

/* How an option fares. A shorter test must agree on these, or it would pass for another reason. */
typedef struct Mark {
    const char *text, *detail;
    float score;
    deem_drop dropped;
} Mark;

typedef ARRAY(Mark) Marks;

typedef struct Job {
    Arena *arena;
    const CaptureRequest *request;
    TestCapture *moment;
    Scene scene;
    Load load;        /* the project with the test */
    const Test *test; /* in `load` */
    Inspector inspector;
    Marks marks;
    const Choice *wanted; /* of the live world, or null */
    const char *error;
} Job;

static inline const char *pick_text(const Choices *choices) {
    return choices->pick ? choices->pick->call.text : "none";
}

static inline bool draws(const Job *job) {
    const Choices *choices = &job->scene.choices;
    for (const Choice *inner = choices->pick; inner && (inner = group_of(choices, inner));) {
        if (draws_at_random(inner->ability->option->select)) return true;
    }
    return draws_at_random(choices->type->select);
}

static inline bool are_same_steps(Arena *arena, Texts a, Texts b) {
    return !strcmp(deem_join(arena, a, "\n"), deem_join(arena, b, "\n"));
}

/* Choices last until the next rehearsal. */

/* With the first seed that gives the pick, if any does. */
Choices deem_rehearse_for_pick(Job *job);

/* After a rehearsal. It has no steps unless a plan for the expected goal is soon found. */
Texts deem_rehearse_plan(Job *job);

/* Null stands for the test as far as it has been trimmed. */
bool deem_rehearsal_is_faithful(Job *job, const Test *test);

/* The pick, and the best of each action and goal apart from it. */
Marks deem_rehearsal_marks(Arena *arena, const Choices *choices);

/* Whether the test scores as the live agent does, wherever that owes nothing to its past. */
bool deem_rehearsal_scores_alike(const Job *job, const Choices *rehearsed);

#endif
