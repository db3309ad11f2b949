import re

from django import forms

from campaigns.web.forms import CommandForm, text
from integrations.discord import webhook
from integrations.discord.models import Channel, Handle, Topic
from rules.refusal import Refusal


class TopicsForm(CommandForm):
    title = "What goes to Discord"

    topics = forms.MultipleChoiceField(
        label="Send", choices=Topic.choices, widget=forms.CheckboxSelectMultiple, required=False
    )

    def prepare(self) -> None:
        channel = Channel.objects.filter(pk=self.seat.campaign.id).first()
        self.initial = {"topics": list(channel.topics) if channel else Topic.values}


class ConnectForm(TopicsForm):
    title = "Connect a Discord channel"
    intro = "In the channel’s settings, open Integrations, then Webhooks. Make one, and copy its URL."
    submit = "Connect"
    field_order = ["address"]

    # As a password it is never drawn again, nor kept in a draft.
    address = forms.CharField(
        label="Webhook address",
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="Whoever has it can post in the channel, so Firehouse never shows it again.",
    )

    def clean_address(self) -> webhook.WebhookAddress:
        try:
            return webhook.read_address(self.cleaned_data["address"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class DisconnectForm(CommandForm):
    title = "Disconnect Discord"
    intro = "Firehouse forgets the address, and whatever is still waiting. Undo cannot take this back."
    submit = "Disconnect"


class HandleForm(CommandForm):
    title = "Be mentioned on Discord"
    intro = "If your table has a channel connected, it pings you when a turn or a roll is waiting for you."

    user_id = text(
        80,
        "Your Discord user id",
        required=False,
        help_text="In Discord, turn on Developer Mode under Advanced. Then open your profile, "
        "and press Copy User ID. Leave this empty for no mentions.",
    )

    def prepare(self) -> None:
        handle = Handle.objects.filter(pk=self.seat.member_id).first() if self.seat.member_id else None
        self.initial = {"user_id": handle.user_id if handle else ""}

    def clean_user_id(self) -> str:
        typed = self.cleaned_data["user_id"]
        found = re.fullmatch(rf"<?@?!?({webhook.ID})>?", typed)
        if typed and not found:
            raise forms.ValidationError("It is a number of 17 to 20 digits, and not your username.")
        return found[1] if found else ""
