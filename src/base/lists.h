/* Many short lists of indexes in one array. A list is named by its first link, and 0 is empty. */
#ifndef DEEM_BASE_LISTS_H
#define DEEM_BASE_LISTS_H

#include "base/arena.h"

typedef uint32_t List;

typedef struct ListLink {
    uint32_t item;
    List rest;
} ListLink;

/* Zeroed is ready for use. */
typedef ARRAY(ListLink) Lists;

static inline void list_push(Arena *arena, Lists *lists, List *list, uint32_t item) {
    ARENA_PUSH(arena, *lists, (ListLink){item, *list});
    *list = lists->count;
}

/* Moves `list` on past its first item. The links stay, so a copy of it still has them all. */
static inline uint32_t list_next(const Lists *lists, List *list) {
    const ListLink link = lists->items[*list - 1];
    *list = link.rest;
    return link.item;
}

#endif
