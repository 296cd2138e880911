/* Stories: definitions, what the game does, and all that must come of it. In stories/, each reads
 *
 *     === a title
 *     definitions, in YAML
 *     > a command
 *     what it prints
 *
 * The commands are in story.c. The world starts with the scenario `main`, if there is one. */
#ifndef DEEM_TESTS_STORY_H
#define DEEM_TESTS_STORY_H

#include "world/stage.h"

enum { STORY_ROOM = 8192 };

typedef struct Story {
    const char *title, *yaml, *transcript;
} Story;

typedef struct Telling Telling;

/* How the game goes about things, which must make no difference to a story. */
typedef struct Habits {
    void (*take_model)(Telling *telling, deem_model *model); /* and release it */
    void (*before_tick)(Telling *telling);                   /* may be null */
    const char
        *unheeded; /* lines with any of these texts, parted by |, are left out; may be null */
} Habits;

/* A story while it is played. */
struct Telling {
    deem_registry *registry;
    deem_world *world;
    char yaml[STORY_ROOM];
    char told[STORY_ROOM];
    Writer out;
    uint32_t events_known; /* of the spawns that set the story up */
    bool is_quiet;         /* the log is left out */
    Habits habits;
};

uint32_t story_count(void);
const Story *story_at(uint32_t index);

/* Fails the test unless the story goes as written. */
void play_story(const Story *story, Habits habits);

#endif
