using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace StandIn
{
    /// <summary>What a person does in the editor. Unity has no such class.</summary>
    public static class Desk
    {
        public static readonly List<string> Shown = new List<string>();
        public static readonly Dictionary<string, string> Typed = new Dictionary<string, string>();
        public static Action<ScriptedImporter> Configure;

        internal static Type[] Types => Assembly.Load("Deem.Editor").GetTypes();

        internal static IEnumerable<MethodInfo> Methods =>
            Types.SelectMany(type =>
                type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic));

        /// <summary>Opens the project in the working folder.</summary>
        public static void Open()
        {
            AssetDatabase.Files.Clear();
            AssetDatabase.Assets.Clear();
            AssetDatabase.Imports.Clear();
            AssetDatabase.Custom.Clear();
            Typed.Clear();
            Configure = null;
            Selection.activeObject = null;
            Initialize();
        }

        public static void ReloadDomain(bool isBackwards = false)
        {
            AssemblyReloadEvents.Raise();
            Engine.ReloadScripts(isBackwards);
            Initialize();
        }

        /// <summary>The values of the custom dependencies that an asset was imported with.</summary>
        public static IEnumerable<string> CustomDependenciesOf(string path) =>
            AssetDatabase.Custom.Where(each => AssetDatabase.Imports[path].Dependencies.Contains(each.Key))
                .Select(each => each.Value);

        public static void Choose(string menuItem) =>
            Methods.Single(method => method.GetCustomAttribute<MenuItem>()?.menuItem == menuItem).Invoke(null, null);

        /// <summary>Draws an object's inspector, and gives what it shows.</summary>
        public static string Inspect(UnityEngine.Object target)
        {
            var editor = (Editor)Activator.CreateInstance(
                Types.Single(type =>
                    type.GetCustomAttribute<CustomEditor>()?.Inspected.IsInstanceOfType(target) ?? false));
            editor.target = target;
            Shown.Clear();
            editor.OnInspectorGUI();
            return string.Join("\n", Shown);
        }

        /// <summary>Processes the scene as for a build, or else as for play mode.</summary>
        public static void ProcessScene(bool isBuild)
        {
            foreach (Type type in Types.Where(typeof(IProcessSceneWithReport).IsAssignableFrom))
            {
                ((IProcessSceneWithReport)Activator.CreateInstance(type))
                    .OnProcessScene(Engine.ActiveScene, isBuild ? new BuildReport() : null);
            }
        }

        static void Initialize()
        {
            foreach (MethodInfo method in Methods.Where(each => each.IsDefined(typeof(InitializeOnLoadMethodAttribute))))
            {
                method.Invoke(null, null);
            }
            AssetDatabase.Refresh();
        }
    }
}
