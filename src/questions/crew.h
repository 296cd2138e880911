/* Shares jobs out among the machine's cores. */
#ifndef DEEM_QUESTIONS_CREW_H
#define DEEM_QUESTIONS_CREW_H

#include "host/testing/test.h"

/* Those that this process may run on. */
uint32_t deem_core_count(void);

/* `arena` is the thread's own, and is emptied after the job. */
typedef void CrewJob(void *context, uint32_t index, Arena *arena);

/* Returns when all `count` jobs are done. If one runs out of memory, so does `like`. */
void deem_share_out(const Arena *like, uint32_t threads, uint32_t count, CrewJob *job,
                    void *context);

typedef struct Sharing {
    uint32_t threads;
    /* May be null. False leaves the trial unjudged. Any thread. */
    bool (*goes_on)(void *user);
    void *user;
} Sharing;

/* Runs a test with its seeds shared among threads. The trial has the world of the first seed. */
Trial *deem_trial_run_shared(Arena *arena, Model *model, const Test *test, Sharing sharing);

/* As deem_test_run, with the seeds shared among threads. The result is the same for any number. */
Failures deem_test_run_shared(Arena *arena, Model *model, const Test *test, uint32_t threads);

#endif
