"""Compares a name of today with the release's description of it. See README.md for the notation."""

import dis
import inspect
from importlib import import_module
from inspect import Parameter
from typing import Protocol, get_args

_POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)


def resolve(path):
    module, name = path.split(":")
    return getattr(import_module(module), name)


def to_implement(cls):
    """What a class of somebody else's must supply, to derive from this one or stand in for it."""
    names = set(getattr(cls, "__abstractmethods__", ()))
    if Protocol in cls.__bases__:
        for base in cls.__mro__:
            names |= {*vars(base), *inspect.get_annotations(base)}
    return {name for name in names if not name.startswith("_")}


def check_call(function, released):
    signature = inspect.signature(function)
    today = signature.parameters
    order = [name for name, parameter in today.items() if parameter.kind in _POSITIONAL]
    words = released.split()
    kinds = {parameter.kind for parameter in today.values()}
    assert "*" not in words or Parameter.VAR_POSITIONAL in kinds, "*args is gone"
    assert "**" not in words or Parameter.VAR_KEYWORD in kinds, "**kwargs is gone"
    words = [word for word in words if word[0] != "*"]
    for place, word in enumerate(words):
        name = word.strip("/:=")
        if word[0] != "/":
            assert name in today, f"parameter {name} is gone"
        if word[0] not in "/:" and name in order:
            assert order.index(name) == place, f"parameter {name} has moved"
    for given in (words, [word for word in words if word[-1] != "="]):
        for by_name in (lambda word: word[0] == ":", lambda word: word[0] != "/"):
            signature.bind(
                *(word for word in given if not by_name(word)),
                **{word.strip(":="): word for word in given if by_name(word)},
            )


def _has_attribute(cls, name):
    """Without making an instance: the class has it, declares it, or one of its methods sets it."""
    if hasattr(cls, name) or any(name in inspect.get_annotations(base) for base in cls.__mro__):
        return True
    members = (member for base in cls.__mro__ for member in vars(base).values())
    return any(
        (step.opname, step.argval) == ("STORE_ATTR", name)
        for method in filter(inspect.isfunction, members)
        for step in dis.get_instructions(inspect.unwrap(method))
    )


def check(path, released):
    found = resolve(path)
    if "call" in released:
        check_call(found, released["call"])
    if "literal" in released:
        assert set(released["literal"]) <= set(get_args(found)), "a member is gone"
    if "tuple" in released:
        assert len(found._fields) == released["tuple"], "it no longer unpacks as it did"
    for base in released.get("bases", ()):
        assert issubclass(found, resolve(base)), f"it is no longer a {base}"
    for name in released.get("attributes", "").split():
        assert _has_attribute(found, name), f"attribute {name} is gone"
    for name, call in released.get("methods", {}).items():
        try:
            check_call(getattr(found, name), call)
        except (AssertionError, TypeError) as error:
            raise AssertionError(f"{name}: {error}") from None
    if inspect.isclass(found):
        added = to_implement(found) - set(released.get("implement", "").split())
        assert not added, f"other people's classes lack {sorted(added)}"
