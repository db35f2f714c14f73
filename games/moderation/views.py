"""The dialog about another player, from which they are reported or blocked."""

import json

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.moderation import reports
from games.rooms import acquaintances, lookup
from games.web import visitors

# Staff get them in English, as they do the rest of the admin site.
ABUSE, SPAM, NAME, CHEATING = _("Abuse"), _("Spam"), _("An unfit name"), _("Cheating")


class Occasion(forms.Form):
    game = forms.CharField(required=False)
    message = forms.IntegerField(required=False, min_value=1, max_value=2**63 - 1)


@require_safe
@never_cache
def player_dialog(request: HttpRequest, player: int) -> HttpResponse:
    user = visitors.player(request)
    person = acquaintances.other(user, player)
    (occasion := Occasion(request.GET)).is_valid()  # What is not valid is left out.
    code, message = occasion.cleaned_data.get("game"), occasion.cleaned_data.get("message")
    room = lookup.for_visitor(request, code) if code else None
    about = {"player": person.pk, "game": room and room.code, "message": message}
    reasons = [ABUSE, SPAM] if message else [ABUSE, SPAM, NAME, CHEATING]
    filed = reports.open_reports().filter(reporter=user, player=person, message=message)
    is_blocked = user.blocks.filter(blocked=person).exists()
    context = {
        "person": person,
        "name": acquaintances.name_of(person, acquaintances.knows_name(user, person)),
        "message": message and reports.heard_message(user, person, room, message),
        "reasons": [(gettext(why), json.dumps({**about, "reason": why})) for why in reasons],
        "is_reported": filed.filter(game=room.code if room else "").exists(),
        "is_blocked": is_blocked,
        "has_profile": not (person.is_guest or person.banned) and person.results.exists(),
    }
    return render(request, "moderation/player.html", context)
