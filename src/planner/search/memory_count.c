/* Counts the memory of a request.
 *
 * A limit that ends a search must do so at the same point on every machine, and whatever is kept
 * from earlier requests. So no bytes are looked at. Each kind of thing has a price that covers it
 * with 64-bit pointers, and with the room that growing arrays leave behind. */
#include "planner/counting/counting.h"
#include "planner/search/greedy.h"
#include "planner/search/search.h"

enum {
    EFFORT_BETWEEN_COUNTS = 256 * EFFORT_OF_NODE,
    BYTES_OF_REACH = 96,    /* these are for each operator and each field */
    BYTES_OF_NUMBERS = 512, /* of the greedy search, with its relaxation */
    BYTES_OF_STAGE = 512,   /* the most that one piece of work adds */
    BYTES_OF_GREEDY_NODE = 256,
    BYTES_OF_SPLITTING = 400, /* for each node of work on rules */
    BYTES_OF_REPEAT = 32,
    LEAST_BYTES = 1 << 15,
    MOST_ROUNDING = 3 << 19 /* of arenas to whole blocks */
};

static uint64_t size_of(const Task *task) {
    return (uint64_t)task->operators.count + task->fields.count;
}

static uint64_t bytes_of_methods(const Planner *planner) {
    const Portfolio *portfolio = &planner->progress.portfolio;
    const Greedy *greedy = portfolio->greedy;
    uint64_t bytes = portfolio->counting ? deem_counting_bytes(portfolio->counting) : 0;
    if (!greedy) return bytes;
    bytes += BYTES_OF_NUMBERS * size_of(&planner->progress.kept->task);
    return bytes +
           greedy->most_nodes *
               (BYTES_OF_GREEDY_NODE + bytes_of_node(greedy->evaluator->task->words)) +
           BYTES_OF_REPEAT * (uint64_t)greedy->repeats.room;
}

static uint64_t bytes_in_arenas(Planner *planner) {
    Progress *progress = &planner->progress;
    MemoryCount *memory = &progress->memory;
    const Task *task = &progress->kept->task;
    uint64_t bytes = facts_bytes(&planner->facts);
    if (progress->stage == STAGE_BINDING) return bytes + task_bytes(task);
    bytes += task->bytes + memory->tables + memory->table_making + memory->table_uses;
    if (progress->reach) bytes += BYTES_OF_REACH * size_of(task);
    bytes += progress->has_rules ? progress->kept->heuristics.rules.bytes
                                 : BYTES_OF_SPLITTING * progress->rules_paid;
    return bytes + memory->backward_setups + bytes_of_methods(planner);
}

static uint64_t bytes_in_use(Planner *planner) {
    Progress *progress = &planner->progress;
    MemoryCount *memory = &progress->memory;
    if (progress->regression)
        memory->backward = MAX(memory->backward, deem_backward_bytes(planner));
    const uint64_t arenas = bytes_in_arenas(planner);
    return LEAST_BYTES + arenas + MIN(arenas, MOST_ROUNDING) + memory->backward +
           (progress->has_searched ? deem_space_bytes(&planner->forward) : 0);
}

/* What may be added before the next count. */
static uint64_t bytes_ahead(const Planner *planner) {
    const Progress *progress = &planner->progress;
    const Task *task = &progress->kept->task;
    if (progress->stage == STAGE_BINDING)
        return BYTES_OF_STAGE * (uint64_t)PIECE_OF_TASK + 320 * progress->maker->next_piece;
    if (is_half_way(progress)) return BYTES_OF_STAGE * (size_of(task) + PIECE_OF_TASK);
    const uint64_t nodes = task->operators.count + EFFORT_BETWEEN_COUNTS / (2 + task->words / 8);
    const uint32_t room =
        progress->has_searched ? planner->forward.limit - planner->forward.count : 0;
    return MAX(BYTES_OF_STAGE * size_of(task), MIN(nodes, room) * bytes_of_node(task->words));
}

/* Most searches end before their memory is worth adding up. */
static bool has_only_begun(const Planner *planner) {
    const Progress *progress = &planner->progress;
    return progress->effort < EFFORT_BETWEEN_COUNTS && progress->stage == STAGE_SEARCH &&
           progress->kept->task.bytes + facts_bytes(&planner->facts) < LEAST_BYTES;
}

bool deem_count_memory(Planner *planner) {
    Progress *progress = &planner->progress;
    MemoryCount *memory = &progress->memory;
    if (progress->effort < memory->count_at) return true;
    memory->count_at = (progress->effort / EFFORT_BETWEEN_COUNTS + 1) * EFFORT_BETWEEN_COUNTS;
    if (has_only_begun(planner)) return true;
    const uint64_t used = bytes_in_use(planner), most = planner->request.memory;
    memory->need = MAX(memory->need, MIN(used + bytes_ahead(planner), most));
    return used <= most;
}

uint64_t deem_memory_left(Planner *planner) {
    const uint64_t used = has_only_begun(planner) ? LEAST_BYTES : bytes_in_use(planner);
    const uint64_t most = planner->request.memory;
    return most - MIN(used, most);
}

void deem_allot_memory(Planner *planner, Space *space) {
    space->most_bytes = MAX(deem_memory_left(planner) / 8 * 7, planner->request.memory / 16);
}
