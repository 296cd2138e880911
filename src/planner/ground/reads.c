#include "planner/ground/reads.h"

static void add_method(Reads *reads, const Method *method) {
    const Task *task = reads->task;
    EACH (const uint32_t, variable, method->reads) {
        for (uint32_t i = 0; i < task->fields.count; i++) {
            if (task->fields.items[i].variable == *variable)
                ARENA_PUSH(reads->arena, reads->fields, i);
        }
    }
}

static void add_term(Reads *reads, Term term) {
    const Task *task = reads->task;
    const uint32_t field = term_field(&task->terms, term);
    if (field == NO_INDEX || reads->stamps[term] == reads->stamp) return;
    reads->stamps[term] = reads->stamp;
    if (field != SEVERAL_FIELDS) {
        ARENA_PUSH(reads->arena, reads->fields, field);
        return;
    }
    const Node *node = term_node(&task->terms, term);
    if (node->op == OP_METHOD) add_method(reads, &task->view->model->methods.items[node->subject]);
    for (int i = 0; i < 3; i++) add_term(reads, node->operands[i]);
}

Indexes deem_term_reads(Reads *reads, Term term) {
    if (!reads->stamps)
        reads->stamps = ARENA_NEW(reads->arena, uint32_t, reads->task->terms.nodes.count);
    reads->stamp++;
    reads->fields.count = 0;
    add_term(reads, term);
    return (Indexes){reads->fields.items, reads->fields.count};
}
