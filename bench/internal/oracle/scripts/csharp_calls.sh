#!/bin/sh
# Builds CSharpCalls.cs with the compiler and the libraries of the newest .NET SDK, which needs no NuGet, and runs it.
set -eu
here=$(dirname "$0")
newest() { sed -n 's/^\(Microsoft.NETCore.App \)\{0,1\}\([0-9][^ ]*\) \[\(.*\)\]$/\3\/\2/p' | tail -n 1; }
roslyn=$(dotnet --list-sdks | newest)/Roslyn/bincore
runtime=$(dotnet --list-runtimes | newest)

cp "$roslyn"/Microsoft.CodeAnalysis.dll "$roslyn"/Microsoft.CodeAnalysis.CSharp.dll "$here"
cp "$roslyn/csc.runtimeconfig.json" "$here/CSharpCalls.runtimeconfig.json"
printf -- '-r:"%s"\n' "$here"/Microsoft.*.dll "$runtime"/System.*.dll >"$here/libraries"
dotnet "$roslyn/csc.dll" -nologo -warnaserror -out:"$here/CSharpCalls.dll" "@$here/libraries" "$here/CSharpCalls.cs" >&2
exec dotnet "$here/CSharpCalls.dll" "$1"
