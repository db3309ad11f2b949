from collections.abc import Collection
from uuid import UUID

from campaigns.wires import Moment

# With the new campaign and the tables that its archive listed, so that an app can fill those it lacked.
unpacked: Moment[[UUID, Collection[str]]] = Moment("an archive is unpacked")
