"""The page that asks for the access code, and the host's own."""

import math
from typing import Any

from django import forms
from django.contrib.auth.views import RedirectURLMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.generic import FormView

from games.accounts.forms import worded
from games.accounts.views.base import with_status_of
from games.club import host_page
from games.refusals import Refusal
from games.web import access

AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "autocorrect": "off"}


class CodeForm(forms.Form):
    access_code = forms.CharField(
        label=_("Access code"),
        widget=forms.TextInput({**AS_TYPED, "spellcheck": "false", "autofocus": True}),
    )


@method_decorator(never_cache, name="dispatch")
class Enter(RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = CodeForm
    template_name = "club/enter.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not access.is_stranger(request):
            return HttpResponseRedirect(self.get_success_url())
        return super().dispatch(request, *args, **kwargs)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(next=self.get_redirect_url(), **kwargs)

    def form_valid(self, form: CodeForm) -> HttpResponse:
        try:
            access.require_code(self.request, form.cleaned_data["access_code"])
        except Refusal as refusal:
            form.add_error("access_code", _explained(refusal))
            return with_status_of(refusal, self.form_invalid(form))
        access.give_pass(response := super().form_valid(form))
        return response


def _explained(refusal: Refusal) -> str:
    if not refusal.retry_after:
        return worded(refusal)
    minutes = math.ceil(refusal.retry_after / 60)
    return ngettext(
        "Too many wrong codes. Try again in %(count)d minute.",
        "Too many wrong codes. Try again in %(count)d minutes.",
        minutes,
    ) % {"count": minutes}


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "club/about.html", {"text": host_page.text()})
