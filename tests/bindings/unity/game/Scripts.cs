// The game's own scripts.
using System;
using System.Collections.Generic;
using Deem;
using UnityEngine;

/// <summary>Works for as long as it is let, and notes each part of that.</summary>
class Worker : MonoBehaviour
{
    public const string Yaml = @"
variables: {count: int}
actions: {job: {requires: [wants()], retry_after: 99, do: [{call: work()}, {wait: 99}]}}
agents: {a: {actions: [job]}}";

    public readonly List<string> Notes = new List<string>();
    public Action OnWants, OnWork, OnStop;
    public int Ticks;

    [DeemMethod]
    bool Wants(Call call)
    {
        OnWants?.Invoke();
        return true;
    }

    [DeemStart("work")]
    Progress Begin(Call call)
    {
        Notes.Add("start");
        return Progress.Running;
    }

    [DeemHandler(State = typeof(int))]
    Progress Work(Call call)
    {
        ref int ticks = ref call.State<int>();
        Ticks = ticks + 1;
        ticks = Ticks;
        OnWork?.Invoke();
        return Progress.Running;
    }

    [DeemStop("work")]
    void End(Call call, Reason reason)
    {
        Notes.Add(reason.ToString());
        OnStop?.Invoke();
    }
}

sealed class Apprentice : Worker { }

/// <summary>The same functions in another way, with more state.</summary>
sealed class Idler : MonoBehaviour
{
    public int Calls;

    [DeemMethod]
    static bool Wants(Call call) => true;

    [DeemHandler(State = typeof(Vec3))]
    Progress Work(Call call)
    {
        call.State<Vec3>() = transform.position;
        Calls++;
        return Progress.Succeeded;
    }
}

sealed class Talker : MonoBehaviour
{
    public string Said;

    [DeemMethod]
    string Greeting(Call call, Entity whom) => "hello " + call.ObjectOf(whom).name;

    [DeemHandler]
    Progress Say(Call call, string text, int times)
    {
        Said = $"{text} x{times} to {call.ObjectOf(call.Target).name}";
        return Progress.Succeeded;
    }
}

sealed class Oracle : MonoBehaviour
{
    public int Batches, Estimates;

    [DeemMethod(Flags = MethodFlags.ThreadSafe)]
    void Luck(Batch batch, Span<float> results)
    {
        Batches++;
        results.Fill(0.5f);
    }

    [DeemHeuristic]
    float Hunch(Call call, Name goal) => ++Estimates * 0;
}

sealed class Setup : MonoBehaviour, IDeemSetup
{
    public Action<Registry, WorldOptions> Act;

    public void Configure(Registry registry, WorldOptions options) => Act(registry, options);
}

sealed class Mishap : Exception
{
    public Mishap() : base("mishap") { }
}
