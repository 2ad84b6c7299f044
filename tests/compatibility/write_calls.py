#!/usr/bin/env python3
"""Prints a C++ file that makes every call that today's public headers allow.

Run it once for each release, into that release's folder, and format the result. It needs Clang 19.
Templates and operators are left to the programs beside it.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
ROOT = Path(__file__).resolve().parents[2]
PREAMBLE = """
namespace zui {

template <class T>
T&& a();

template <class Given, class Wanted>
concept gives = std::is_void_v<Wanted> || std::is_convertible_v<Given, Wanted>;

}  // namespace zui
"""


def include_folders() -> list[Path]:
    return sorted(path.parent for top in ROOT.iterdir() if not top.name.startswith("build")
                  for path in top.glob("**/include/zui"))


def includes() -> str:
    headers = sorted(str(path.relative_to(folder)) for folder in include_folders()
                     for path in folder.rglob("*.hpp"))
    return "".join(f"#include <{header}>\n" for header in headers
                   if "/detail/" not in header and "catch_matchers" not in header)


def namespaces() -> Iterator[Node]:
    command = ["clang++-19", "-std=c++20", "-fsyntax-only", "-xc++", "-", "-Xclang",
               "-ast-dump=json", "-Xclang", "-ast-dump-filter=zui"]
    text = subprocess.run([*command, *(f"-I{folder}" for folder in include_folders())],
                          input=includes(), stdout=subprocess.PIPE, text=True, check=True).stdout
    for start in re.finditer(r"^\{", text, re.MULTILINE):
        node, _ = json.JSONDecoder().raw_decode(text, start.start())
        if node["kind"] == "NamespaceDecl":
            yield node


def public_members(record: Node) -> Iterator[Node]:
    public = record["tagUsed"] == "struct"
    for member in record.get("inner", []):
        if member["kind"] == "AccessSpecDecl":
            public = member["access"] == "public"
        elif public and not member.get("isImplicit"):
            yield member


def argument_lists(function: Node) -> list[list[str]]:
    """The types of the fewest arguments that it takes, and of the most."""
    parameters = [node for node in function.get("inner", []) if node["kind"] == "ParmVarDecl"]
    every = [node["type"]["qualType"] for node in parameters]
    fewest = every[:sum("init" not in node for node in parameters)]
    return [fewest] if fewest == every else [fewest, every]


def calls(callee: str, function: Node) -> Iterator[str]:
    result = re.match(r"(?:[^(<]|<.*?>(?= *[&*(]))*", function["type"]["qualType"])
    assert result
    for types in argument_lists(function):
        arguments = ", ".join(f"a<{kind}>()" for kind in types)
        yield f"gives<decltype({callee}({arguments})), {result[0].strip()}>"


def record_checks(record: Node, name: str) -> Iterator[str]:
    members = list(public_members(record))
    traits = record["definitionData"]
    fields = [(node["name"], node["type"]["qualType"]) for node in members
              if node["kind"] == "FieldDecl"]
    if fields and traits.get("isAggregate") and not any("atomic" in kind for _, kind in fields):
        values = ", ".join(f".{field} = a<{kind}>()" for field, kind in fields)
        yield f"gives<decltype({name}{{{values}}}), {name}>"
    else:
        yield from (f"gives<decltype(({name}::{field})), const {kind}&>" for field, kind in fields)
    for member in members:
        if member.get("explicitlyDeleted"):
            continue
        if member["kind"] == "CXXConstructorDecl" and not traits.get("isAbstract"):
            for types in argument_lists(member):
                yield f"std::is_constructible_v<{', '.join([name, *types])}>"
        elif member["kind"] == "CXXMethodDecl" and not member["name"].startswith("operator"):
            const = "const " if re.search(r"\) const", member["type"]["qualType"]) else ""
            yield from calls(f"a<{const}{name}&>().{member['name']}", member)
        else:
            yield from checks(member, name + "::")


def checks(node: Node, scope: str = "") -> Iterator[str]:
    name = scope + node.get("name", "")
    if node["kind"] == "FunctionDecl" and "operator" not in name:
        yield from calls(name, node)
    elif node["kind"] == "VarDecl":
        yield f"std::is_object_v<decltype({name})>"
    elif node["kind"] == "TypeAliasDecl":
        yield f"!std::is_void_v<{name}>"
    elif node["kind"] == "EnumDecl":
        values = [f"{name}::{value['name']}" for value in node.get("inner", [])
                  if value["kind"] == "EnumConstantDecl"]
        yield (f"!std::array{{{', '.join(values)}}}.empty()" if values
               else f"std::is_enum_v<{name}>")
    elif (node["kind"] == "CXXRecordDecl" and node.get("completeDefinition")
          and "parentDeclContextId" not in node):
        # Its own types are spelt bare inside it.
        nested = [member["name"] for member in public_members(node)
                  if member["kind"] in ("CXXRecordDecl", "EnumDecl", "TypeAliasDecl")]
        bare = re.compile(rf"(?<![\w:.])({'|'.join(nested) or '$^'})\b")
        yield from (bare.sub(name + r"::\1", check) for check in record_checks(node, name))


def collect(namespace: Node, path: str, found: dict[str, dict[str, None]]) -> None:
    for node in namespace.get("inner", []):
        if node["kind"] != "NamespaceDecl":
            found.setdefault(path, {}).update(
                (check, None) for check in checks(node) if "detail::" not in check)
        elif node["name"] != "detail":
            collect(node, f"{path}::{node['name']}", found)


def main() -> None:
    found: dict[str, dict[str, None]] = {}
    for namespace in namespaces():
        collect(namespace, "zui", found)
    print("// Generated by write_calls.py. It passes by compiling.\n")
    print("#include <array>\n#include <type_traits>\n\n" + includes() + PREAMBLE)
    for path, lines in found.items():
        body = "".join(f"static_assert({line});\n" for line in lines)
        print(f"namespace {path} {{\n\n{body}\n}}  // namespace {path}\n")


if __name__ == "__main__":
    main()
