/* Cuts a face, which may be concave, into triangles. */
#ifndef DEEM_DOCUMENT_OBJ_EARS_H
#define DEEM_DOCUMENT_OBJ_EARS_H

#include "base/arena.h"

typedef struct RingCorner {
    uint32_t vertex, previous, next;
    double x, y; /* in the face's plane */
} RingCorner;

typedef struct EarCutter {
    Arena *arena;
    const float *vertices;
    ARRAY(RingCorner) ring; /* the caller gives each its `vertex` */
    ARRAY(uint32_t) indices;
    uint64_t work; /* over all faces */
} EarCutter;

/* Adds the ring's triangles to `indices`. False once the faces have taken too long. */
bool deem_cut_ears(EarCutter *cutter);

#endif
