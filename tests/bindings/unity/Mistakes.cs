// A game whose scripts have mistakes. It is a program of its own, as they are found once, by type.
using Deem;
using UnityEngine;
using static Stage;

sealed class Careless : MonoBehaviour
{
    [DeemMethod]
    Vector3 Aim(Call call) => Vector3.zero;

    [DeemHandler]
    void Bark(Call call) { }

    [DeemHandler]
    Progress Call() => Progress.Succeeded;

    [DeemHandler(State = typeof(string))]
    Progress Dig(Call call) => Progress.Succeeded;

    [DeemStop("eat")]
    void Eat(Call call, Reason reason) { }

    [DeemHandler]
    Progress Fetch(Call call) => Progress.Succeeded;

    [DeemStart("fetch")]
    Progress Fetching(Call call, int what) => Progress.Succeeded;

    [DeemHeuristic]
    float Guess(Call call) => 0;
}

sealed class Contrary : MonoBehaviour
{
    [DeemHandler]
    Progress Fetch(Call call, int what) => Progress.Succeeded;
}

static class MistakeTests
{
    public static void EachIsNamedAndTheRestStillRuns() => Play(() =>
    {
        WorldOf("actions: {go: {retry_after: 9, do: [{call: fetch()}]}}\nagents: {a: {actions: [go]}}");
        Logged(
            "Careless.Aim: Definitions have no Vector3",
            "Careless.Bark: A handler returns a Progress",
            "Careless.Call: It must take a Call first",
            "Careless.Dig: State is saved as bytes",
            "Careless.Eat: The script has no handler `eat`",
            "Careless.Fetching: A start takes",
            "Careless.Guess: A heuristic takes",
            "Contrary.Fetch: Careless.Fetch is `fetch` too");
        Agent().Add<Contrary>();
        Frames(10);
        Logged("exception on Ann: ArgumentException: Careless.Fetch is `fetch` too");
    });
}
