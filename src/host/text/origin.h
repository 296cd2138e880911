/* Where the definitions write, or would write, a value that an agent type's option uses. */
#ifndef DEEM_HOST_TEXT_ORIGIN_H
#define DEEM_HOST_TEXT_ORIGIN_H

#include "document/rewrite/rewrite.h"
#include "host/text/value_text.h"
#include "loader/load.h"

typedef enum Tunable {
    TUNE_PRIORITY,
    TUNE_BOOKENDS,
    TUNE_CURVE,       /* the consideration's `curve`, even if that is a name */
    TUNE_NAMED_CURVE, /* the same, but a name of the `curves` section leads to its definition */
    TUNE_WALL         /* no option has one */
} Tunable;

typedef struct Setting {
    Tunable tunable;
    const char *agent_type, *option;
    bool is_goal;
    uint32_t consideration; /* its place among the option's */
} Setting;

typedef struct Origin {
    const SourceFile *file;
    TreePath path;      /* for deem_rewrite; an alias leads to its anchor */
    const Tree *value;  /* null if it is left to its default */
    Place place;        /* of the value, or else of what lacks it */
    const char *owner;  /* such as "consideration `hunger`" or "`shoot` of agent `sniper`" */
    const Tree *holder; /* the mapping that has or lacks it; null if that is not written */
    Tunable tunable;
    Texts users; /* all that an edit would change, such as "guard: shoot" */
} Origin;

/* `load` has no errors. Returns null, or why there is no such place. */
const char *deem_origin_find(Arena *arena, const Load *load, const Setting *setting,
                             Origin *origin);

typedef ARRAY(Origin) Origins;

/* Every priority, pair of bookends, consideration's curve and wall, whether used or not, and
 * without `users`. One that has aliases comes once for each. */
Origins deem_origins_of(Arena *arena, const Load *load);

/* In their order. None if there is no such level. */
Origins deem_origins_of_walls(Arena *arena, const Load *load, const char *level);

#endif
