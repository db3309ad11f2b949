"""What an ability's row must know of its behaviour. The rest is in encounters/behaviours."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.abilities import Contest
from toolkit.wires import Wire


@dataclass(frozen=True, kw_only=True)
class Profile:
    # As the form for an ability offers it. With none, it is not offered.
    label: str
    # The only kind of roll that it works with, if there is only one.
    contest: Contest | None = None
    lingers: bool = False
    needs_feeling: bool = False
    can_be_resisted: bool = False

    @property
    def takes_victims(self) -> bool:
        return False


profiles: Wire[Mapping[str, Profile]] = Wire("the behaviours of abilities")


def choices() -> list[tuple[str, str]]:
    """A function, so that a new behaviour needs no migration."""
    return [(name, profile.label) for name, profile in profiles.value.items() if profile.label]
