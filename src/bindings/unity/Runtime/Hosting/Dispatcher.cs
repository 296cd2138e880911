using System;
using Deem.Native;
using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>A function of one script on one object.</summary>
    sealed class Binding
    {
        public MonoBehaviour Script;
        public object Main;
        public Routine Start;
        public StopCallback Stop;
    }

    /// <summary>Leads each call to a script on the agent's object, or else to one beside the world.
    /// What a script throws goes to the console: its method gives zero, and its handler fails.</summary>
    sealed class Dispatcher
    {
        readonly DeemWorld host;
        readonly Roster roster;
        Binding[] shared;

        public Dispatcher(DeemWorld host, Roster roster)
        {
            this.host = host;
            this.roster = roster;
        }

        public Value Ask(ScriptFunction function, Call call, Value zero)
        {
            Body body = roster.FindOrMake(call.Agent);
            if (IsGone(body)) return zero;
            try
            {
                return ((Routine)Find(function, body).Main).Run(call);
            }
            catch (Exception failure)
            {
                Report(failure, body);
                return zero;
            }
        }

        public float Estimate(ScriptFunction function, Call call, Name goal)
        {
            Body body = roster.FindOrMake(call.Agent);
            return IsGone(body) ? 0 : ((Heuristic)Find(function, body).Main)(call, goal);
        }

        public object BatchOf(ScriptFunction function) => roster.IsClosed ? null : Find(function, null).Main;

        public Progress Start(ScriptFunction function, Call call) => Run(function, call, isStart: true);

        public Progress Update(ScriptFunction function, Call call) => Run(function, call, isStart: false);

        public void Stop(ScriptFunction function, Call call, Reason reason)
        {
            Body body = roster.Find(call.Agent);
            try
            {
                // A call that came with a save is not bound yet. One that has failed could not be.
                Binding binding = Known(function, body);
                if (binding == null && reason != Reason.Failed && !IsGone(body)) binding = TryFind(function, body);
                if (binding != null && binding.Script != null) binding.Stop?.Invoke(call, reason);
            }
            catch (Exception failure)
            {
                Report(failure, body);
            }
        }

        Progress Run(ScriptFunction function, Call call, bool isStart)
        {
            Body body = roster.FindOrMake(call.Agent);
            // It is about to be despawned, and the call ends with that.
            if (IsGone(body)) return Progress.Running;
            try
            {
                // No other script could go on from the state of one that was destroyed.
                Binding known = Known(function, body);
                if (!isStart && known != null && known.Script == null) return Progress.Failed;
                Binding binding = Find(function, body);
                return (Progress)((isStart ? binding.Start : null) ?? (Routine)binding.Main).Run(call).AsInt;
            }
            catch (Exception failure)
            {
                Report(failure, body);
                return Progress.Failed;
            }
        }

        bool IsGone(Body body) => roster.IsClosed || (body != null && body.IsLeaving);

        void Report(Exception failure, Body body) =>
            Debug.LogException(failure, body == null ? (MonoBehaviour)host : body.Component);

        Binding Known(ScriptFunction function, Body body) => (body == null ? shared : body.Bindings)?[function.Index];

        Binding Find(ScriptFunction function, Body body) =>
            TryFind(function, body) ?? throw new InvalidOperationException(
                $"No script on {(body == null ? "" : $"`{body.Component.name}` or on ")}`{host.name}` has "
                + $"`{function.Name}`, as {function.Place} does.");

        Binding TryFind(ScriptFunction function, Body body)
        {
            Binding known = Known(function, body);
            if (known != null && known.Script != null) return known;
            int count = Scripts.Functions.Count;
            if (body == null) return (shared ?? (shared = new Binding[count]))[function.Index] = Bind(function, host);
            return (body.Bindings ?? (body.Bindings = new Binding[count]))[function.Index] =
                Bind(function, body.Component) ?? TryFind(function, null);
        }

        static Binding Bind(ScriptFunction function, Component beside)
        {
            foreach (MonoBehaviour script in beside.GetComponents<MonoBehaviour>())
            {
                if (script == null) continue; // its class is missing
                Registry.Marked main = Scripts.MarksOf(script.GetType()).Find(function.Is);
                if (main == null) continue;
                var binding = new Binding { Script = script, Main = function.Bind(main, script) };
                if (main.Mark is DeemHandlerAttribute) BindParts(binding, function.Name);
                return binding;
            }
            return null;
        }

        static void BindParts(Binding binding, string handler)
        {
            foreach (Registry.Marked part in Scripts.MarksOf(binding.Script.GetType()))
            {
                if (part.Name != handler) continue;
                var member = new Member { Method = part.Member.Method, Target = binding.Script };
                if (part.Mark is DeemStartAttribute) binding.Start = Routine.Of(member);
                if (part.Mark is DeemStopAttribute) binding.Stop = member.As<StopCallback>();
            }
        }
    }
}
