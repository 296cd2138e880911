using System;
using System.Collections;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>A table of constant data. As a list, it has the names of its rows in the order
    /// written. It reads from the model or world that gave it, and throws once that is disposed.</summary>
    public readonly unsafe struct Table : IReadOnlyList<string>
    {
        readonly NativeObject owner;

        internal Table(NativeObject owner, Name name)
        {
            this.owner = owner;
            Name = name;
            CountRows(); // so that a wrong name throws here
        }

        /// <summary>What the definitions call it.</summary>
        public Name Name { get; }

        /// <summary>How many rows it has. <c>none</c> is not among them.</summary>
        public int Count => CountRows();

        /// <summary>The name of one row, from 0. A reload may move it.</summary>
        public string this[int index]
        {
            get
            {
                using (Loan.OfModel(owner, out IntPtr model))
                {
                    deem_value row;
                    Status status = Api.deem_model_get_row(model, Name.Handle, (uint)index, &row);
                    if (status == Status.Argument) throw new ArgumentOutOfRangeException(nameof(index));
                    DeemException.Check(status, Name);
                    return Value.FromNative(&row).AsString;
                }
            }
        }

        /// <summary>The index of a row, or -1 if there is no such row.</summary>
        public int IndexOf(Name row)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                uint index;
                return Api.deem_model_find_row(model, Name.Handle, row.Handle, &index) == Status.Ok ? (int)index : -1;
            }
        }

        /// <summary>Reads a cell. The row <c>none</c> has each column's default. A column of entities
        /// gives a string with the entity's name, which is empty for none.</summary>
        public Value Get(Name row, Name column)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                deem_value value;
                Check(Api.deem_model_get_cell(model, Name.Handle, row.Handle, column.Handle, &value), row, column);
                return Value.FromNative(&value);
            }
        }

        /// <summary>Reads one key of a column that has <c>per</c>.</summary>
        public Value Get(Name row, Name column, Name key)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                deem_value value;
                Status status = Api.deem_model_get_keyed_cell(
                    model, Name.Handle, row.Handle, column.Handle, key.Handle, &value);
                Check(status, row, column, key);
                return Value.FromNative(&value);
            }
        }

        /// <summary>Fills <paramref name="keys"/> with those of such a cell that differ from the
        /// default, in the order of their table.</summary>
        /// <returns>How many there are, which may be more than fit.</returns>
        public int ListKeys(Name row, Name column, Span<Value> keys)
        {
            using (Loan.OfModel(owner, out IntPtr model))
            using (var list = new KeyList(keys))
            {
                uint count;
                Status status = Api.deem_model_list_cell_keys(
                    model, Name.Handle, row.Handle, column.Handle, list.Items, list.Capacity, &count);
                Check(status, row, column);
                return list.CopyTo(keys, count);
            }
        }

        /// <summary>A new array of the keys of a cell that differ from the default.</summary>
        public Value[] ListKeys(Name row, Name column)
        {
            var keys = new Value[ListKeys(row, column, Span<Value>.Empty)];
            ListKeys(row, column, keys);
            return keys;
        }

        /// <summary>The names of its rows. Unlike a loop over indexes, this allocates.</summary>
        public IEnumerator<string> GetEnumerator()
        {
            for (int i = 0; i < Count; i++) yield return this[i];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        int CountRows()
        {
            using (Loan.OfModel(owner, out IntPtr model))
            {
                uint count;
                DeemException.Check(Api.deem_model_count_rows(model, Name.Handle, &count), Name);
                return (int)count;
            }
        }

        void Check(Status status, Name row, Name column, Name key = default(Name))
        {
            if (status == Status.Ok) return;
            throw new DeemException(status, null, $"{Name}.{row}.{column}" + (key.IsNone ? "" : $"({key})"));
        }
    }
}
