"""Signing up, logging in by password or device link, and resetting a password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe
from django.views.generic import FormView

from games.accounts import addresses, credentials, forms, mail, merger
from games.accounts.views.base import NeedsMail, guest_of, refused_form
from games.refusals import Refusal
from games.web import visitors


class SignUp(views.RedirectURLMixin, FormView):  # type: ignore[type-arg]
    form_class = forms.SignUpForm
    template_name = "accounts/signup.html"
    next_page = "home"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not guest_of(request):
            return redirect("account")
        response = super().dispatch(request, *args, **kwargs)
        add_never_cache_headers(response)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            next=self.get_redirect_url(), sends_mail=settings.SENDS_MAIL, **kwargs
        )

    def form_valid(self, form: forms.SignUpForm) -> HttpResponse:
        address, email = visitors.address(self.request), form.cleaned_data.get("address")
        try:
            credentials.SIGN_UPS.spend(address)
            if email:
                mail.spend("confirm", email, address)
            user = credentials.sign_up(form.save(commit=False), guest_of(self.request))
        except Refusal as refusal:
            return refused_form(self, form, refusal)
        login(self.request, user)
        messages.success(self.request, _("Welcome aboard! Your account is ready."))
        if email:
            addresses.propose(user, email)
            messages.info(self.request, _("Follow the link in our mail to confirm your address."))
        return super().form_valid(form)


class LogIn(views.LoginView):
    form_class = forms.LogInForm
    template_name = "accounts/login.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "guest": guest_of(self.request)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        if (guest := guest_of(self.request)) and form.cleaned_data.get("bring_games"):
            merger.merge(guest, form.get_user())
            messages.success(self.request, _("Your games have come along."))
        return super().form_valid(form)


class AskForReset(NeedsMail, views.PasswordResetView):
    form_class = forms.ResetForm
    template_name = "accounts/reset.html"
    success_url = reverse_lazy("login")

    def form_valid(self, form: Any) -> HttpResponse:
        try:
            mail.spend("reset", form.cleaned_data["email"], visitors.address(self.request))
        except Refusal as refusal:
            return refused_form(self, form, refusal)
        messages.info(
            self.request, _("If that is an account's confirmed address, a link is on its way.")
        )
        return super().form_valid(form)


class ResetPassword(NeedsMail, views.PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "accounts/new_password.html"

    def form_valid(self, form: Any) -> HttpResponse:
        credentials.reset_password(form.save(commit=False))
        messages.success(self.request, _("Your new password is set. Log in with it."))
        return redirect("login")


@require_safe
@ensure_csrf_cookie
def device_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/device_link.html")
