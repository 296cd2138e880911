#include "bench/baseline_craft.h"

static long obtain(const Book *book, int *stock, int item, int count) {
    const Recipe *recipe = &book->recipes[book->first_recipe[item]];
    long cost = 0;
    while (stock[item] < count) {
        if (recipe->tool != NO_ITEM) cost += obtain(book, stock, recipe->tool, 1);
        for (int i = 0; i < recipe->input_count; i++) {
            cost += obtain(book, stock, recipe->inputs[i], recipe->amounts[i]);
            stock[recipe->inputs[i]] -= recipe->amounts[i];
        }
        stock[item] += recipe->batch;
        cost += recipe->cost;
    }
    return cost;
}

long baseline_craft(const Book *book, int item, int count) {
    int stock[MAX_ITEMS] = {0};
    return obtain(book, stock, item, count);
}
