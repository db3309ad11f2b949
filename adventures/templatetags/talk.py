from functools import lru_cache

from django import template
from django.utils.safestring import SafeString

from journal import markdown

register = template.Library()


@register.filter
@lru_cache(maxsize=128)
def spoken(source: str) -> SafeString:
    return markdown.render(source, top=4)
