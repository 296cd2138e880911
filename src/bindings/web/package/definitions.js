// What is in a model, as plain objects.
/** @import { Engine } from "./engine.js" */
/** @import { Declarations } from "./registry.js" */
/** @import * as Public from "./types.js" */
import * as raw from "./raw.js";
import { readConstant } from "./values.js";

export class Catalogue {
  /** @param {Engine} engine @param {number} model */
  constructor(engine, model) {
    this.engine = engine;
    this.api = engine.api;
    this.model = model;
  }

  /** @param {number} kind */
  #list(kind) {
    const { api, model } = this;
    return this.engine
      .structs(raw.deem_definition, api.deem_model_definition_count(model, kind), (i, at) =>
        api.deem_model_get_definition(model, kind, i, at),
      )
      .map((definition, index) => ({ ...definition, index }));
  }

  /** @param {{kind: number, index: number, parameter_count: number}} owner */
  #parameters({ kind, index, parameter_count }) {
    return this.engine.structs(raw.deem_parameter, parameter_count, (i, at) =>
      this.api.deem_model_get_parameter(this.model, kind, index, i, at),
    );
  }

  /** @param {number} enumeration */
  #values(enumeration) {
    const { engine, api, model } = this;
    const count = api.deem_model_enum_value_count(model, enumeration);
    return engine
      .structs(raw.deem_value, count, (i, at) =>
        api.deem_model_get_enum_value(model, enumeration, i, at),
      )
      .map((value) => value.text);
  }

  /** Also of a model with errors, or of none. @returns {Declarations} */
  declarations() {
    const signatures = (/** @type {number} */ kind) =>
      new Map(
        this.#list(kind).map((it) => [
          it.text,
          // A type that could not be read is 0, and the load itself will tell of it.
          {
            returns: it.type,
            params: this.#parameters(it).map(({ type }) => type || raw.DEEM_INT),
          },
        ]),
      );
    return {
      methods: signatures(raw.DEEM_DEFINITION_METHOD),
      handlers: signatures(raw.DEEM_DEFINITION_HANDLER),
    };
  }

  /** @returns {Public.Definitions} */
  definitions() {
    const { engine, api, model } = this;
    const lists = Object.keys(raw.deem_definition_kind).map((kind) => this.#list(Number(kind)));
    const texts = new Map(lists.flat().map((it) => [it.name, it.text]));
    const textOf = (/** @type {bigint} */ name) => texts.get(name) ?? null;
    /** @typedef {(typeof lists)[0][0]} Listed */
    /** @template T @param {number} kind @param {(it: Listed) => T} details */
    const section = (kind, details) =>
      Object.fromEntries(
        lists[kind - 1].map((it) => [
          it.text,
          {
            name: it.text,
            doc: it.doc,
            file: it.file,
            line: it.line,
            column: it.column,
            ...details(it),
          },
        ]),
      );
    /** @param {{type: number, enumeration: number, table: bigint}} it */
    const shape = (it) => ({
      type: raw.deem_type[it.type],
      values: this.#values(it.enumeration),
      table: textOf(it.table),
    });
    /** @param {(at: number) => number} get */
    const variable = (get) => {
      const it = engine.struct(raw.deem_variable, get);
      return {
        name: it.text,
        doc: it.doc,
        ...shape(it),
        default: readConstant(engine.heap, it.initial),
        min: it.min,
        max: it.max,
        step: it.step,
        per: it.key_type === raw.DEEM_ENTITY ? "entity" : textOf(it.key_table),
        isShared: (it.flags & raw.DEEM_VARIABLE_SHARED) !== 0,
        isExternal: (it.flags & raw.DEEM_VARIABLE_EXTERNAL) !== 0,
      };
    };
    /** @param {Listed} it */
    const callable = (it) => ({
      params: this.#parameters(it).map((each) => ({
        name: each.text,
        doc: each.doc,
        ...shape(each),
      })),
    });
    /** @param {Listed} type @param {number} kind */
    const owned = (type, kind) =>
      engine
        .list(4, (...rest) =>
          api.deem_model_list_agent_definitions(model, type.name, kind, ...rest),
        )
        .map((at) => lists[kind - 1][engine.heap.word(at)].text);
    const plain = (/** @type {number} */ kind) => section(kind, () => ({}));
    return {
      agents: section(raw.DEEM_DEFINITION_AGENT, (it) => ({
        extends: textOf(it.base),
        actions: owned(it, raw.DEEM_DEFINITION_ACTION),
        goals: owned(it, raw.DEEM_DEFINITION_GOAL),
        sensors: owned(it, raw.DEEM_DEFINITION_SENSOR),
      })),
      variables: section(raw.DEEM_DEFINITION_VARIABLE, (it) =>
        variable((at) => api.deem_model_get_variable(model, it.index, at)),
      ),
      actions: section(raw.DEEM_DEFINITION_ACTION, callable),
      goals: section(raw.DEEM_DEFINITION_GOAL, callable),
      methods: section(raw.DEEM_DEFINITION_METHOD, (it) => ({
        ...callable(it),
        returns: raw.deem_type[it.type],
        isBound: it.is_bound !== 0,
      })),
      handlers: section(raw.DEEM_DEFINITION_HANDLER, (it) => ({
        ...callable(it),
        isBound: it.is_bound !== 0,
      })),
      tables: section(raw.DEEM_DEFINITION_TABLE, (it) => ({
        columns: Array.from({ length: it.column_count }, (_, i) =>
          variable((at) => api.deem_model_get_column(model, it.index, i, at)),
        ),
      })),
      sensors: plain(raw.DEEM_DEFINITION_SENSOR),
      scenarios: plain(raw.DEEM_DEFINITION_SCENARIO),
      profiles: plain(raw.DEEM_DEFINITION_PROFILE),
      levels: plain(raw.DEEM_DEFINITION_LEVEL),
      maps: plain(raw.DEEM_DEFINITION_MAP),
    };
  }

  /** @param {string} name @param {Public.Definitions["tables"]} tables */
  table(name, tables) {
    const { engine, api, model } = this;
    const { heap } = engine;
    const table = engine.name(name);
    const count = engine.word((at) => api.deem_model_count_rows(model, table, at), name);
    const at = heap.take(raw.deem_value.size);
    const value = (/** @type {number} */ status) => (engine.check(status), readConstant(heap, at));
    /** @param {bigint} row @param {bigint} column */
    const keyed = (row, column) =>
      Object.fromEntries(
        engine
          .list(raw.deem_value.size, (...rest) =>
            api.deem_model_list_cell_keys(model, table, row, column, ...rest),
          )
          .map((key) => heap.read(raw.deem_value, key))
          .map((key) => [
            key.text,
            value(api.deem_model_get_keyed_cell(model, table, row, column, key.name, at)),
          ]),
      );
    /** @param {bigint} row */
    const cells = (row) =>
      Object.fromEntries(
        tables[name].columns.map((each) => {
          const column = engine.name(each.name);
          return [
            each.name,
            each.per
              ? keyed(row, column)
              : value(api.deem_model_get_cell(model, table, row, column, at)),
          ];
        }),
      );
    const rows = engine.structs(raw.deem_value, count, (i, row) =>
      api.deem_model_get_row(model, table, i, row),
    );
    return Object.fromEntries(rows.map((row) => [row.text, cells(row.name)]));
  }
}
