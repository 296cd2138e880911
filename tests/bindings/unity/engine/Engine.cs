using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace StandIn
{
    /// <summary>The player loop, and the messages that scripts get. Unity has no such class.</summary>
    public static class Engine
    {
        const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        public static readonly List<string> Console = new List<string>();
        public static readonly List<GameObject> Objects = new List<GameObject>();
        public static Scene ActiveScene = new Scene { name = "Level" };
        public static string Pressed, OpenedUrl;

        internal static readonly List<Object> Doomed = new List<Object>();

        public static T[] All<T>() => Objects.SelectMany(each => each.Parts).OfType<T>().ToArray();

        public static void Frame()
        {
            MonoBehaviour[] scripts = All<MonoBehaviour>().OrderBy(OrderOf).ToArray();
            foreach (MonoBehaviour script in scripts.Where(each => each.IsRunning && !each.IsStarted))
            {
                script.IsStarted = true;
                Send(script, "Start");
            }
            foreach (string message in Time.timeScale > 0
                ? new[] { "FixedUpdate", "FixedUpdate", "Update" } : new[] { "Update" })
            {
                foreach (MonoBehaviour script in scripts.Where(each => each.IsRunning && each.IsStarted))
                {
                    Send(script, message);
                }
            }
            foreach (NavMeshAgent agent in All<NavMeshAgent>().Where(each => each.IsRunning))
            {
                agent.Advance(Time.deltaTime);
            }
            for (int i = 0; i < Doomed.Count; i++) Destroy(Doomed[i]);
            Doomed.Clear();
        }

        /// <summary>Unity destroys a scene's objects in no set order.</summary>
        public static void Unload(Scene scene, bool isBackwards = false)
        {
            GameObject[] roots = scene.GetRootGameObjects();
            foreach (GameObject root in isBackwards ? Enumerable.Reverse(roots) : roots) Destroy(root);
        }

        /// <summary>Each script is disabled, made anew with the fields that Unity can keep, private ones
        /// too, and enabled. Unlike in Unity, static fields stay.</summary>
        public static void ReloadScripts(bool isBackwards)
        {
            MonoBehaviour[] scripts = All<MonoBehaviour>();
            if (isBackwards) Array.Reverse(scripts);
            foreach (MonoBehaviour script in scripts) Switch(script, false);
            foreach (MonoBehaviour script in scripts)
            {
                var copy = (MonoBehaviour)Activator.CreateInstance(script.GetType(), true);
                CopyFields(script, copy, includesPrivate: true);
                copy.Owner = script.Owner;
                copy.IsAwake = script.IsAwake;
                copy.IsStarted = script.IsStarted;
                copy.IsEnabled = script.IsEnabled;
                script.Owner.Parts[script.Owner.Parts.IndexOf(script)] = copy;
                script.IsDestroyed = true;
            }
            scripts = All<MonoBehaviour>();
            foreach (MonoBehaviour script in isBackwards ? Enumerable.Reverse(scripts) : scripts) Refresh(script);
        }

        public static void CopyFields(Object from, Object to, bool includesPrivate = false)
        {
            for (Type type = from.GetType(); type.Assembly != typeof(Engine).Assembly; type = type.BaseType)
            {
                foreach (FieldInfo field in type.GetFields(Declared))
                {
                    bool isSaved = includesPrivate || field.IsPublic || field.IsDefined(typeof(SerializeField));
                    if (!isSaved || field.IsNotSerialized || field.IsInitOnly || !CanKeep(field.FieldType)) continue;
                    object value = field.GetValue(from);
                    field.SetValue(to, value is Array items ? items.Clone() : value);
                }
            }
        }

        internal static GameObject Clone(GameObject original, Vector3 position, Quaternion rotation)
        {
            var copy = new GameObject(original.name + "(Clone)") { activeSelf = false };
            copy.transform.position = position;
            copy.transform.rotation = rotation;
            foreach (Component part in original.Parts.Skip(1)) CopyFields(part, copy.AddComponent(part.GetType()));
            copy.SetActive(original.activeSelf);
            return copy;
        }

        internal static void Destroy(Object doomed)
        {
            if (doomed == null) return;
            GameObject[] family = (doomed as GameObject)?.Family() ?? new GameObject[0];
            Component[] parts = doomed is Component one
                ? new[] { one }
                : family.SelectMany(each => each.Parts).ToArray();
            foreach (Behaviour part in parts.OfType<Behaviour>()) Switch(part, false);
            foreach (Behaviour part in parts.OfType<Behaviour>().Where(each => each.IsAwake)) Send(part, "OnDestroy");
            foreach (Object each in parts.Concat<Object>(family)) each.IsDestroyed = true;
            (doomed as Component)?.Owner.Parts.Remove((Component)doomed);
            Objects.RemoveAll(each => each.IsDestroyed);
        }

        internal static void Refresh(GameObject changed)
        {
            Behaviour[] parts = changed.Family().SelectMany(each => each.Parts).OfType<Behaviour>().ToArray();
            foreach (Behaviour part in parts.OrderBy(OrderOf)) Refresh(part);
        }

        internal static void Refresh(Behaviour part)
        {
            if (part != null)
            {
                Switch(part, part.IsEnabled && part.Owner.Scene.name != null && part.Owner.activeInHierarchy);
            }
        }

        /// <summary>Takes an object out of every scene, as a prefab is.</summary>
        public static void MakePrefab(GameObject inactive)
        {
            inactive.Scene = new Scene();
            inactive.activeSelf = true;
            Objects.Remove(inactive);
        }

        public static void MoveTo(GameObject root, string scene) => root.Scene = new Scene { name = scene };

        static void Switch(Behaviour part, bool isOn)
        {
            if (part.IsRunning == isOn) return;
            part.IsRunning = isOn;
            if (!part.IsAwake) Send(part, "Awake");
            part.IsAwake = true;
            Send(part, isOn ? "OnEnable" : "OnDisable");
        }

        static void Send(Behaviour script, string message)
        {
            MethodInfo method = null;
            for (Type type = script.GetType(); type != null && method == null; type = type.BaseType)
            {
                method = type.GetMethod(message, Declared);
            }
            try
            {
                method?.Invoke(script, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.Add($"uncaught in {message}: {failure.InnerException}");
            }
        }

        static int OrderOf(Behaviour part) =>
            part is MonoBehaviour
                ? part.GetType().GetCustomAttribute<DefaultExecutionOrder>(false)?.order ?? 0
                : int.MinValue;

        static bool CanKeep(Type type) =>
            type.IsArray
                ? CanKeep(type.GetElementType())
                : type.IsPrimitive || type.IsEnum || type == typeof(string) || type == typeof(LayerMask)
                    || typeof(Object).IsAssignableFrom(type) || (type.IsValueType && type.IsSerializable);
    }
}
