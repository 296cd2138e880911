/* Finds the AnimationCurves in what Unity has saved as text: its own YAML, or JSON. */
#ifndef DEEM_CLI_UNITY_H
#define DEEM_CLI_UNITY_H

#include "base/files.h"
#include "model/curve.h"

typedef struct UnityCurve {
    const char *object; /* its `m_Name`; may be empty */
    const char *field;  /* may be empty */
    uint32_t line;
    ARRAY(CurveKey) keys; /* with only the weights that count */
    bool wraps;           /* it loops or ping-pongs beyond its ends */
    bool is_of_vectors;
    const char *mistake; /* null if the keys make a curve; else what is wrong on `line` */
} UnityCurve;

typedef ARRAY(UnityCurve) UnityCurves;

/* Curves without keys are left out. `is_whole` is false if the text nests too deep to read on. */
UnityCurves deem_unity_curves(Arena *arena, FileBytes file, bool *is_whole);

#endif
