using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>What is in a model. It reads from the model or world that gave it, and throws once
    /// that is disposed. All that it gives are copies.</summary>
    public readonly unsafe struct Definitions
    {
        readonly NativeObject owner;

        internal Definitions(NativeObject owner) => this.owner = owner;

        /// <summary>The definitions of one kind.</summary>
        public IReadOnlyList<Definition> List(DefinitionKind kind)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                var all = new Definition[Api.deem_model_definition_count(model, kind)];
                for (uint i = 0; i < all.Length; i++) all[i] = new Definition(model, kind, i);
                return all;
            }
        }

        /// <summary>The actions, goals or sensors of an agent type, in its own order. What it has
        /// only inside a group or through <c>run</c> is among them.</summary>
        public IReadOnlyList<Definition> List(DefinitionKind kind, Name agentType)
        {
            using (Scratch scratch = Scratch.Open())
            using (Loan.OfModel(owner, out IntPtr model))
            {
                uint room = Api.deem_model_definition_count(model, kind), count;
                var indexes = (uint*)scratch.Allocate((int)room, sizeof(uint));
                Status status =
                    Api.deem_model_list_agent_definitions(model, agentType.Handle, kind, indexes, room, &count);
                DeemException.Check(status, agentType);
                var all = new Definition[Math.Min(count, room)];
                for (int i = 0; i < all.Length; i++) all[i] = new Definition(model, kind, indexes[i]);
                return all;
            }
        }

        /// <summary>The definition of that kind and name, or null.</summary>
        public Definition Find(DefinitionKind kind, Name name)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                return Find(model, kind, name, out uint index) ? new Definition(model, kind, index) : null;
            }
        }

        /// <summary>What each variable can hold, the built-in ones too.</summary>
        public IReadOnlyList<Variable> ListVariables()
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                var all = new Variable[Api.deem_model_definition_count(model, DefinitionKind.Variable)];
                for (uint i = 0; i < all.Length; i++) all[i] = VariableAt(model, i);
                return all;
            }
        }

        /// <summary>The variable of that name, or null.</summary>
        public Variable FindVariable(Name name)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                return Find(model, DefinitionKind.Variable, name, out uint index) ? VariableAt(model, index) : null;
            }
        }

        internal static string[] ValuesOf(IntPtr model, DataType type, uint enumeration)
        {
            if (type != DataType.Enum) return Array.Empty<string>();
            var values = new string[Api.deem_model_enum_value_count(model, enumeration)];
            for (uint i = 0; i < values.Length; i++)
            {
                deem_value value;
                DeemException.Check(Api.deem_model_get_enum_value(model, enumeration, i, &value));
                values[i] = Value.FromNative(&value).AsString;
            }
            return values;
        }

        /// <summary>The text of a name that C gives only as a handle; empty for none.</summary>
        internal static string Spell(IntPtr model, DefinitionKind kind, ulong name)
        {
            if (name == 0 || !Find(model, kind, new Name(name), out uint index)) return "";
            var raw = new deem_definition { size = (uint)sizeof(deem_definition) };
            DeemException.Check(Api.deem_model_get_definition(model, kind, index, &raw));
            return Utf8.Intern(raw.name, raw.text);
        }

        static bool Find(IntPtr model, DefinitionKind kind, Name name, out uint index)
        {
            uint found;
            Status status = Api.deem_model_find_definition(model, kind, name.Handle, &found);
            if (status != Status.UnknownName) DeemException.Check(status, name);
            index = found;
            return status == Status.Ok;
        }

        static Variable VariableAt(IntPtr model, uint index)
        {
            var raw = new deem_variable { size = (uint)sizeof(deem_variable) };
            DeemException.Check(Api.deem_model_get_variable(model, index, &raw));
            return new Variable(model, raw);
        }
    }
}
