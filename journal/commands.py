"""Writing, sharing and showing the pages of the journal."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from uuid import UUID

from campaigns.engine.boundary import command
from campaigns.engine.game import Game
from campaigns.engine.table import Gone
from campaigns.log.events import HandoutShown, Kind
from campaigns.log.wording import whisper_key
from campaigns.models import Adventure, Picture
from campaigns.web.forms import Edits, apply_edits
from journal import markdown
from journal.models import Page, Plate
from journal.renaming import remember_former_name
from rules import words
from rules.refusal import Refusal
from toolkit import private

MOST_PAGES_EACH = 2000
MOST_PICTURES = 20


@dataclass(frozen=True)
class Sharing:
    """Who may read a page besides its author and the Ghostmaster. Any `readers` are its only editors."""

    everyone: bool = False
    readers: Sequence[UUID] = ()
    may_edit: bool = False


PRIVATE = Sharing()
PUBLIC = Sharing(everyone=True)


@command("write_page", players=True, undoable=False)
def write_page(
    game: Game,
    title: str,
    body: str = "",
    sharing: Sharing = PRIVATE,
    adventure: Adventure | None = None,
    is_handout: bool = False,
    picture: Picture | None = None,
    caption: str = "",
) -> Page:
    if Page.objects.filter(author=game.member).count() >= MOST_PAGES_EACH:
        raise Refusal(f"One person keeps at most {MOST_PAGES_EACH:,} pages. Remove an old one first.")
    page = game.add(Page(title=title, body=body, author_id=game.member.id))
    _sign(game, page)
    _file(game, page, adventure, is_handout)
    if picture:
        _paste(game, page, picture, caption)
    if sharing.everyone or sharing.readers:
        _share(game, page, sharing)
    return page


@command("edit_page", players=True, undoable=False)
def edit_page(
    game: Game, page: Page, edits: Edits, picture: Picture | None = None, caption: str = ""
) -> Page:
    game.check_controls(page)
    if page.owned_by(game.seat):
        apply_edits(page, edits)
    else:
        _edit_around_its_secrets(game, page, edits)
    remember_former_name(game, page)
    if picture:
        _paste(game, page, picture, caption)
    if edits or picture:
        _sign(game, page)
    return page


def _edit_around_its_secrets(game: Game, page: Page, edits: Edits) -> None:
    seen = page.as_edited_by(game.seat)
    apply_edits(seen, edits)
    page.title = seen.title
    if "body" in edits:
        whole = private.with_notes_kept(seen.body, page.body)
        page.body = markdown.with_names_restored(whole, private.for_players(page.body))


@command("remove_picture", players=True)
def remove_picture(game: Game, page: Page, picture: UUID) -> None:
    game.check_controls(page)
    if all(plate.picture != picture for plate in page.plates):
        raise Gone
    page.plates = tuple(plate for plate in page.plates if plate.picture != picture)
    game.say(Kind.JOURNAL, f"A picture is taken off “{page.title}”.", needs=whisper_key([game.member.id]))


@command("share_page", players=True)
def share_page(
    game: Game, page: Page, sharing: Sharing, adventure: Adventure | None = None, is_handout: bool = False
) -> None:
    _check_owns(game, page)
    _file(game, page, adventure, is_handout)
    _share(game, page, sharing)


@command("remove_page", players=True)
def remove_page(game: Game, page: Page) -> None:
    _check_owns(game, page)
    game.remove(page)
    game.say(
        Kind.JOURNAL, f"“{page.title}” is removed from the journal.", needs=whisper_key([page.author_id])
    )


@command("show_handout")
def show_handout(game: Game, page: Page) -> None:
    """Puts the page in front of everyone. It stays in their journal after it is put away."""
    if page.showing:
        raise Refusal("That is already on the table.")
    for shown in game.all(Page):
        shown.showing = False
    page.showing = True
    game.reveal(page.presence_key)
    news = f"{game.table.whoever_runs_it} shows “{page.title}”."
    game.say(Kind.JOURNAL, news, needs=page.presence_key, event=HandoutShown(page.id))


@command("put_away")
def put_away(game: Game, page: Page) -> None:
    if not page.showing:
        raise Refusal("That is not on the table.")
    page.showing = False
    game.say(Kind.JOURNAL, f"“{page.title}” goes into the journal.", needs=page.presence_key)


def _check_owns(game: Game, page: Page) -> None:
    if not page.owned_by(game.seat):
        raise Refusal("Only its author or the Ghostmaster can do that.")


def _sign(game: Game, page: Page) -> None:
    page.edited, page.edited_by = game.entry.created, game.member.name


def _file(game: Game, page: Page, adventure: Adventure | None, is_handout: bool) -> None:
    if adventure and not adventure.visible_to(game.seat):
        raise Gone
    # A player cannot see a planned case file, and so cannot have meant to take the page out of it.
    if adventure or not page.adventure_id or game.get(Adventure, page.adventure_id).visible_to(game.seat):
        page.adventure_id = adventure.id if adventure else None
    if game.member.is_ghostmaster:
        page.is_handout = is_handout


def _share(game: Game, page: Page, sharing: Sharing) -> None:
    members = game.table.members
    if not members.keys() >= set(sharing.readers):
        raise Refusal("One of those players has left the table.")
    page.readers = tuple(sharing.readers)
    page.readers_may_edit = sharing.may_edit and (sharing.everyone or bool(sharing.readers))
    shares = f"{game.member.name} shares “{page.title}” with"
    if sharing.everyone:
        game.reveal(page.presence_key)
        game.say(Kind.JOURNAL, f"{shares} everyone.", needs=page.presence_key)
        return
    game.conceal(page.presence_key)
    page.showing = False
    names = words.listed(members[reader].name for reader in page.readers)
    news = f"{shares} {names}." if page.readers else f"“{page.title}” is private."
    game.say(Kind.JOURNAL, news, needs=whisper_key({page.author_id, *page.readers}))


def _paste(game: Game, page: Page, picture: Picture, caption: str) -> None:
    if len(page.plates) >= MOST_PICTURES:
        raise Refusal(f"A page holds at most {MOST_PICTURES} pictures.")
    game.append(picture)
    page.plates += (Plate(next_picture_name(page), picture.id, picture.width, picture.height, caption),)


def next_picture_name(page: Page) -> str:
    taken = {plate.name for plate in page.plates}
    return next(name for number in count(1) if (name := f"picture-{number}") not in taken)
