#include "jobs.h"

#include <stddef.h>

/* These two are called with the lock held. */

static Job *find(Jobs *jobs, unsigned state) {
    for (Job *job = jobs->slots; job < jobs->slots + MAX_JOBS; job++) {
        if (job->state == state) return job;
    }
    return NULL;
}

static void help_or_sleep(Jobs *jobs) {
    Job *job = find(jobs, WAITING);
    if (!job) {
        pthread_cond_wait(&jobs->changed, &jobs->lock);
        return;
    }
    job->state = RUNNING;
    pthread_mutex_unlock(&jobs->lock);
    job->run(job->argument);
    pthread_mutex_lock(&jobs->lock);
    job->state = DONE;
    pthread_cond_broadcast(&jobs->changed);
}

static void *work(void *argument) {
    Jobs *jobs = argument;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->is_stopping) help_or_sleep(jobs);
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

void jobs_start(Jobs *jobs, int workers) {
    *jobs = (Jobs){0};
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->changed, NULL);
    for (int i = 0; i < workers && i < MAX_WORKERS; i++) {
        if (!pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs)) {
            jobs->worker_count++;
        }
    }
}

void jobs_stop(Jobs *jobs) {
    pthread_mutex_lock(&jobs->lock);
    jobs->is_stopping = true;
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    for (int i = 0; i < jobs->worker_count; i++) pthread_join(jobs->workers[i], NULL);
    pthread_cond_destroy(&jobs->changed);
    pthread_mutex_destroy(&jobs->lock);
}

Job *jobs_add(Jobs *jobs, void (*run)(void *argument), void *argument) {
    pthread_mutex_lock(&jobs->lock);
    Job *job = find(jobs, FREE);
    if (job) *job = (Job){WAITING, run, argument};
    pthread_cond_broadcast(&jobs->changed);
    pthread_mutex_unlock(&jobs->lock);
    if (!job) run(argument);
    return job;
}

void jobs_wait(Jobs *jobs, Job *job) {
    pthread_mutex_lock(&jobs->lock);
    while (job->state != DONE) help_or_sleep(jobs);
    job->state = FREE;
    pthread_mutex_unlock(&jobs->lock);
}
