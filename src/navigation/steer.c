/* An agent veers round those ahead of it, and never steps into one. If that gets it nowhere, it
 * claims its lane. Whoever is in the lane and set out later makes room, and passes the claim on to
 * those in its own way, so a whole queue backs out of a corridor. An agent whose claim does not
 * help goes to the back of the order, which frees dead ends. */
#include "navigation/steer.h"

#include "base/hash.h"
#include "navigation/ground.h"

enum { MOST_VEERS = 4, MOST_SHORTCUTS = 4, MOST_CLAIM_DEPTH = 64, ESCAPES = 16 };

/* In agent radii. */
#define LOOK_AHEAD 5.0
#define BERTH 2.02        /* between centres, when passing */
#define LANE_WIDTH 2.1    /* to either side */
#define LANE_LENGTH 1.5   /* the width rounds off its end */
#define PATIENCE 1.5      /* how much pressure makes a claim */
#define HEADWAY 0.5       /* what ends a stall */
#define ELBOW_ROOM 3.2    /* between centres, when standing back */
#define STANDING_BACK 8.0 /* from how much stall it does */
#define GIVING_UP 16.0    /* how much stall ends a turn */

typedef struct Mover {
    LevelQuery *query;
    const SteerDesc *desc;
    double radius, stride;
    Footing footing;
    Vec wish;     /* toward its next corner; zero when idle */
    double ahead; /* how far that is */
    Steered result;
} Mover;

/* Lower goes first. */
static uint64_t turn_of(uint32_t since, uint32_t priority) {
    return since ? (uint64_t)since << 32 | priority : UINT64_MAX;
}

static uint64_t claim_of(const Steering *steering) {
    return steering->claim_depth ? turn_of(steering->claim_since, steering->claim_priority)
                                 : UINT64_MAX;
}

static Vec heading_of(const Steering *steering) {
    return (Vec){steering->heading[0], steering->heading[1]};
}

/* False for one on another storey. */
static bool offset_to(const Mover *mover, const Walker *other, Vec *offset) {
    Raised at = raised_of(mover->query->level, other->position);
    *offset = minus(at.at, mover->footing.point.at);
    return fabs(at.height - mover->footing.point.height) < mover->query->level->agent_height;
}

/* How far one can go before touching another. Two that overlap can still part. */
static double run_to(const Mover *mover, Vec offset, Vec direction) {
    double along = dot(offset, direction), aside = cross(direction, offset);
    double square = 4 * mover->radius * mover->radius - aside * aside;
    if (!(along > 1e-4 * mover->radius && square > 0)) return INFINITY;
    return MAX(along - sqrt(square), 0);
}

static double free_run(const Mover *mover, Vec direction, double most) {
    EACH (const Walker, other, mover->desc->neighbours) {
        Vec offset;
        if (!offset_to(mover, other, &offset)) continue;
        double run = run_to(mover, offset, direction);
        most = MIN(most, run);
    }
    mover->query->work += mover->desc->neighbours.count;
    return most;
}

/* Where sliding in a direction leads, from where the mover is. */
static Vec slid(const Mover *mover, Vec direction, double length) {
    Footing probe = mover->footing;
    deem_slide(mover->query, &probe, moved(probe.point.at, direction, length));
    return minus(probe.point.at, mover->footing.point.at);
}

static void step(Mover *mover, Vec direction, double length) {
    Vec move = slid(mover, direction, length);
    double run = free_run(mover, unit(move), length_of(move));
    Footing from = mover->footing;
    Vec to = moved(from.point.at, unit(move), run);
    deem_slide(mover->query, &mover->footing, to);
    if (distance(mover->footing.point.at, to) <= rounding_at(mover->query->level, to)) return;
    /* Only the straight line is known to be free of others. */
    mover->footing = from;
    deem_walk_straight(mover->query, &mover->footing, to);
}

static Vec corner_at(const Mover *mover, uint32_t index) {
    return raised_of(mover->query->level, mover->desc->corners.items[index]).at;
}

static bool can_walk_to(const Mover *mover, uint32_t index, Footing *probe) {
    const LevelGeometry *level = mover->query->level;
    Raised corner = raised_of(level, mover->desc->corners.items[index]);
    *probe = mover->footing;
    deem_slide(mover->query, probe, corner.at);
    if (!(distance(probe->point.at, corner.at) <= 4 * rounding_at(level, corner.at))) return false;
    double height = deem_rough_height(level, level->faces.items[probe->face].patch, corner.at);
    return fabs(height - corner.height) < level->agent_height;
}

/* One who was pushed past a corner need not go back to it. */
static void aim(Mover *mover) {
    uint32_t *next = &mover->result.corners_passed, count = mover->desc->corners.count;
    Footing probe;
    bool is_on_way = can_walk_to(mover, *next, &probe);
    for (int i = 0; i < MOST_SHORTCUTS && *next + 1 < count; i++) {
        if (!can_walk_to(mover, *next + 1, &probe)) break;
        ++*next;
        is_on_way = true;
    }
    mover->result.is_off_way = !is_on_way;
    Vec to = minus(corner_at(mover, *next), mover->footing.point.at);
    mover->wish = unit(to);
    mover->ahead = length_of(to);
}

/* Walks on through the corners that are within this step. False once there are none left. */
static bool pass_corners(Mover *mover) {
    for (; mover->result.corners_passed < mover->desc->corners.count;
         mover->result.corners_passed++) {
        aim(mover);
        if (mover->result.is_off_way || mover->ahead > mover->stride) return true;
        if (free_run(mover, mover->wish, mover->ahead) < mover->ahead) return true;
        deem_slide(mover->query, &mover->footing, corner_at(mover, mover->result.corners_passed));
        mover->stride -= mover->ahead;
    }
    return false;
}

static bool is_in_lane(const Mover *mover, Vec heading, Vec offset) {
    Vec near = closest_on_segment((Vec){0, 0}, times(heading, LANE_LENGTH * mover->radius), offset);
    return dot(heading, offset) > 0 && distance(near, offset) < LANE_WIDTH * mover->radius;
}

/* How far off the nearest in the mover's own lane is. */
static double gap_in_lane(const Mover *mover) {
    double least = INFINITY;
    EACH (const Walker, other, mover->desc->neighbours) {
        Vec offset;
        if (!offset_to(mover, other, &offset) || !is_in_lane(mover, mover->wish, offset)) continue;
        least = MIN(least, length_of(offset));
    }
    return least;
}

static bool outranks(const Walker *a, const Walker *b) {
    uint64_t first = claim_of(&a->steering), second = claim_of(&b->steering);
    return first != second ? first < second : a->steering.claim_depth < b->steering.claim_depth;
}

/* The first of those whose claims the mover must honour, or null. */
static const Walker *find_claimant(const Mover *mover) {
    uint64_t own = turn_of(mover->result.steering.since, mover->desc->self.priority);
    const Walker *first = NULL;
    EACH (const Walker, other, mover->desc->neighbours) {
        const Steering *theirs = &other->steering;
        Vec offset;
        if (claim_of(theirs) >= own || theirs->claim_depth >= MOST_CLAIM_DEPTH) continue;
        if (theirs->claim_priority == mover->desc->self.priority) continue;
        if (!offset_to(mover, other, &offset)) continue;
        if (!is_in_lane(mover, heading_of(theirs), times(offset, -1))) continue;
        if (!first || outranks(other, first)) first = other;
    }
    return first;
}

/* The direction that passes a neighbour on one side: 1 for the left, -1 for the right. */
static Vec tangent_to(const Mover *mover, Vec offset, double side) {
    double sine = BERTH * mover->radius / MAX(length_of(offset), BERTH * mover->radius);
    Vec toward = unit(offset);
    return moved(times(toward, sqrt(1 - sine * sine)), left_of(toward), side * sine);
}

typedef struct Choice {
    Vec direction;
    double score;
} Choice;

static void weigh_veer(const Mover *mover, Vec direction, double look, Choice *best) {
    if (dot(direction, mover->wish) < -0.05) return;
    Vec move = slid(mover, direction, look);
    double run = free_run(mover, unit(move), length_of(move));
    if (length_of(move) < mover->radius && dot(unit(move), mover->wish) < 0.3) return;
    /* All keep to the right if it costs little, so two that meet choose opposite sides. */
    double score = run * (dot(unit(move), mover->wish) + 0.3 - 0.1 * cross(mover->wish, direction));
    if (score > best->score) *best = (Choice){direction, score};
}

/* The nearest that is in the way along a direction, other than one who walks ahead. */
static bool find_obstacle(const Mover *mover, Vec direction, double look, Vec *obstacle) {
    bool is_found = false;
    EACH (const Walker, other, mover->desc->neighbours) {
        Vec offset;
        if (!offset_to(mover, other, &offset)) continue;
        double run = run_to(mover, offset, direction);
        bool leads = other->steering.pressure == 0 && run > mover->stride &&
                     dot(heading_of(&other->steering), mover->wish) > 0.7;
        if (run < look && !leads) look = run, *obstacle = offset, is_found = true;
    }
    return is_found;
}

static Vec veer(const Mover *mover) {
    double look = MAX(LOOK_AHEAD * mover->radius, mover->stride);
    bool is_last = mover->result.corners_passed + 1 == mover->desc->corners.count;
    look = MIN(look, is_last ? mover->ahead : MAX(mover->ahead, mover->radius));
    /* If veering gets it nowhere, it goes up to the other, where it can make its claim. */
    bool is_stalled = mover->result.steering.stall > 2 * PATIENCE * mover->radius;
    if (is_stalled && gap_in_lane(mover) == INFINITY) return mover->wish;
    Vec first;
    if (!find_obstacle(mover, mover->wish, look, &first)) return mover->wish;
    Choice best = {mover->wish, 0};
    weigh_veer(mover, mover->wish, look, &best);
    for (int side = -1; side <= 1; side += 2) {
        Vec obstacle = first;
        for (int i = 0; i < MOST_VEERS; i++) {
            Vec direction = tangent_to(mover, obstacle, side);
            weigh_veer(mover, direction, look, &best);
            if (!find_obstacle(mover, direction, look, &obstacle)) break;
        }
    }
    return best.direction;
}

static void show_heading(Mover *mover, Vec heading) {
    mover->result.steering.heading[0] = (float)heading.x;
    mover->result.steering.heading[1] = (float)heading.y;
}

/* One who is cornered can slip out only if the claimant stands back for a while. */
static bool stands_back(Mover *mover) {
    const Steering *own = &mover->result.steering;
    double stall = own->stall / mover->radius, gap = gap_in_lane(mover);
    if (stall < STANDING_BACK || stall > GIVING_UP || gap == INFINITY) return false;
    double lack = ELBOW_ROOM * mover->radius - gap;
    if (lack > 0) step(mover, times(mover->wish, -1), MIN(mover->stride, lack));
    return true;
}

static void drop_anchor(Mover *mover) {
    mover->result.steering.anchor[0] = (float)mover->footing.point.at.x;
    mover->result.steering.anchor[1] = (float)mover->footing.point.at.y;
}

static void walk_on(Mover *mover) {
    Steering *own = &mover->result.steering;
    Vec from = mover->footing.point.at, anchor = {own->anchor[0], own->anchor[1]};
    /* Neither shuffling from side to side nor circling the goal counts as headway. */
    if (dot(minus(from, anchor), mover->wish) > HEADWAY * mover->radius) {
        drop_anchor(mover);
        own->stall = own->waited = 0;
    }
    if (!stands_back(mover)) step(mover, veer(mover), MIN(mover->stride, mover->ahead));
    show_heading(mover, mover->wish);
    double gain = dot(minus(mover->footing.point.at, from), mover->wish), stride = mover->stride;
    double most = 2 * PATIENCE * mover->radius, pressure = own->pressure;
    if (gain < 0.4 * stride || own->stall > most) {
        pressure += stride;
    } else if (gap_in_lane(mover) == INFINITY) {
        pressure -= stride;
    }
    own->pressure = (float)clamped(pressure, 0, most);
    own->stall += (float)stride;
    own->waited += mover->desc->dt;
}

/* Whether a neighbour would honour a claim that the mover passes on. */
static bool would_yield(const Mover *mover, const Walker *other) {
    const Steering *own = &mover->result.steering, *theirs = &other->steering;
    if (turn_of(theirs->since, other->priority) <= claim_of(own)) return false;
    if (claim_of(theirs) != claim_of(own)) return claim_of(theirs) > claim_of(own);
    return theirs->claim_depth > own->claim_depth;
}

/* Out of the lane is best, and else along it. */
static void weigh_escape(const Mover *mover, const Walker *claimant, Vec direction, Choice *best) {
    Vec move = slid(mover, direction, 2 * mover->radius), offset;
    double run = length_of(move), unhindered = run;
    direction = unit(move);
    EACH (const Walker, other, mover->desc->neighbours) {
        if (!offset_to(mover, other, &offset)) continue;
        double to_other = run_to(mover, offset, direction);
        unhindered = MIN(unhindered, to_other);
        if (!would_yield(mover, other)) run = MIN(run, to_other);
    }
    mover->query->work += mover->desc->neighbours.count;
    offset_to(mover, claimant, &offset);
    Vec lane = heading_of(&claimant->steering), end = minus(times(direction, run), offset);
    double aside = MIN(fabs(cross(lane, end)), 1.1 * LANE_WIDTH * mover->radius);
    double score = aside + 0.5 * length_of(end) + 0.3 * unhindered +
                   0.2 * run * dot(direction, heading_of(&mover->desc->self.steering));
    if (run > 0.01 * mover->radius && score > best->score) *best = (Choice){direction, score};
}

static void make_room(Mover *mover, const Walker *claimant) {
    static const Vec notch = {0.9238795325112867, 0.3826834323650898}; /* a sixteenth of a turn */
    Vec offset;
    offset_to(mover, claimant, &offset);
    Choice best = {unit(times(offset, -1)), -INFINITY};
    Vec direction = best.direction;
    for (int i = 0; i < ESCAPES; i++) {
        weigh_escape(mover, claimant, direction, &best);
        direction = moved(times(direction, notch.x), left_of(direction), notch.y);
    }
    step(mover, best.direction, MIN(mover->stride, 2 * mover->radius));
    show_heading(mover, best.direction);
    drop_anchor(mover);
    if (mover->desc->corners.count) mover->result.steering.waited += mover->desc->dt;
}

static void honour(Mover *mover, const Walker *claimant) {
    Steering *own = &mover->result.steering;
    own->claim_since = claimant->steering.claim_since;
    own->claim_priority = claimant->steering.claim_priority;
    own->claim_depth = claimant->steering.claim_depth + 1;
    Vec offset;
    offset_to(mover, claimant, &offset);
    bool is_leaving = dot(mover->wish, unit(offset)) < -0.5 &&
                      dot(mover->wish, heading_of(&claimant->steering)) > 0;
    if (is_leaving && own->stall < 2 * PATIENCE * mover->radius) {
        walk_on(mover);
    } else {
        make_room(mover, claimant);
    }
}

static void press_on(Mover *mover) {
    Steering *own = &mover->result.steering;
    walk_on(mover);
    /* Turns of unequal length keep a knot from repeating itself. */
    double luck = (double)(hash_add(own->since, mover->desc->self.priority) % 64) / 64;
    if (own->stall > GIVING_UP * (1 + luck / 2) * mover->radius) {
        own->since = mover->desc->tick + 1;
        own->stall = 0;
        /* It may have been moved since. */
        Vec anchor = {own->anchor[0], own->anchor[1]};
        if (distance(anchor, mover->footing.point.at) > LOOK_AHEAD * mover->radius)
            drop_anchor(mover);
    }
    if (own->pressure < PATIENCE * mover->radius) return;
    own->claim_since = own->since;
    own->claim_priority = mover->desc->self.priority;
    own->claim_depth = 1;
}

static void take_step(Mover *mover) {
    Steering *own = &mover->result.steering;
    bool is_idle = !mover->desc->corners.count;
    if (!is_idle && !pass_corners(mover)) {
        *own = (Steering){0};
        return;
    }
    const Walker *claimant = find_claimant(mover);
    if (claimant) {
        honour(mover, claimant);
    } else if (!is_idle) {
        press_on(mover);
    }
}

Steered deem_level_steer(LevelQuery *query, const SteerDesc *desc) {
    const LevelGeometry *level = query->level;
    Raised from = raised_of(level, desc->self.position);
    Mover mover = {query, desc, level->radius, (double)desc->speed * desc->dt, {from}};
    Steered *result = &mover.result;
    result->position = desc->self.position;
    if (!(mover.stride > 0)) return *result;
    if (desc->corners.count) {
        result->steering = desc->self.steering;
        if (!result->steering.since) {
            result->steering.since = desc->tick + 1;
            drop_anchor(&mover);
        }
        result->steering.claim_since = result->steering.claim_priority = 0;
        result->steering.claim_depth = 0;
    } else if (!find_claimant(&mover)) {
        return *result;
    }
    if (!deem_find_end(query, desc->self.position, &mover.footing)) {
        result->is_off_way = desc->corners.count != 0;
        return *result;
    }
    take_step(&mover);
    Raised to = mover.footing.point;
    to.height = deem_ground_height(level, level->faces.items[mover.footing.face].patch, to.at);
    result->position = point_of(level, to);
    if (desc->corners.count && result->corners_passed == desc->corners.count) {
        result->position = desc->corners.items[desc->corners.count - 1];
    }
    return *result;
}
