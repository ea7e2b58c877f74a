"""Whose fault it is that Java does not compile: the student's, or this machine's."""

import re
from difflib import get_close_matches

from minekit.classroom.languages.jdk import Jdk
from minekit.classroom.languages.newer_java import has_newer_syntax, newer_names
from minekit.classroom.results.verdicts import Evidence, Failed, Undetermined

NOT_UTF8 = "it has letters that are not saved as UTF-8; save it so, and mark it again"
FAMILIAR = ["java.util", "java.io", "java.awt", "java.awt.event", "javax.swing"]
ONE_SLIP = 0.91  # so alike are jav.util and java.util, but not javafx.util
# These two find the name that an error is about, and the types in which javac looked for it.
NAME = r"(?:symbol: +(?:\w+ )+|found for |(?:method|constructor) (?=\w+ in ))(\w+)"
OWNER = r"(?:of type|class|interface|method|constructor) (?:[a-z]\w*\.)*(\w+)\b(?!\[)"


def objection(complaints: str, code: str, jdk: Jdk, is_whole: bool) -> Failed | Undetermined:
    """`code` has no comments or strings. A file that was named alone is not the whole program."""
    errors = _errors(complaints)
    if unreadable := [error for error in errors if "error: unmappable character" in error]:
        return Undetermined(f"{NOT_UTF8}:\n{unreadable[0]}")
    if has_newer_syntax(code, jdk.version) or any(_is_newer(e, code, jdk.version) for e in errors):
        return Undetermined(f"it may need a newer JDK than {jdk}:\n{shortened(complaints)}")
    for package in re.findall(r"error: package (\S+) does not exist", complaints):
        is_theirs = is_whole and _is_their_own(package, code, complaints)
        if _is_a_package(package, code) and not is_theirs:
            lack = f"it needs {package}, which is a library or was not among its files"
            return Undetermined(f"{lack}:\n{shortened(complaints)}")
    first = re.search(r"[^\s/\\]+\.java:\d+(?=: error)", complaints)
    text = f"it does not compile with JDK {jdk.version}:\n{shortened(complaints)}"
    return Failed(Evidence(text, place=first[0] if first else ""))


def shortened(complaints: str) -> str:
    return "\n".join(_errors(complaints)[:3])[:2000]


def declared_in(code: str) -> set[str]:
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code))


def _errors(complaints: str) -> list[str]:
    return re.split(r"\r?\n(?=.*\.java:\d+: error)", complaints)


def _is_newer(error: str, code: str, version: int) -> bool:
    """Say whether a later JDK has the very name that this one could not find."""
    said = re.sub(r".*\n\s*\^", "", error)  # without the student's line
    names = re.findall(NAME, said) + re.findall(r"package (\S+) does not exist", said)
    # javac does not name a type that is inherited from, imported statically or followed by ::.
    unsaid = re.findall(r"\bextends\s+(?:\w+\.)*(\w+)|(\w+)\s*(?:::|\.\*)", code)
    owners = {"java", *re.findall(OWNER, said), *map("".join, unsaid)}
    is_a_preview = re.search(r"preview (feature|API)|not supported in", said)
    return bool(is_a_preview or newer_names(owners, version).intersection(names))


def _is_a_package(name: str, code: str) -> bool:
    """javac also takes a misspelt JDK package for one, and the `system` of system.out.println."""
    if name.lower().split(".")[0] == "java" or get_close_matches(name, FAMILIAR, 1, ONE_SLIP):
        return False
    is_imported = re.search(rf"\bimport\s+(static\s+)?{re.escape(name)}\b", code)
    holds_a_class = name.islower() and re.search(rf"\b{re.escape(name)}\.[A-Z][a-z]", code)
    return bool(is_imported or holds_a_class)


def _is_their_own(package: str, code: str, complaints: str) -> bool:
    """It lies in a package of theirs or beside two, or they wrote the classes that it is to give.

    A course's library may well lie beside one package of a student's.
    """
    theirs = {f"{name}." for name in re.findall(r"\bpackage\s+([\w.]+)", code)}
    beside = [name for name in theirs if name.startswith(package.rpartition(".")[0] + ".")]
    named = re.findall(rf"\b{re.escape(package)}\.(\w+)", code)
    wanted = set(named or re.findall(r"symbol: +(?:class|variable) (\w+)", complaints))
    wrote_them = bool(wanted) and wanted <= declared_in(code)
    return package.startswith(tuple(theirs)) or len(beside) > 1 or wrote_them
