/* What can be measured. The table in main.c says what each figure means. */
#ifndef DEEM_BENCH_ROWS_H
#define DEEM_BENCH_ROWS_H

#include "bench/measure.h"

/* scoring.c */
Result measure_crowd(void);
Result measure_crowd_methods(void);
Result measure_crowd_batches(void);
Result measure_crowd_sensed(void);
Result measure_crowd_threads(void);
Result measure_crowd_memory(void);
Result measure_skirmish(void);
Result measure_skirmish_threads(void);

/* scale.c */
Result measure_scale(void);
Result measure_rush(void);

/* planning.c */
Result measure_plan_tiny(void);
Result measure_plan_random(void);
Result measure_plan_unsolvable(void);
Result measure_plan_hanoi(void);
Result measure_plan_hanoi_8(void);
Result measure_plan_village(void);
Result measure_plan_memory(void);
Result measure_task_file(const char *path);

#endif
