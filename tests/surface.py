"""List the names that a program may rely on. `python tests/surface.py` prints the documented ones, for `tests/data/released`."""

import inspect
import re
from pathlib import Path

import click

import greekurl
from greekurl.cli.main import main
from greekurl.engine.engine import default_engine
from greekurl.jobs.audit import AUDITED
from greekurl.jobs.classify import VERDICT
from greekurl.jobs.extract import RESULT
from greekurl.jobs.match import ANSWER
from greekurl.jobs.phrases import PAGE_PHRASES
from greekurl.web.app import create_app


def _commands(command, name):
    yield f"command {name}"
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts) if isinstance(parameter, click.Option) else ():
            yield f"option {name} {flag}"
            yield from (f"choice {name} {flag} {choice}" for choice in getattr(parameter.type, "choices", ()))
    for each in command.list_commands(None) if isinstance(command, click.Group) else ():
        yield from _commands(command.get_command(None, each), f"{name} {each}")


def _arguments(function, name):
    yield f"export {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        yield f"argument {name} {each.name}" + ("" if each.kind == each.KEYWORD_ONLY else f" at {place}")


def _exports():
    for name in greekurl.__all__:
        value = getattr(greekurl, name)
        if isinstance(value, type) and issubclass(value, Exception):
            yield from (f"error {name} is {base.__name__}" for base in value.__mro__)
        elif callable(value):
            yield from _arguments(value, name)
            members = vars(value) if isinstance(value, type) else {}
            for member in (member for member in members if not member.startswith("_")):
                is_method = inspect.isfunction(members[member])
                yield from _arguments(members[member], f"{name}.{member}") if is_method else [f"export {name}.{member}"]


def _routes():
    described = create_app(default_engine()).openapi()
    for path, methods in described["paths"].items():
        for method, operation in methods.items():
            yield f"route {method} {path}"
            yield from (f"parameter {path} {each['name']}" for each in operation.get("parameters", ()))
    for name, schema in described["components"]["schemas"].items():
        yield from (f"field {name}.{field}" for field in schema.get("properties", ()))


def _columns():
    for name, shape in {
        "extract": RESULT,
        "classify": VERDICT,
        "match": ANSWER,
        "audit": AUDITED,
        "phrases": PAGE_PHRASES,
    }.items():
        yield from (f"column {name} {field.name} at {place}" for place, field in enumerate(shape.layout("cells")))


def documented(lines, manual):
    """Those whose last name the manual shows."""
    words = set(re.findall(r"[\w-]+", manual))
    return [line for line in lines if re.findall(r"[\w-]+", re.sub(r" (at|is) \w+$", "", line))[-1] in words]


def surface():
    return sorted({*_columns(), *_commands(main, "greekurl"), *_exports(), *_routes()})


if __name__ == "__main__":
    pages = [Path("README.md"), *Path("docs").glob("*.md")]
    print("\n".join(documented(surface(), "".join(page.read_text("utf-8") for page in pages))))
