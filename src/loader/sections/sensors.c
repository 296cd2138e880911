#include "loader/sections/definitions.h"

static Vec3 read_box(Loader *loader, const Fields *fields) {
    double sides[] = {INFINITY, INFINITY, INFINITY};
    Items items;
    if (deem_expect_coordinates(loader, fields->values[SENSOR_BOX], "[width, height, depth]",
                                &items)) {
        for (uint32_t i = 0; i < items.count; i++) {
            deem_scalar_read(loader, field_key(fields, SENSOR_BOX), &items.items[i], &sides[i]);
        }
    }
    return (Vec3){(float)sides[0], (float)sides[1], (float)sides[2]};
}

static double read_setting(Loader *loader, const Fields *fields, uint32_t index, Expr *varied) {
    return setting_or(loader, fields, index, field_key(fields, index)->fallback, varied);
}

static Labels read_signals(Loader *loader, const Fields *fields) {
    Items items = deem_some_items(loader, fields, SENSOR_HEARS);
    Label *signals = ARENA_RAW(loader->kept, Label, items.count);
    uint32_t count = 0;
    EACH (const Tree, item, items) {
        if (!deem_expect_scalar(loader, item, "a name") ||
            !deem_check_name(loader, SYMBOL_SIGNAL, name_in(item)))
            continue;
        deem_note(loader, SYMBOL_SIGNAL, ROLE_REFERENCE, 0, name_in(item));
        signals[count++] = deem_label(loader, name_in(item));
    }
    return (Labels){signals, count};
}

static Sensor read_sensor(Loader *loader, const Definition *definition) {
    Fields fields;
    definition_fields(loader, &deem_sensor_keys, definition, &fields);
    Sensor sensor = {definition->label};
    sensor.tags = deem_field_references(loader, &fields, SENSOR_TAGS, (Indexes){0});
    sensor.signals = read_signals(loader, &fields);
    sensor.is_manual = field_value(loader, &fields, SENSOR_MANUAL) || sensor.signals.count;
    sensor.radius =
        (float)setting_or(loader, &fields, SENSOR_RADIUS, INFINITY, &sensor.varied.radius);
    sensor.box = read_box(loader, &fields);
    sensor.fov = (float)read_setting(loader, &fields, SENSOR_FOV, &sensor.varied.fov);
    sensor.remember = read_setting(loader, &fields, SENSOR_REMEMBER, &sensor.varied.remember);
    sensor.every = read_setting(loader, &fields, SENSOR_EVERY, &sensor.varied.every);
    sensor.has_fog = field_value(loader, &fields, SENSOR_FOG);
    sensor.is_occluded = field_value(loader, &fields, SENSOR_OCCLUDED);
    sensor.max = (uint32_t)field_value(loader, &fields, SENSOR_MAX);
    Context context = {deem_target_only(), .has_self = true};
    sensor.where = deem_compile_conditions(loader, &context, fields.values[SENSOR_WHERE]);
    return sensor;
}

void deem_load_sensors(Loader *loader) {
    ARENA_RESERVE(loader->kept, loader->model->sensors, definition_count(loader, SYMBOL_SENSOR));
    EACH (Definition, definition, loader->sections[SYMBOL_SENSOR].definitions) {
        uint64_t before = loader->spent;
        ARENA_PUSH(loader->kept, loader->model->sensors, read_sensor(loader, definition));
        definition->work = loader->spent - before;
    }
}
