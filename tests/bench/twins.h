/* Performance cliffs: a hard world runs beside an easy twin that does the same useful work. */
#ifndef DEEM_BENCH_TWINS_H
#define DEEM_BENCH_TWINS_H

#include "bench/fixture.h"
#include "bench/measure.h"

#define CLIFF_FILE(name) text_of_file(BENCH_FILE("cliffs/" name))

/* Ticks that are not timed. */
enum { WARM_UP = 25 };

/* How often something happened to a definition, such as "succeeded chop". */
typedef struct Tally {
    const char *verb;
    deem_name name;
    uint64_t count;
} Tally;

typedef struct Twin {
    Text files[3];
    const char *scenario;
    uint32_t capacity;
    uint32_t ticks;
    /* It goes on past `ticks`, to `most_ticks` at the latest, until this tally has its count. */
    const char *until;
    uint32_t until_count, most_ticks;
    const char *churn; /* one entity with this tag is replaced before each tick */
    uint32_t saved_in; /* before this tick it is saved, and restored into a new world */

    /* What came of it. Each call has the least processor time of all rounds. */
    ARRAY(double) seconds;
    ARRAY(Tally) tallies;
    double restore_seconds;
    deem_stats stats, stats_at_save;
    size_t held, peak, snapshot; /* bytes */
} Twin;

typedef struct Twins {
    Twin easy, hard;
} Twins;

/* Both from one file, with its scenarios `easy` and `hard`. Takes over the text. */
Twins twins_of(Text file, uint32_t ticks);

void play_once(Twins *twins);

/* In turns, for several rounds. */
void play_timed(Twins *twins);

/* `what` is a verb and a name, or "looks", "decisions" or "despawned". */
uint64_t tally_of(const Twin *twin, const char *what);

/* These two end the program if the twins have not done their work. */
void check_equal_work(const Twins *twins, const char *what);
void check_finished(const Twins *twins, const char *what, uint64_t count);

/* Of the ticks from `first` on. */
TickTimes ticks_of(const Twin *twin, uint32_t first);

/* Frees the twins, and gives the figures with the hard one's ticks. */
Result conclude(Twins *twins, double ours, double reference);

/* Plays, checks for equal work of each kind up to a null, and concludes. */
#define COMPARE_MEAN_TICKS(twins, ...) \
    compare_mean_ticks(twins, (const char *[]){__VA_ARGS__, NULL})
Result compare_mean_ticks(Twins *twins, const char *const *equal_work);

#endif
