"""What the site is called. Every template has `{% site_name %}`."""

from django.conf import settings
from django.template import Library
from django.utils.translation import pgettext

register = Library()


@register.simple_tag
def site_name(unless_named: str | None = None) -> str:
    """The host's name for the site. Without one, it is the game's, in the active language."""
    if settings.SITE_NAME != "Yacht":
        return settings.SITE_NAME
    return pgettext("the site's name", "Yacht") if unless_named is None else unless_named
