"""Lists what a checkout offers to programs. At a release: `python tests/releases/offered.py > COMMIT.txt`."""

import inspect
import os
import pkgutil
import re
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import django
from django.core import management
from django.urls import URLResolver, get_resolver


def arguments(thing):
    function = getattr(thing, "play", thing)
    return list(inspect.signature(function).parameters) if inspect.isfunction(function) else []


def packages():
    project = tomllib.loads(Path("pyproject.toml").read_text())
    return project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]


def names():
    for package in packages():
        for found in pkgutil.walk_packages([package], f"{package}."):
            if not {"migrations", "__main__", "asgi"} & set(found.name.split(".")):
                for name, thing in vars(import_module(found.name)).items():
                    if (
                        name[0] != "_"
                        and callable(thing)
                        and getattr(thing, "__module__", None) == found.name
                    ):
                        yield " ".join([f"name {found.name}:{name}", *arguments(thing)])


def routes(resolver=None, start=""):
    for each in (resolver or get_resolver()).url_patterns:
        path = start + re.sub(r"<(\w+):\w+>", r"<\1>", str(each.pattern))
        path = re.sub(r"\(\?P<app_label>.*\)", "<app>", path)  # The admin site lists its apps here.
        yield from routes(each, path) if isinstance(each, URLResolver) else [f"route /{path}"]


def flags():
    for name, app in management.get_commands().items():
        if app.partition(".")[0] in packages():
            usage = management.load_command_class(app, name).create_parser("firehouse", name).format_usage()
            yield from (f"flag {name} {flag}" for flag in set(re.findall(r"--[a-z-]+", usage)))


if __name__ == "__main__":
    sys.path.insert(0, "")
    os.environ["DJANGO_SETTINGS_MODULE"] = "firehouse.settings"
    django.setup()
    print(*sorted({*names(), *routes(), *flags()}), sep="\n")
