using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>One named thing of a model. Texts are empty where there is nothing.</summary>
    public sealed class Definition
    {
        internal unsafe Definition(IntPtr model, DefinitionKind kind, uint index)
        {
            var raw = new deem_definition { size = (uint)sizeof(deem_definition) };
            DeemException.Check(Api.deem_model_get_definition(model, kind, index, &raw));
            Kind = raw.kind;
            Name = Utf8.Intern(raw.name, raw.text);
            Doc = Utf8.Decode(raw.doc);
            File = Utf8.Decode(raw.file);
            Line = (int)raw.line;
            Column = (int)raw.column;
            Type = raw.type;
            IsBound = raw.is_bound != 0;
            Base = Definitions.Spell(model, DefinitionKind.Agent, raw.@base);

            var parameters = new Parameter[raw.parameter_count];
            for (uint i = 0; i < parameters.Length; i++)
            {
                var parameter = new deem_parameter { size = (uint)sizeof(deem_parameter) };
                DeemException.Check(Api.deem_model_get_parameter(model, kind, index, i, &parameter));
                parameters[i] = new Parameter(model, parameter);
            }
            Parameters = parameters;

            var columns = new Variable[raw.column_count];
            for (uint i = 0; i < columns.Length; i++)
            {
                var column = new deem_variable { size = (uint)sizeof(deem_variable) };
                DeemException.Check(Api.deem_model_get_column(model, index, i, &column));
                columns[i] = new Variable(model, column);
            }
            Columns = columns;
        }

        /// <summary>What it defines.</summary>
        public DefinitionKind Kind { get; }

        /// <summary>What the definitions call it.</summary>
        public string Name { get; }

        /// <summary>Its <c>doc</c>.</summary>
        public string Doc { get; }

        /// <summary>The file that it is in.</summary>
        public string File { get; }

        /// <summary>From 1; 0 where no place is known.</summary>
        public int Line { get; }

        /// <summary>From 1, in code points.</summary>
        public int Column { get; }

        /// <summary>A variable's type, or what a method returns.</summary>
        public DataType Type { get; }

        /// <summary>Whether it is a method or a handler that the registry had.</summary>
        public bool IsBound { get; }

        /// <summary>The agent type that this one extends.</summary>
        public string Base { get; }

        /// <summary>Those of an action, a goal, a method or a handler.</summary>
        public IReadOnlyList<Parameter> Parameters { get; }

        /// <summary>Those of a table.</summary>
        public IReadOnlyList<Variable> Columns { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }

    /// <summary>What a variable, or a table's column, can hold.</summary>
    public sealed class Variable
    {
        internal unsafe Variable(IntPtr model, deem_variable raw)
        {
            Name = Utf8.Intern(raw.name, raw.text);
            Doc = Utf8.Decode(raw.doc);
            Flags = (VariableFlags)raw.flags;
            Type = raw.type;
            Values = Definitions.ValuesOf(model, raw.type, raw.enumeration);
            Table = Definitions.Spell(model, DefinitionKind.Table, raw.table);
            Default = Value.FromNative(&raw.initial);
            Min = raw.min;
            Max = raw.max;
            Step = raw.step;
            KeyType = raw.key_type;
            KeyTable = Definitions.Spell(model, DefinitionKind.Table, raw.key_table);
        }

        /// <summary>What the definitions call it.</summary>
        public string Name { get; }

        /// <summary>Its <c>doc</c>, or empty.</summary>
        public string Doc { get; }

        /// <summary>Whether it is shared, and whether it is external.</summary>
        public VariableFlags Flags { get; }

        /// <summary>What it holds. A row is an enum value.</summary>
        public DataType Type { get; }

        /// <summary>An enum's values, in the order written. A table's begin with <c>none</c>.</summary>
        public IReadOnlyList<string> Values { get; }

        /// <summary>The table whose rows it holds, or empty.</summary>
        public string Table { get; }

        /// <summary>What a new entity starts with.</summary>
        public Value Default { get; }

        /// <summary>Infinite if it is not given.</summary>
        public double Min { get; }

        /// <summary>Infinite if it is not given.</summary>
        public double Max { get; }

        /// <summary>0 unless it is a stepped float.</summary>
        public double Step { get; }

        /// <summary>Whether it has <c>per</c>.</summary>
        public bool IsKeyed => KeyType != 0;

        /// <summary>With <c>per</c>: an enum for a table's rows, or an entity.</summary>
        public DataType KeyType { get; }

        /// <summary>The table whose rows are its keys, or empty.</summary>
        public string KeyTable { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }

    /// <summary>One parameter. Those of methods and handlers have no names, and take a row as a
    /// string.</summary>
    public sealed class Parameter
    {
        internal unsafe Parameter(IntPtr model, deem_parameter raw)
        {
            Name = Utf8.Intern(raw.name, raw.text);
            Type = raw.type;
            Doc = Utf8.Decode(raw.doc);
            Values = Definitions.ValuesOf(model, raw.type, raw.enumeration);
            Table = Definitions.Spell(model, DefinitionKind.Table, raw.table);
        }

        /// <summary>Its <c>doc</c>, or empty.</summary>
        public string Doc { get; }

        /// <summary>What its action or goal calls it.</summary>
        public string Name { get; }

        /// <summary>What it takes.</summary>
        public DataType Type { get; }

        /// <summary>An enum's values, in the order written.</summary>
        public IReadOnlyList<string> Values { get; }

        /// <summary>The table whose rows it takes, or empty.</summary>
        public string Table { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }
}
