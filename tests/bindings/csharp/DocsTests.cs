using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

static class DocsTests
{
    public static void EveryBlockOfThePagesIsPartOfACompiledExample()
    {
        string examples = Unindented(string.Concat(Directory.GetFiles("examples/csharp")
            .Concat(Directory.GetFiles("src/bindings/unity/Samples~/Guard", "*.cs")).Select(File.ReadAllText)));
        string pages = File.ReadAllText("docs/csharp.md") + File.ReadAllText("docs/unity.md");
        MatchCollection blocks = Regex.Matches(pages, "(?s)```csharp\n(.*?)```");
        Assert.True(blocks.Count > 3);
        foreach (Match block in blocks)
        {
            Assert.True(examples.Contains(Unindented(block.Groups[1].Value)), "no example has:\n" + block.Value);
        }
    }

    // Godot and Unity find a script's class by the name of its file.
    public static void EachExampleIsNamedAfterItsClass()
    {
        foreach (string path in Directory.GetFiles("examples/csharp"))
        {
            Assert.True(Regex.IsMatch(File.ReadAllText(path), $@"class {Path.GetFileNameWithoutExtension(path)}\b"), path);
        }
    }

    static string Unindented(string code) => Regex.Replace(code, "(?m)^ +", "");
}
