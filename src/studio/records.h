/* Parts of a trace's records. A file may hold anything, so what is missing reads as 0 or empty. */
#ifndef DEEM_STUDIO_RECORDS_H
#define DEEM_STUDIO_RECORDS_H

#include "host/datum.h"
#include "host/phrase.h"

typedef ARRAY(const Datum *) Datums;

Vec3 deem_datum_vec3(const Datum *list);
Phrase deem_datum_phrase(Arena *arena, const Datum *object);

/* A decision's options: the best first, and the dropped ones last. */
Datums deem_rank_options(Arena *arena, const Datum *decision);

#endif
