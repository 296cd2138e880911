#include "components.h"

#include <math.h>

void components_populate(Components *components) {
    for (uint32_t i = 0; i < ENTITIES; i++) {
        Body body = {.position = {i * 47 % 101, 0, i * i * 29 % 103}, .battery = 100};
        components->bodies[i] = body;
        components->stocks[i] = (Stock){.ore = i >= DOCKS && i < SITES ? 1000 : 0};
        components->orders[i] = (Order){IDLE};
    }
}

static bool drive(Body *body, const Body *site, float dt) {
    float x = site->position[0] - body->position[0], z = site->position[2] - body->position[2];
    float distance = sqrtf(x * x + z * z), step = 12 * dt;
    if (distance <= step) return true;
    body->position[0] += x / distance * step;
    body->position[2] += z / distance * step;
    body->battery = fmaxf(body->battery - 4 * dt, 0);
    return false;
}

static bool drill(Order *order, Stock *deposit) {
    if (order->seconds < 1) return false;
    order->has_failed = deposit->ore == 0;
    if (!order->has_failed) deposit->ore--;
    return true;
}

static bool charge(Body *body, float dt) {
    body->battery = fminf(body->battery + 40 * dt, 100);
    return body->battery == 100;
}

void components_work(Components *components, float dt) {
    for (uint32_t i = SITES; i < ENTITIES; i++) {
        Order *order = &components->orders[i];
        Body *body = &components->bodies[i];
        order->seconds += dt;
        if (order->task == DRIVE)
            order->is_over = drive(body, &components->bodies[order->site], dt);
        if (order->task == DRILL) order->is_over = drill(order, &components->stocks[order->site]);
        if (order->task == CHARGE) order->is_over = charge(body, dt);
    }
}
