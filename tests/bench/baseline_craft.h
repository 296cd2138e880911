/* Crafting as a game writes it by hand: make what is lacking, by its first recipe, recursively. */
#ifndef DEEM_BENCH_BASELINE_CRAFT_H
#define DEEM_BENCH_BASELINE_CRAFT_H

enum { MAX_ITEMS = 1024, MAX_INPUTS = 3, NO_ITEM = -1 };

typedef struct Recipe {
    int cost, product, batch, tool;
    int input_count, inputs[MAX_INPUTS], amounts[MAX_INPUTS];
} Recipe;

/* An item's first recipe needs only items with lower numbers. */
typedef struct Book {
    Recipe recipes[3 * MAX_ITEMS];
    int recipe_count, item_count;
    int first_recipe[MAX_ITEMS];
} Book;

/* What it costs to make that many from nothing. */
long baseline_craft(const Book *book, int item, int count);

#endif
