#include "bench/report.h"

#include <math.h>
#include <stdio.h>

#define LINE "%-22s %9s %9s %9s  %2s %-8s %-6s %9s %10s  %s\n"

typedef struct Cell {
    char text[24];
} Cell;

/* With three significant digits, and never an exponent. */
static Cell spell(double number, const char *unit) {
    Cell cell;
    int decimals = number >= 99.95 || number == floor(number) ? 0 : number >= 9.995 ? 1 : 2;
    (void)snprintf(cell.text, sizeof cell.text, "%.*f%s", decimals, number, unit);
    return cell;
}

static Cell spell_seconds(double seconds) {
    if (seconds < 1e-6) return spell(seconds * 1e9, " ns");
    if (seconds < 1e-3) return spell(seconds * 1e6, " us");
    return seconds < 1 ? spell(seconds * 1e3, " ms") : spell(seconds, " s");
}

static Cell spell_figure(Reading reading, double figure) {
    if (reading == SECONDS) return spell_seconds(figure);
    if (reading == TICK_COUNT) return spell(figure, " ticks");
    if (reading == BYTES && fabs(figure) >= 1e7) return spell(figure / 1e6, " MB");
    return spell(figure, reading == BYTES ? " B" : "x");
}

void report_heading(void) {
    printf(LINE, "row", "deem", "against", "ratio", "", "target", "", "mean tick", "worst tick",
           "work");
}

bool report_row(const Row *row, Result result) {
    bool is_ratio = row->reading == SPEEDUP || row->reading == SLOWDOWN;
    double figure = result.ours;
    if (row->reading == SPEEDUP) figure = result.reference / result.ours;
    if (row->reading == SLOWDOWN) figure = result.ours / result.reference;

    Cell ours = spell_figure(is_ratio ? SECONDS : row->reading, result.ours);
    Cell reference = {""}, ratio = {""}, target = {""};
    if (is_ratio) {
        reference = spell_seconds(result.reference);
        ratio = spell_figure(row->reading, figure);
    }
    const char *relation = "", *verdict = "";
    bool is_met = true;
    if (row->target != NO_TARGET) {
        is_met = row->reading == SPEEDUP ? figure >= row->target : figure <= row->target;
        target = spell_figure(row->reading, row->target);
        relation = row->reading == SPEEDUP ? ">=" : "<=";
        verdict = is_met ? "met" : "MISSED";
    }
    Cell mean = {""}, worst = {""};
    if (result.ticks.count) {
        mean = spell_seconds(mean_tick(result.ticks));
        worst = spell_seconds(result.ticks.worst);
    }
    printf(LINE, row->name, ours.text, reference.text, ratio.text, relation, target.text, verdict,
           mean.text, worst.text, row->about);
    (void)fflush(stdout);
    return is_met;
}

void report_part(const char *label, Result result) {
    Cell ours = spell_seconds(result.ours), reference = spell_seconds(result.reference);
    Cell ratio = spell(result.reference / result.ours, "x");
    printf("  %-20s %9s %9s %9s\n", label, ours.text, reference.text, ratio.text);
    (void)fflush(stdout);
}
