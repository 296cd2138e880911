/* A stretch of a definition file. */
#ifndef DEEM_BASE_PLACE_H
#define DEEM_BASE_PLACE_H

#include "base/common.h"

typedef struct Place {
    uint32_t file;   /* an index into the project's sorted files */
    uint32_t line;   /* from 1; 0 for something that no file wrote */
    uint32_t column; /* from 1, in code points */
    uint32_t length; /* in code points, on that line */
} Place;

#endif
