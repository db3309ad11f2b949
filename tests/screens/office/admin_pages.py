"""Drives the admin site's forms as a browser would."""

from django.urls import reverse


def address(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def _send(client, url, changes):
    form = client.get(url).context["adminform"].form
    values = {field.name: field.value() for field in form} | changes
    typed = {name: value for name, value in values.items() if value is not None and value is not False}
    response = client.post(url, typed)
    if response.status_code == 302:
        return ""
    return " ".join(
        error for errors in response.context["adminform"].form.errors.values() for error in errors
    )


def add(client, model, **values):
    """The form's complaints, or nothing if it was saved."""
    return _send(client, address(model, "add"), values)


def change(client, row, **values):
    return _send(client, address(type(row), "change", row.pk), values)


def delete(client, row):
    return client.post(address(type(row), "delete", row.pk), {"post": "yes"}, follow=True).text


def delete_all(client, rows):
    chosen = {"action": "delete_selected", "_selected_action": [row.pk for row in rows], "post": "yes"}
    return client.post(address(rows.model, "changelist"), chosen, follow=True).text
