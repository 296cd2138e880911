/* The keys of levels. */
#include "loader/keys/key_macros.h"

static const Key wall[] = {
    DOC,
    [WALL_FROM] = {"from", "The point at the foot of one end.", FORM_VALUE, .flags = KEY_REQUIRED},
    [WALL_TO] = {"to", "The point at the foot of the other end.", FORM_VALUE,
                 .flags = KEY_REQUIRED},
    [WALL_THICKNESS] = {"thickness", "How thick it is.", FORM_NUMBER, DEFAULT(0.2), AT_LEAST(0)},
    [WALL_HEIGHT] = {"height",
                     "How high it is. Agents see over one below `eye_height`, and step over one "
                     "below `max_climb`.",
                     FORM_NUMBER, DEFAULT(3), AT_LEAST(0)},
    [WALL_WHILE] = {"while", "It stands only while these hold, which makes it a door.", CONDITIONS},
    [WALL_NAME] = {"name", "What explanations call it.", FORM_TEXT, .otherwise = "its two ends"},
};
const KeyTable deem_wall_keys = {"wall", "a wall", TABLE(wall)};

static const Key level[] = {
    DOC,
    [LEVEL_SIZE] = {"size", "The sides of a flat floor.", FORM_NUMBER, ARITY_PAIR, ABOVE(0)},
    [LEVEL_CENTER] = {"center", "The point in the middle of that floor.", FORM_VALUE,
                      .otherwise = "the origin"},
    [LEVEL_MESH] = {"mesh", "An .obj file in the project's folder, in place of `size`.", FORM_TEXT},
    [LEVEL_WALLS] = {"walls", "What blocks views and ways.", LIST_OF(deem_wall_keys)},
    [LEVEL_AGENT_RADIUS] = {"agent_radius", "How far agents keep from walls and edges.",
                            FORM_NUMBER, DEFAULT(0.4), ABOVE(0)},
    [LEVEL_AGENT_HEIGHT] = {"agent_height", "The headroom that agents need.", FORM_NUMBER,
                            DEFAULT(1.8), ABOVE(0)},
    [LEVEL_EYE_HEIGHT] = {"eye_height", "How far both ends of a line of sight are raised.",
                          FORM_NUMBER, DEFAULT(1.6), AT_LEAST(0)},
    [LEVEL_MAX_CLIMB] = {"max_climb", "The highest step that agents take.", FORM_NUMBER,
                         DEFAULT(0.4), AT_LEAST(0)},
    [LEVEL_MAX_SLOPE] = {"max_slope", "The steepest ground that agents walk, in degrees.",
                         FORM_NUMBER, DEFAULT(45), BETWEEN(0, 90)},
    [LEVEL_AVOIDANCE] = {"avoidance", "Agents walk round each other, and make room.", FORM_BOOL,
                         DEFAULT(false)},
};
const KeyTable deem_level_keys = {"level", "a level", TABLE(level)};
