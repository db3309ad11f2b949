from django import forms
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm

from accounts.models import Invitation, User

JUST_TAKEN = "That username was taken a moment ago."


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Letters, digits and . @ + - _ only."}

    password1 = forms.CharField(
        label="Password",
        strip=False,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password2 = forms.CharField(
        label="Password again", strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )


class SignInForm(AuthenticationForm):
    def clean_username(self) -> str:
        """Phones capitalise the first letter, and no two usernames differ only in case."""
        typed: str = self.cleaned_data["username"]
        known = User.objects.filter(username__iexact=typed).values_list("username", flat=True)
        return known[0] if len(known) == 1 else typed


class InvitationForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Invitation
        fields = ["note"]
