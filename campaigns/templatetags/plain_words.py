from django import template

from campaigns.log import plain_words

register = template.Library()
register.filter("lead", plain_words.lead)
