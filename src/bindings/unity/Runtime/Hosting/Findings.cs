using System.Collections.Generic;

namespace Deem.Hosting
{
    /// <summary>Words the findings of a load for Unity's console.</summary>
    static class Findings
    {
        public static string Describe(Diagnostic finding)
        {
            string place = finding.Line > 0 ? $"{finding.File}({finding.Line},{finding.Column})" : finding.File;
            string text = (place == "" ? "" : place + ": ") + finding.Message;
            if (finding.Help != "") text += "\nhelp: " + finding.Help;
            text = AsPlainText(text);
#if UNITY_EDITOR
            // The console opens the file at that line.
            if (finding.Line > 0 && finding.File.IndexOfAny(new[] { '"', '<', '>' }) < 0)
            {
                text += $"\n<a href=\"{finding.File}\" line=\"{finding.Line}\">{finding.File}:{finding.Line}</a>";
            }
#endif
            return text;
        }

        public static List<string> ErrorsOf(LoadException failure)
        {
            var errors = new List<string>();
            foreach (Diagnostic finding in failure.Diagnostics)
            {
                if (finding.Severity == Severity.Error) errors.Add(Describe(finding));
            }
            if (errors.Count == 0) errors.Add(AsPlainText(failure.Message));
            return errors;
        }

        // The console reads rich text, and a space of no width keeps a quoted `<b>` from being a tag.
        static string AsPlainText(string text) =>
            System.Text.RegularExpressions.Regex.Replace(text, "<(?=[/a-zA-Z#])", "<\u200B");
    }
}
