#include "bench/task.h"

#include <limits.h>
#include <stdlib.h>

void task_add_fact(Task *task, FactRun *run, int variable, int value) {
    if (!run->count++) run->first = task->facts.count;
    PUSH(task->facts, (Fact){variable, value});
}

void task_free(Task *task) {
    ARRAY_FREE(&heap_allocator, task->variables);
    ARRAY_FREE(&heap_allocator, task->facts);
    ARRAY_FREE(&heap_allocator, task->moves);
}

typedef struct TaskFile {
    const char *path;
    Text text;
    char *next;
} TaskFile;

static int read_number(TaskFile *file, int least, int most) {
    char *start = file->next;
    long number = strtol(start, &file->next, 10);
    if (file->next == start || number < least || number > most) {
        die("%s: expected a number from %d to %d after byte %td", file->path, least, most,
            start - file->text.bytes);
    }
    return (int)number;
}

static FactRun read_facts(TaskFile *file, Task *task) {
    FactRun run = {0};
    for (int left = read_number(file, 0, (int)task->variables.count); left > 0; left--) {
        int variable = read_number(file, 0, (int)task->variables.count - 1);
        int value = read_number(file, 0, task->variables.items[variable].size - 1);
        task_add_fact(task, &run, variable, value);
    }
    return run;
}

Task task_read(const char *path) {
    TaskFile file = {path, text_of_file(path)};
    file.next = file.text.bytes;
    Task task = {0};
    for (int left = read_number(&file, 1, INT_MAX); left > 0; left--) {
        PUSH(task.variables, (TaskVariable){.size = read_number(&file, 1, UINT16_MAX)});
    }
    EACH (TaskVariable, variable, task.variables) {
        variable->start = read_number(&file, 0, variable->size - 1);
    }
    task.goal = read_facts(&file, &task);
    for (int left = read_number(&file, 1, INT_MAX); left > 0; left--) {
        TaskMove move = {.cost = read_number(&file, 0, INT_MAX)};
        move.before = read_facts(&file, &task);
        move.after = read_facts(&file, &task);
        PUSH(task.moves, move);
    }
    free(file.text.bytes);
    return task;
}

static void write_value(Text *yaml, const TaskVariable *variable, int value) {
    if (variable->size == 2) {
        text_add(yaml, value ? "true" : "false");
    } else {
        text_add(yaml, "s%d", value);
    }
}

static void write_variable(Text *yaml, const TaskVariable *variable, uint32_t index) {
    text_add(yaml, "  v%u: {default: ", index);
    write_value(yaml, variable, variable->start);
    if (variable->size == 2) {
        text_add(yaml, ", type: bool}\n");
        return;
    }
    text_add(yaml, ", type: enum, values: [s0");
    for (int value = 1; value < variable->size; value++) text_add(yaml, ", s%d", value);
    text_add(yaml, "]}\n");
}

static void write_facts(Text *yaml, const Task *task, const char *key, FactRun run,
                        const char *sign) {
    text_add(yaml, "    %s:%s\n", key, run.count ? "" : " []");
    EACH (const Fact, fact, task_facts(task, run)) {
        text_add(yaml, "      - v%d %s ", fact->variable, sign);
        write_value(yaml, &task->variables.items[fact->variable], fact->value);
        text_add(yaml, "\n");
    }
}

Text task_definitions(const Task *task) {
    Text yaml = {0}, names = {0};
    text_add(&yaml, "variables:\n");
    for (uint32_t i = 0; i < task->variables.count; i++) {
        write_variable(&yaml, &task->variables.items[i], i);
    }
    text_add(&yaml, "actions:\n");
    for (uint32_t i = 0; i < task->moves.count; i++) {
        const TaskMove *move = &task->moves.items[i];
        text_add(&yaml, "  a%u:\n    cost: %d\n", i, move->cost);
        write_facts(&yaml, task, "requires", move->before, "==");
        write_facts(&yaml, task, "effects", move->after, "=");
        text_add(&names, "%sa%u", i ? ", " : "", i);
    }
    text_add(&yaml, "goals:\n  solve:\n");
    write_facts(&yaml, task, "conditions", task->goal, "==");
    text_add(&yaml, SOLVER("%s"), names.bytes);
    free(names.bytes);
    return yaml;
}
