/* The game's own entities. An entity is an index, and each component is an array. */
#ifndef COMPONENTS_H
#define COMPONENTS_H

#include <stdbool.h>
#include <stdint.h>

/* Docks come first, then deposits, then drones. */
enum {
    DOCKS = 2,
    DEPOSITS = 12,
    SITES = DOCKS + DEPOSITS,
    DRONES = 2000,
    ENTITIES = SITES + DRONES
};

typedef struct Body {
    float position[3];
    float battery;
} Body;

typedef struct Stock {
    int32_t ore; /* in a deposit, or aboard a drone */
    int32_t delivered;
} Stock;

typedef enum Task { IDLE, DRIVE, DRILL, CHARGE } Task;

typedef struct Order {
    Task task;
    uint32_t site;
    float seconds;
    bool is_over, has_failed;
    uint64_t ticket; /* for whoever gave the order */
} Order;

typedef struct Components {
    Body bodies[ENTITIES];
    Stock stocks[ENTITIES];
    Order orders[ENTITIES];
} Components;

void components_populate(Components *components);

/* The game's one system: it carries out orders, and marks those that are over. */
void components_work(Components *components, float dt);

#endif
