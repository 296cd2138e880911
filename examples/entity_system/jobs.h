/* The game's own job system: a few threads, and a table of work. */
#ifndef JOBS_H
#define JOBS_H

#include <pthread.h>
#include <stdbool.h>

enum { MAX_WORKERS = 16, MAX_JOBS = 64 };

typedef struct Job {
    enum { FREE, WAITING, RUNNING, DONE } state;
    void (*run)(void *argument);
    void *argument;
} Job;

typedef struct Jobs {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t workers[MAX_WORKERS];
    int worker_count;
    bool is_stopping;
    Job slots[MAX_JOBS];
} Jobs;

/* With no workers, or if none can start, a job runs when it is waited for. */
void jobs_start(Jobs *jobs, int workers);
void jobs_stop(Jobs *jobs);

/* Null if there was no room, and so the job has already run. */
Job *jobs_add(Jobs *jobs, void (*run)(void *argument), void *argument);
void jobs_wait(Jobs *jobs, Job *job);

#endif
