// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>deem_definition_kind</c>: What a definition defines. Later releases may add
    /// kinds.</summary>
    public enum DefinitionKind : uint
    {
        /// <summary><c>DEEM_DEFINITION_AGENT</c></summary>
        Agent = 1,

        /// <summary><c>DEEM_DEFINITION_VARIABLE</c>: the built-in ones too</summary>
        Variable = 2,

        /// <summary><c>DEEM_DEFINITION_ACTION</c></summary>
        Action = 3,

        /// <summary><c>DEEM_DEFINITION_GOAL</c></summary>
        Goal = 4,

        /// <summary><c>DEEM_DEFINITION_SENSOR</c></summary>
        Sensor = 5,

        /// <summary><c>DEEM_DEFINITION_METHOD</c></summary>
        Method = 6,

        /// <summary><c>DEEM_DEFINITION_HANDLER</c></summary>
        Handler = 7,

        /// <summary><c>DEEM_DEFINITION_TABLE</c></summary>
        Table = 8,

        /// <summary><c>DEEM_DEFINITION_SCENARIO</c></summary>
        Scenario = 9,

        /// <summary><c>DEEM_DEFINITION_PROFILE</c></summary>
        Profile = 10,

        /// <summary><c>DEEM_DEFINITION_LEVEL</c></summary>
        Level = 11,

        /// <summary><c>DEEM_DEFINITION_MAP</c></summary>
        Map = 12,
    }

    /// <summary><c>DEEM_VARIABLE_*</c>: The <c>flags</c> of a deem_variable.</summary>
    [Flags]
    public enum VariableFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_VARIABLE_SHARED</c></summary>
        Shared = 1,

        /// <summary><c>DEEM_VARIABLE_EXTERNAL</c></summary>
        External = 2,

        /// <summary><c>DEEM_VARIABLE_HAS_MIN</c>: these two serve where -ffast-math hides an
        /// infinity</summary>
        HasMin = 4,

        /// <summary><c>DEEM_VARIABLE_HAS_MAX</c></summary>
        HasMax = 8,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_definition
    {
        public uint size;
        public DefinitionKind kind;
        public ulong name;
        public byte* text;
        public byte* doc;
        public byte* file;
        public uint line;
        public uint column;
        public uint parameter_count;
        public uint column_count;
        public DataType type;
        public uint is_bound;
        public ulong @base;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_variable
    {
        public uint size;
        public uint flags;
        public ulong name;
        public byte* text;
        public byte* doc;
        public DataType type;
        public uint enumeration;
        public ulong table;
        public deem_value initial;
        public double min;
        public double max;
        public double step;
        public DataType key_type;
        public ulong key_table;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_parameter
    {
        public uint size;
        public DataType type;
        public ulong name;
        public byte* text;
        public ulong table;
        public uint enumeration;
        public byte* doc;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_entity_info
    {
        public uint size;
        public uint is_agent;
        public ulong type;
        public byte* type_text;
        public byte* name_text;
        public uint tag_count;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_frame
    {
        public uint size;
        public uint is_goal;
        public ulong name;
        public byte* text;
        public deem_value* args;
        public uint arg_count;
        public uint depth;
        public byte* channels;
        public uint step;
        public uint step_count;
        public uint is_leaving;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_percept
    {
        public uint size;
        public uint is_sensed;
        public ulong sensor;
        public byte* sensor_text;
        public ulong entity;
        public ulong entity_id;
        public double age;
        public Vec3 position;
        public uint reserved;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_model_definition_count(IntPtr model, DefinitionKind kind);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_get_definition(
            IntPtr model, DefinitionKind kind, uint index, deem_definition* definition);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_find_definition(
            IntPtr model, DefinitionKind kind, ulong name, uint* index);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_list_agent_definitions(
            IntPtr model, ulong type, DefinitionKind kind, uint* indexes, uint capacity, uint* count);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_get_variable(
            IntPtr model, uint index, deem_variable* variable);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_get_column(
            IntPtr model, uint table_index, uint index, deem_variable* column);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_get_parameter(
            IntPtr model, DefinitionKind kind, uint definition_index, uint index, deem_parameter* parameter);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_model_enum_value_count(IntPtr model, uint enumeration);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_get_enum_value(
            IntPtr model, uint enumeration, uint index, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_entity_info(
            IntPtr world, ulong entity, deem_entity_info* info);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_tag(
            IntPtr world, ulong entity, uint index, deem_value* tag);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_inspect(
            IntPtr world, ulong agent, IntPtr* inspection);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_inspection_destroy(IntPtr inspection);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_inspection_frame_count(IntPtr inspection);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_inspection_get_frame(
            IntPtr inspection, uint index, deem_frame* frame);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_inspection_get_step(
            IntPtr inspection, uint frame_index, uint index, deem_plan_step* step);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_inspection_percept_count(IntPtr inspection);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_inspection_get_percept(
            IntPtr inspection, uint index, deem_percept* percept);
    }
}
