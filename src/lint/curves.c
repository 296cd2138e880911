/* Curves, and whether bookends join them well to their inputs. */
#include "lint/linter.h"

#define ALLOWED_OVERSHOOT 0.05
#define FLAT_WITHIN 1e-6
#define LEAST_SHARE 0.5
#define UNIT range_between(0, 1)

static Range curve_range(Linter *linter, const Curve *curve, Range inputs) {
    budget_spend(&linter->budget, 4 + (uint64_t)curve->keys.count * 2);
    return deem_curve_range(curve, inputs);
}

static Range bookends_of(const Consideration *consideration) {
    return range_between(consideration->low, consideration->high);
}

static Expr written_input(const Consideration *consideration) {
    return consideration->varied.input ? consideration->varied.input : consideration->input.expr;
}

Range deem_score_range(Linter *linter, const Consideration *consideration) {
    Range input = deem_estimate(&linter->solver, consideration->input.expr);
    if (range_is_empty(input)) return input;
    if (consideration->has_bookends) {
        float low = consideration->low;
        float width = consideration->high - low;
        input = range_clamp(input, low, consideration->high);
        input = range_between(((float)input.low - low) / width, ((float)input.high - low) / width);
    }
    return range_clamp(curve_range(linter, consideration->curve, input), 0, 1);
}

static bool is_flat(Range values) {
    Range scores = range_clamp(values, 0, 1);
    return scores.high - scores.low <= scores.high * FLAT_WITHIN;
}

/* A shape that leaves 0..1 is left alone: that is how one is made to level off. */
static void check_curve(Linter *linter, const Curve *curve, Place place) {
    Range values = curve_range(linter, curve, ANY_NUMBER);
    bool is_high = values.high - 1 > -values.low;
    if (is_flat(values)) {
        Diagnostic *found =
            deem_lint_report(linter, RULE_FLAT_CURVE, place, "this curve scores %s for every input",
                             deem_rounded_text(range_clamp(values, 0, 1).low).text);
        HELP(linter, found, "%s",
             values.low < values.high
                 ? "scores are clamped: bring its values within 0..1"
                 : "let it rise or fall, or use `priority` for a fixed weight");
    } else if (curve->shape == SHAPE_KEYS &&
               MAX(values.high - 1, -values.low) > ALLOWED_OVERSHOOT + FLAT_WITHIN) {
        Diagnostic *found = deem_lint_report(
            linter, RULE_CURVE_OVERSHOOT, place,
            "this curve %s to %s, but scores are clamped to 0..1", is_high ? "rises" : "falls",
            deem_rounded_text(is_high ? values.high : values.low).text);
        bool keys_fit = true;
        EACH (const CurveKey, key, curve->keys) keys_fit &= key->value >= 0 && key->value <= 1;
        HELP(linter, found, "%s",
             keys_fit ? "soften its slopes, or leave them out and write `between: smooth`"
                      : "keep its values within 0..1, and use `priority` for more weight");
    }
}

/* The inputs that a curve tells apart. */
static Range domain_of(const Curve *curve) {
    if (curve->shape != SHAPE_KEYS) return UNIT;
    return range_between(curve->times[0], curve->times[curve->keys.count - 1]);
}

/* How much of `whole` lies in `part`. */
static double share_of(Range whole, Range part) {
    Range common = range_meet(whole, part);
    return MAX(common.high - common.low, 0) / (whole.high - whole.low);
}

static bool leaves_unit(Range range) {
    return range.low < -ALLOWED_OVERSHOOT || range.high > 1 + ALLOWED_OVERSHOOT;
}

static const Node *without_conversion(const Model *model, Expr expr) {
    const Node *node = model_node(model, expr);
    return node->op == OP_TO_FLOAT ? model_node(model, node->operands[0]) : node;
}

static bool is_bounded(Range range) {
    return range.low > INT32_MIN && range.high < INT32_MAX;
}

/* Only then has a range no slack: `health / max_health` stays far within its own. */
static bool is_of_one_bounded_variable(Linter *linter, Expr expr) {
    const Node *node = model_node(linter->model, expr);
    if (reads_variable(node)) return is_bounded(linter->declared[node->subject]);
    if (!is_pure_operation(node->op)) return false;
    uint32_t unknowns = 0;
    for (uint32_t i = 0; i < operand_count(node); i++) {
        if (deem_is_tuning(&linter->solver, node->operands[i])) continue;
        if (unknowns++ || !is_of_one_bounded_variable(linter, node->operands[i])) return false;
    }
    return true;
}

/* A method or a float without bounds may well keep to 0..1, and so may a scaled distance. */
static bool surely_leaves_unit(Linter *linter, Expr input, Range range) {
    const Node *node = without_conversion(linter->model, input);
    if (!leaves_unit(range) || deem_is_tuning(&linter->solver, input)) return false;
    if (reads_variable(node) && node->type == DEEM_FLOAT) {
        float initial = linter->model->variables.items[node->subject].initial.f;
        return leaves_unit(range_between(isfinite(range.low) ? range.low : initial,
                                         isfinite(range.high) ? range.high : initial));
    }
    if (reads_variable(node)) return true;
    switch ((Op)node->op) {
    case OP_SUM: return node->type == DEEM_INT;
    case OP_COLUMN:
    case OP_DISTANCE:
    case OP_PATH_LENGTH:
    case OP_COUNT:
    case OP_AGE:
    case OP_SINCE:
    case OP_LEARNED:
    case OP_PLAN_COST:
    case OP_TIME: return true;
    default:
        return is_bounded(range) && is_of_one_bounded_variable(linter, input) &&
               share_of(range, UNIT) < LEAST_SHARE;
    }
}

static void suggest_bookends(Linter *linter, Diagnostic *found, Range input) {
    if (is_bounded(input) && input.low < input.high) {
        HELP(linter, found, "write `bookends: [%s, %s]`, or the part of that which matters",
             deem_float_text((float)input.low).text, deem_float_text((float)input.high).text);
    } else {
        HELP(linter, found,
             "write `bookends: [low, high]`, with the inputs that count as 0 and as 1");
    }
}

static void check_lacks_bookends(Linter *linter, const Consideration *consideration, Range input) {
    if (leaves_unit(domain_of(consideration->curve))) return;
    if (!surely_leaves_unit(linter, consideration->input.expr, input)) return;
    Diagnostic *found = deem_lint_report(
        linter, RULE_MISSING_BOOKENDS, consideration->input.place,
        "`%s` %s, but without bookends only 0..1 counts", consideration->input.text,
        is_bounded(input) ? PHRASE(linter, "is %s", deem_numbers_phrase(linter, input))
                          : "has no bound");
    suggest_bookends(linter, found, input);
}

static void check_bookends(Linter *linter, const Consideration *consideration, Range input) {
    Range domain = domain_of(consideration->curve);
    Range bookends = bookends_of(consideration);
    Place place = consideration->bookends_place;
    if (domain.low < domain.high && share_of(domain, UNIT) < LEAST_SHARE) {
        Diagnostic *found =
            deem_lint_report(linter, RULE_ILL_FITTING_BOOKENDS, place,
                             "bookends scale the input to 0..1, but the curve's keys run %s",
                             deem_numbers_phrase(linter, domain));
        RELATE(linter, found, consideration->curve_place, "this is the curve");
        HELP(linter, found, "remove the bookends, or give the keys times from 0 to 1");
        return;
    }
    if (deem_is_cut_by_sensor(linter, consideration)) return;
    double share = share_of(bookends, input);
    const Node *node = model_node(linter->model, written_input(consideration));
    bool is_left_at_unit =
        reads_variable(node) && same_range(bookends, UNIT) && is_bounded(input) && input.high >= 10;
    if (share >= LEAST_SHARE && !is_left_at_unit) return;
    if (deem_is_tuning(&linter->solver, written_input(consideration))) return;
    Diagnostic *found =
        deem_lint_report(linter, RULE_ILL_FITTING_BOOKENDS, place, "`%s` is %s, %s",
                         consideration->input.text, deem_numbers_phrase(linter, input),
                         is_left_at_unit ? "but these bookends tell only 0..1 apart"
                         : share > 0     ? "so it covers less than half of these bookends"
                                         : "so it never comes between these bookends");
    suggest_bookends(linter, found, input);
}

/* A flat falloff stamps a disc, and is no mistake. What `curve` gives is no score, and is not
 * clamped. */
static Map excused_curves(Linter *linter) {
    Map excused = {0};
    EACH (const Curve *const, curve, linter->model->called_curves) {
        Range values = curve_range(linter, *curve, ANY_NUMBER);
        if (values.low < values.high) deem_map_put(&linter->arena, &excused, (uintptr_t)*curve, 0);
    }
    EACH (const InfluenceMap, map, linter->model->maps) {
        EACH (const MapSource, source, map->sources) {
            if (is_flat(curve_range(linter, source->falloff, UNIT)))
                deem_map_put(&linter->arena, &excused, (uintptr_t)source->falloff, 0);
        }
    }
    EACH (const Consideration, consideration, linter->model->considerations)
        deem_map_remove(&excused, (uintptr_t)consideration->curve);
    return excused;
}

void deem_lint_curves(Linter *linter) {
    Map seen = excused_curves(linter);
    EACH (const NamedCurve, named, linter->model->curves) {
        if (map_get(&seen, (uintptr_t)named->curve) != NO_INDEX) continue;
        deem_map_put(&linter->arena, &seen, (uintptr_t)named->curve, 0);
        check_curve(linter, named->curve, named->label.place);
    }
    linter->solver.option = NULL;
    EACH (const Consideration, consideration, linter->model->considerations) {
        if (map_get(&seen, (uintptr_t)consideration->curve) == NO_INDEX) {
            deem_map_put(&linter->arena, &seen, (uintptr_t)consideration->curve, 0);
            check_curve(linter, consideration->curve, consideration->curve_place);
        }
        Range input = deem_estimate(&linter->solver, written_input(consideration));
        (consideration->has_bookends ? check_bookends : check_lacks_bookends)(linter, consideration,
                                                                              input);
    }
}
