/* Loops over lanes, one lane an agent. There is a set for each instruction set, all compiled from
 * one source, and all give the same bits. */
#ifndef DEEM_UTILITY_KERNELS_H
#define DEEM_UTILITY_KERNELS_H

#include "model/model.h"

#if defined(__x86_64__) || defined(_M_X64)
#define HAS_X86_KERNELS
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HAS_NEON_KERNELS
#endif

/* A kernel's count is a multiple of LANE_BLOCK, except that the scalar set takes any. */
enum { LANE_BLOCK = 16, MAX_LANES = 256 };

/* One word for each lane. If all are alike, `reach` is 0 and one block stands for all. */
typedef struct Lanes {
    const Cell *cells;
    uint32_t reach;
} Lanes;

static inline Lanes varying(const Cell *cells) {
    return (Lanes){cells, UINT32_MAX};
}

static inline Cell lane_at(Lanes lanes, uint32_t lane) {
    return lanes.cells[lane & lanes.reach];
}

typedef struct LaneSet {
    uint64_t words[MAX_LANES / 64];
} LaneSet;

/* The best option so far in each lane, and what each is running. */
typedef struct Standings {
    Cell *score, *ability, *argument;
    Cell *running; /* becomes NO_INDEX once the running option has been scored */
    Lanes running_argument, starting_score;
} Standings;

/* One option, for all lanes. */
typedef struct Entrant {
    Lanes ability, argument, score;
    Lanes may_start; /* bools, which the running option does without */
    Lanes boost;     /* of the running option */
    bool rescores;
    Cell *final_score; /* if not null, is filled in */
} Entrant;

/* Adds `rate * dt` to floats, within bounds. What rounding loses is carried to the next time, so
 * that a slow rate still moves a large value. A sum that is not finite is left out. */
typedef struct RateStep {
    Cell *values, *carries;
    Lanes rate;
    float dt, low, high;
} RateStep;

typedef struct Kernels {
    const char *name;
    /* False if there is no kernel for `op`. */
    bool (*operate)(Op op, const Lanes *operands, Cell *out, uint32_t count);
    /* Of the two vec3s in `points`, three lanes each. */
    void (*distance)(const Lanes *points, Cell *out, uint32_t count);
    void (*gather)(const Cell *column, const Cell *slots, Cell *out, uint32_t count);
    /* Bookends and curve. True if some input was NaN. */
    bool (*respond)(const Consideration *consideration, const Cell *inputs, Cell *out,
                    uint32_t count);
    /* Priority times the combined scores, or 0 if any of those is. */
    void (*combine)(Combine how, const Lanes *scores, uint32_t score_count, Lanes priority,
                    Cell *out, uint32_t count);
    void (*rank)(const Standings *standings, const Entrant *entrant, uint32_t count);
    LaneSet (*true_lanes)(Lanes bools, uint32_t count);
    /* The lanes whose score is above 0 and, times `boost`, at least `to_beat`. */
    LaneSet (*contenders)(Lanes scores, float boost, Lanes to_beat, uint32_t count);
    void (*apply_step)(const RateStep *apply_step, uint32_t count);
} Kernels;

extern const Kernels deem_kernels_scalar;
#if defined(HAS_X86_KERNELS)
extern const Kernels deem_kernels_sse2, deem_kernels_avx2, deem_kernels_avx512;
#elif defined(HAS_NEON_KERNELS)
extern const Kernels deem_kernels_neon;
#endif

/* The sets that this processor can run, fastest first. Null past the last, the scalar one. */
const Kernels *deem_kernels_available(uint32_t index);

/* A consideration's input after its bookends. */
float deem_normalize(const Consideration *consideration, float input);

/* The score that a consideration gives to an input. */
float deem_consideration_score(const Consideration *consideration, float input);

#endif
