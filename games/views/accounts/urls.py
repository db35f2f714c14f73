from django.contrib.auth.views import LogoutView
from django.urls import path

from games.views.accounts import entering, mail, managing

urlpatterns = [
    path("signup/", entering.SignUp.as_view(), name="signup"),
    path("login/", entering.LogIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("reset/", entering.AskForReset.as_view(), name="ask-for-reset"),
    path("reset/<uidb64>/<token>/", entering.ResetPassword.as_view(), name="reset-password"),
    path("account/", managing.Account.as_view(), name="account"),
    path("account/password/", managing.ChangePassword.as_view(), name="change-password"),
    path("account/tokens/", managing.Tokens.as_view(), name="tokens"),
    path("account/tokens/<int:token_id>/revoke/", managing.RevokeToken.as_view(), name="revoke"),
    path("account/data.json", managing.Download.as_view(), {"kind": "json"}, name="download-json"),
    path("account/games.csv", managing.Download.as_view(), {"kind": "csv"}, name="download-csv"),
    path("account/delete/", managing.Delete.as_view(), name="delete-account"),
    path("account/email/", mail.Email.as_view(), name="email"),
    path("account/reminders/", mail.Reminders.as_view(), name="reminders"),
    path("confirm/<int:user_id>/<token>/", mail.confirm_email, name="confirm-email"),
    path("stop/<token>/", mail.stop_reminders, name="stop-reminders"),
]
