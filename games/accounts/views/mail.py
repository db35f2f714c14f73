"""An email address and its reminders. A link in mail acts only on a POST, since mail scanners
follow links."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from games.accounts import addresses, forms, mail
from games.accounts.views.base import NeedsMail, OwnPage, PasswordForm, refused_form
from games.refusals import Refusal
from games.web import visitors


class Email(NeedsMail, PasswordForm):
    form_class = forms.EmailForm
    template_name = "accounts/email.html"

    def get_initial(self) -> dict[str, Any]:
        return {"email": self.user.unconfirmed_email or self.user.email}

    def form_valid(self, form: forms.EmailForm) -> HttpResponse:
        if email := form.cleaned_data["email"]:
            try:
                mail.spend("confirm", email, visitors.address(self.request))
            except Refusal as refusal:
                return refused_form(self, form, refusal)
            addresses.propose(self.user, email)
            messages.info(self.request, _("Follow the link in our mail to confirm your address."))
        else:
            addresses.remove(self.user)
            messages.success(self.request, _("Your address is removed."))
        return super().form_valid(form)


class Reminders(NeedsMail, OwnPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        form = forms.RemindersForm(request.POST)
        if not form.is_valid():
            raise Refusal("invalid", gettext_noop("Choose one of the listed languages."))
        chosen = form.cleaned_data
        addresses.set_reminders(self.user, chosen["wanted"], chosen["mail_language"])
        said = _("Reminders are on.") if chosen["wanted"] else _("Reminders are off.")
        messages.success(request, said)
        return redirect("account")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def confirm_email(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    owner = addresses.awaiting_confirmation(user_id, token)
    if request.method != "POST":
        return render(request, "accounts/confirm_email.html", {"owner": owner})
    addresses.confirm(owner)
    messages.success(request, _("Your address is confirmed."))
    return redirect("account" if request.user == owner else "home")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@csrf_exempt  # A mail program's own button posts here (RFC 8058), and the token is the proof.
def stop_reminders(request: HttpRequest, token: str) -> HttpResponse:
    owner = addresses.stop_link_owner(token)
    if stopped := request.method == "POST":
        addresses.stop_reminders(owner)
    return render(request, "accounts/stop_reminders.html", {"stopped": stopped})
