/* The picture of `deem run`: a world from above, as SVG. */
#ifndef DEEM_CLI_PICTURE_H
#define DEEM_CLI_PICTURE_H

#include "host/text/floor_plan.h"
#include "host/text/inspector.h"

/* Where one agent has walked. */
typedef struct Trail {
    deem_entity agent;
    Outline points;
} Trail;

/* Zeroed, with its arena set, is ready. */
typedef struct Picture {
    Arena *arena; /* outlasts a tick */
    ARRAY(Trail) trails;
    Map indexes;
} Picture;

/* Notes where an agent is. Only those that were noted get their ways and sensors drawn. */
void deem_picture_note(Picture *picture, const View *view, Slot agent);

/* In the inspector's arena. */
const char *deem_picture_svg(const Picture *picture, const Inspector *inspector, const char *title);

#endif
