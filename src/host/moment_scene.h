/* A moment as facts that a test can state. Private to the files of moments. */
#ifndef DEEM_HOST_MOMENT_SCENE_H
#define DEEM_HOST_MOMENT_SCENE_H

#include "host/choices.h"

enum { MOST_ACTORS = 256, EXACT_DECIMALS = -1 };

/* An entity of the scene. */
typedef struct Actor {
    Slot slot;
    const char *name; /* in the test */
    bool is_fixed;    /* one of `entities`, which every test has as it is defined */
    bool is_kept;
} Actor;

typedef enum FactKind { FACT_OF_SPAWN, FACT_OF_STATE, FACT_OF_METHOD } FactKind;

/* The value of a variable or of a method. */
typedef struct Fact {
    FactKind kind;
    uint32_t actor; /* of a spawn */
    const Label *subject;
    deem_value value;
    bool is_kept;
    bool is_needed; /* the game answers it, so without it the test would depend on the game */
} Fact;

typedef struct Scene {
    Stage live; /* the game's world, which is only read */
    Choices choices;
    Slot agent;
    ARRAY(Actor) actors; /* oldest first */
    Map actor_by_slot;
    ARRAY(Fact) facts;
    Map fact_by_subject;
    Texts varying_methods; /* their answers differ from one option to another */
    uint32_t absent;       /* entities that there was no room for */
    uint64_t seed;
    const char *expected; /* the pick, as the test spells it */
} Scene;

/* `live` and `choices` are set. */
void deem_scene_observe(Scene *scene);

/* Gives every actor a name. With `are_own`, those that the game gave stay, though the project may
 * have other uses for them. */
void deem_scene_name(Scene *scene, bool are_own);

static inline Actor *scene_actor(const Scene *scene, Slot slot) {
    uint32_t index = map_get(&scene->actor_by_slot, slot);
    return index == NO_INDEX ? NULL : &scene->actors.items[index];
}

/* Whether it is kept, and so are all whom it names. */
bool deem_fact_stands(const Scene *scene, const Fact *fact);

/* Whether such a fact stands. `actor` counts only for a spawn. */
bool deem_scene_states(const Scene *scene, FactKind kind, uint32_t actor, deem_name subject);

/* A choice of the live world, as the test spells it; "none" for null. */
const char *deem_scene_mention(const Scene *scene, const Choice *choice);

/* The entry as JSON, with floats rounded to so many places. */
const char *deem_scene_json(const Scene *scene, int decimals);

/* moment_history.c: what bears on the agent's decision but cannot be put in a test. */
Texts deem_scene_history(const Scene *scene);

/* Further reasons, which matter only if a test does score otherwise. */
Texts deem_scene_gaps(const Scene *scene);

#endif
