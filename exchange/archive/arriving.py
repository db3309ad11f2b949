from collections.abc import Collection
from uuid import UUID

from toolkit.wires import Hook

# With the new campaign and the tables that its archive listed, so that an app can fill those it lacked.
unpacked: Hook[[UUID, Collection[str]]] = Hook("an archive is unpacked")
