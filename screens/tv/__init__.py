"""The table screen: a read-only page for a television or a stream, reached by a link of its own."""

from screens.tv.links import address, issue_screen_link, link, revoke_screen_link
from screens.tv.stage import page

__all__ = ["address", "issue_screen_link", "link", "page", "revoke_screen_link"]
