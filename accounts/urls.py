from django.conf import settings
from django.contrib.auth import views as auth
from django.urls import path, reverse_lazy

from accounts import views
from accounts.forms import SignInForm

sign_in = auth.LoginView.as_view(
    template_name="accounts/sign_in.html",
    form_class=SignInForm,
    extra_context={"open_sign_up": settings.OPEN_SIGN_UP},
)
change_password = auth.PasswordChangeView.as_view(
    template_name="accounts/password.html", success_url=reverse_lazy("campaigns")
)

urlpatterns = [
    path("sign-in/", sign_in, name="sign-in"),
    path("sign-out/", auth.LogoutView.as_view(), name="sign-out"),
    path("sign-up/", views.sign_up, name="sign-up"),
    path("password/", change_password, name="password"),
    path("welcome/<token>/", views.accept_invitation, name="invitation"),
    path("invitations/", views.invitations, name="invitations"),
    path("invitations/<int:invitation>/withdraw/", views.withdraw_invitation, name="withdraw-invitation"),
]
