using System.Collections.Generic;
using System.Linq;
using UnityEditor;

namespace Deem.Editing
{
    /// <summary>In play mode, also shows what an agent is doing, and lets its variables be changed.</summary>
    [CustomEditor(typeof(DeemEntity), true)]
    [CanEditMultipleObjects]
    sealed class EntityInspector : Editor
    {
        public override bool RequiresConstantRepaint() => ((DeemEntity)target).IsSpawned;

        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var component = (DeemEntity)target;
            World world = component.World;
            if (targets.Length > 1 || world == null || !world.Has(component.Entity)) return;
            if (world.GetInfo(component.Entity).IsAgent)
            {
                EditorGUILayout.HelpBox(Doing(world, component.Entity), MessageType.None);
            }
            foreach (Variable variable in world.Definitions.ListVariables())
            {
                if (!variable.IsKeyed) Show(component, variable);
            }
        }

        static string Doing(World world, Entity agent)
        {
            IEnumerable<string> lines = world.Inspect(agent).Stack.Select(frame =>
            {
                string args = string.Join(", ", frame.Args.Select(each => Spell(world, each)));
                return new string(' ', 2 * frame.Depth) + frame.Name + (args == "" ? "" : $"({args})");
            });
            return string.Join("\n", lines.DefaultIfEmpty("It is doing nothing."));
        }

        static string Spell(World world, Value value) =>
            value.Type == DataType.Entity && world.Has(value.AsEntity)
                ? world.GetLabel(value.AsEntity)
                : value.ToString();

        static void Show(DeemEntity component, Variable variable)
        {
            string text = Spell(component.World, component.Get(variable.Name));
            if (variable.Type == DataType.Entity)
            {
                EditorGUILayout.LabelField(variable.Name, text);
                return;
            }
            string typed = EditorGUILayout.DelayedTextField(variable.Name, text);
            if (typed != text) new StartingValue { variable = variable.Name, value = typed }.ApplyTo(component);
        }
    }
}
