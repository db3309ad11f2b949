"""The table screen: a read-only page for a television or a stream, reached by a link of its own."""

from play.screen.links import address, issue_screen_link, link, revoke_screen_link
from play.screen.stage import page

__all__ = ["address", "issue_screen_link", "link", "page", "revoke_screen_link"]
