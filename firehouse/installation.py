"""Getting an installation ready to serve."""

import shutil

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaigns import content


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)
    else:
        content.load_shipped()


def collect_static() -> None:
    done = settings.STATIC_ROOT / ".collected"
    if not done.exists():
        shutil.rmtree(settings.STATIC_ROOT.parent, ignore_errors=True)
        call_command("collectstatic", verbosity=0, interactive=False, ignore_patterns=["*-4*.js", "hx-*"])
        done.touch()
