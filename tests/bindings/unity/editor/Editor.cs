// Stand-ins for the parts of Unity's editor that the package uses.
using System;
using System.Collections.Generic;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum MessageType { None, Error }

    public class Editor : UnityEngine.ScriptableObject
    {
        public Object target { get; set; }
        public Object[] targets => new[] { target };

        public bool DrawDefaultInspector() => false;
        public virtual void OnInspectorGUI() { }
        public virtual bool RequiresConstantRepaint() => false;
    }

    public sealed class EditorGUILayout
    {
        public static void HelpBox(string message, MessageType type) => StandIn.Desk.Shown.Add(message);
        public static void LabelField(string label, string label2) => StandIn.Desk.Shown.Add($"{label}: {label2}");

        public static string DelayedTextField(string label, string text)
        {
            StandIn.Desk.Shown.Add($"{label} = {text}");
            return StandIn.Desk.Typed.TryGetValue(label, out string typed) ? typed : text;
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public sealed class Selection
    {
        public static Object activeObject { get; set; }
    }

    public class FileUtil
    {
        public static string GetPhysicalPath(string path) =>
            path.StartsWith("Packages/") ? "Library/PackageCache/" + path.Substring("Packages/".Length) : path;
    }

    public class AssetPostprocessor { }

    public class InitializeOnLoadMethodAttribute : Attribute { }

    public sealed class CanEditMultipleObjects : Attribute { }

    public class CustomEditor : Attribute
    {
        internal readonly Type Inspected;

        public CustomEditor(Type inspectedType) => Inspected = inspectedType;
        public CustomEditor(Type inspectedType, bool editorForChildClasses) => Inspected = inspectedType;
    }

    public sealed class MenuItem : Attribute
    {
        public string menuItem;

        public MenuItem(string itemName) => menuItem = itemName;
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport { }
}

namespace UnityEditor.Build
{
    public interface IProcessSceneWithReport
    {
        int callbackOrder { get; }

        void OnProcessScene(UnityEngine.SceneManagement.Scene scene, Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}

namespace UnityEditor.AssetImporters
{
    public class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts) => fileExtensions = exts;

        public string[] fileExtensions { get; }
    }

    public abstract class ScriptedImporter : Object
    {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public class AssetImportContext
    {
        internal readonly HashSet<string> Dependencies = new HashSet<string>();
        readonly List<Object> added = new List<Object>();

        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) => added.Add(obj);
        public void SetMainObject(Object obj) =>
            mainObject = added.Contains(obj) ? obj : throw new ArgumentException("It was not added.");
        public void DependsOnSourceAsset(string path) => Dependencies.Add(path);
        public void DependsOnCustomDependency(string dependency) => Dependencies.Add(dependency);
        public void LogImportError(string msg, Object obj = null) => UnityEngine.Debug.LogError(msg, obj);
        public void LogImportWarning(string msg, Object obj = null) => UnityEngine.Debug.LogWarning(msg, obj);
    }
}
