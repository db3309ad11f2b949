from django.db import migrations


def dollars(amount):
    return f"{'−' if amount < 0 else ''}${abs(amount):,}"


def fill(adventures, cash_row):
    books = {}
    closed = (job for job in adventures.filter(state="closed", gone=False) if job.fee != job.damages)
    for job in sorted(closed, key=lambda job: job.opened or job.created):
        book, takings = books.setdefault(job.campaign_id, []), job.fee - job.damages
        book.append(
            cash_row(
                campaign_id=job.campaign_id,
                entry_number=0,
                position=len(book),
                created=job.opened or job.created,
                adventure_id=job.id,
                reason="job",
                explanation=f"{job.title}: {dollars(job.fee)}, less {dollars(job.damages)} in damages",
                amount=takings,
                balance=takings + (book[-1].balance if book else 0),
            )
        )
    cash_row._base_manager.bulk_create(each for book in books.values() for each in book)


def open_the_cash_books(apps, schema_editor):
    fill(apps.get_model("campaigns", "Adventure")._base_manager, apps.get_model("franchise", "CashRow"))


class Migration(migrations.Migration):
    dependencies = [("franchise", "0001_initial")]

    operations = [migrations.RunPython(open_the_cash_books, migrations.RunPython.noop)]
