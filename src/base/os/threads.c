#if !defined(_WIN32)
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#endif

#include "base/os/threads.h"

#include "base/os/atomic.h"
#include "base/os/threads_system.h"

/* A tick's phases follow each other closely, and waking a thread takes longer than many do. */
#define SPIN_SECONDS 100e-6

/* `gate` counts the members at work, and has this added while others may still join. */
enum { GATE_OPEN = 1 << 20 };

typedef struct Member {
    Team *team;
    uint32_t number;
    Thread thread;
} Member;

struct Team {
    Allocator allocator;
    size_t bytes;
    Signal signal;
    Atomic round, gate, sleepers, is_ending;
    void (*work)(void *context, uint32_t member);
    void *context;
    uint32_t started;
    Member members[];
};

double deem_clock(void) {
    return system_clock();
}

static void await_round(Team *team, int32_t last) {
    for (double until = deem_clock() + SPIN_SECONDS; deem_clock() < until;) {
        if (atomic_get(&team->round) != last) return;
    }
    signal_lock(&team->signal);
    atomic_add(&team->sleepers, 1);
    while (atomic_get(&team->round) == last) signal_wait(&team->signal);
    atomic_add(&team->sleepers, -1);
    signal_unlock(&team->signal);
}

static void announce_round(Team *team) {
    atomic_add(&team->round, 1);
    if (!atomic_get(&team->sleepers)) return;
    signal_lock(&team->signal);
    signal_wake_all(&team->signal);
    signal_unlock(&team->signal);
}

static THREAD_RESULT serve(void *argument) {
    Member *member = argument;
    Team *team = member->team;
    for (int32_t last = 0;;) {
        await_round(team, last);
        last = atomic_get(&team->round);
        if (atomic_get(&team->is_ending)) break;
        if (atomic_add(&team->gate, 1) >= GATE_OPEN) team->work(team->context, member->number);
        atomic_add(&team->gate, -1);
    }
    return 0;
}

void deem_thread_yield(void) {
    thread_yield();
}

void deem_team_run(Team *team, void (*work)(void *context, uint32_t member), void *context) {
    team->work = work;
    team->context = context;
    atomic_add(&team->gate, GATE_OPEN);
    announce_round(team);
    work(context, 0);
    atomic_add(&team->gate, -GATE_OPEN);
    for (uint32_t tries = 0; atomic_get(&team->gate); tries++) {
        if (tries > 1000) thread_yield();
    }
}

Team *deem_team_create(const Allocator *allocator, uint32_t size) {
    size_t bytes = sizeof(Team) + size * sizeof(Member);
    Team *team = deem_allocate(allocator, bytes);
    if (!team) return NULL;
    team->allocator = *allocator;
    team->bytes = bytes;
    if (!signal_create(&team->signal)) {
        deem_free(allocator, team, bytes);
        return NULL;
    }
    for (; team->started < size; team->started++) {
        Member *member = &team->members[team->started];
        *member = (Member){team, team->started + 1};
        if (thread_start(&member->thread, serve, member)) continue;
        deem_team_destroy(team);
        return NULL;
    }
    return team;
}

void deem_team_destroy(Team *team) {
    if (!team) return;
    atomic_swap(&team->is_ending, 1);
    announce_round(team);
    for (uint32_t i = 0; i < team->started; i++) thread_join(team->members[i].thread);
    signal_destroy(&team->signal);
    Allocator allocator = team->allocator;
    deem_free(&allocator, team, team->bytes);
}
