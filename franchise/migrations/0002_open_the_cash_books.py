from django.db import migrations

from franchise.cash_book import open_with


def open_the_cash_books(apps, schema_editor):
    jobs = apps.get_model("campaigns", "Adventure")._base_manager.filter(state="closed")
    open_with(jobs, apps.get_model("franchise", "CashRow"))


class Migration(migrations.Migration):
    dependencies = [("franchise", "0001_initial")]

    operations = [migrations.RunPython(open_the_cash_books, migrations.RunPython.noop)]
