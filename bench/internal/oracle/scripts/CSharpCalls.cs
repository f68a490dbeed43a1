// Lists the calls in a C# project with their definitions, by Roslyn.
//
// Usage, in the repository's root: CSharpCalls FOLDER
//
// It prints a line of JSON for each file, in the shape of File in oracle.go. The folder's files are compiled as one
// assembly against the running .NET, so a call that involves a package comes out as unresolved.

#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

// The SDK gives these to a project that has ImplicitUsings.
string[] implicitUsings =
    ["System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Threading", "System.Threading.Tasks"];
var options = new CSharpParseOptions(LanguageVersion.Preview);
var trees = Directory.GetFiles(args[0], "*.cs", SearchOption.AllDirectories)
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, Path.GetRelativePath(".", path)))
    .ToList();
var usings = CSharpSyntaxTree.ParseText(string.Concat(implicitUsings.Select(name => $"global using {name};")), options);
var libraries = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location)!, "*.dll")
    .Select(path => MetadataReference.CreateFromFile(path));
var compilation = CSharpCompilation.Create("project", [usings, .. trees], libraries);

foreach (var tree in trees)
{
    var calls = CallsIn(compilation.GetSemanticModel(tree));
    Console.WriteLine(JsonSerializer.Serialize(new { path = tree.FilePath, calls }));
}

static IEnumerable<object> CallsIn(SemanticModel model)
{
    var root = model.SyntaxTree.GetRoot();
    foreach (var name in root.DescendantNodes().OfType<SimpleNameSyntax>())
    {
        var isMember = name.Parent is MemberBindingExpressionSyntax
            || name.Parent is MemberAccessExpressionSyntax access && access.Name == name;
        var whole = isMember ? name.Parent! : name;
        var info = model.GetSymbolInfo(name);
        var call = whole.Parent is InvocationExpressionSyntax around && around.Expression == whole ? around : null;
        // Whether a method that is passed on is called is a matter of taste, so it is not judged.
        if (call != null || info.Symbol is null or IMethodSymbol)
        {
            var resolved = call != null && info.Symbol != null && !HasUnknownArgument(model, call);
            var target = resolved ? Target(info.Symbol as IMethodSymbol) : null;
            yield return new { line = Line(name.GetLocation()), name = name.Identifier.ValueText, resolved, target };
        }
    }
    foreach (var skipped in root.DescendantTrivia().Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia)))
    {
        foreach (var token in SyntaxFactory.ParseTokens(skipped.ToString(), initialTokenPosition: skipped.SpanStart))
        {
            var line = Line(model.SyntaxTree.GetLocation(token.Span));
            yield return new { line, name = token.ValueText, resolved = false };
        }
    }
}

// An argument of an unknown type fits every overload.
static bool HasUnknownArgument(SemanticModel model, InvocationExpressionSyntax call) =>
    call.ArgumentList.Arguments.Any(argument => model.GetTypeInfo(argument.Expression).Type is IErrorTypeSymbol);

static object? Target(IMethodSymbol? called)
{
    var method = (called?.ReducedFrom ?? called)?.OriginalDefinition;
    var location = method?.Locations.FirstOrDefault(location => location.IsInSource);
    if (location == null || method!.MethodKind != MethodKind.Ordinary || method.IsImplicitlyDeclared)
    {
        return null;
    }
    return new { path = location.SourceTree!.FilePath, line = Line(location), name = method.Name };
}

static int Line(Location location) => location.GetLineSpan().StartLinePosition.Line + 1;
