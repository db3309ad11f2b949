"""Rate limits, counted in the database so that every worker sees the same count."""

import math
import threading
import time
from collections import Counter
from dataclasses import dataclass, field

from django.db import connection
from django.utils.crypto import salted_hmac

from accounts.models import Tally

# One statement, so that simultaneous attempts all count. It reads the same on both databases.
ADD = f"""
    INSERT INTO {Tally._meta.db_table} AS tally (id, attempts, ends) VALUES (%(id)s, %(attempts)s, %(ends)s)
    ON CONFLICT (id) DO UPDATE SET
        attempts = excluded.attempts + CASE WHEN tally.ends > %(now)s THEN tally.attempts ELSE 0 END,
        ends = CASE WHEN tally.ends > %(now)s THEN tally.ends ELSE excluded.ends END
    RETURNING attempts, ends"""


@dataclass
class Limit:
    """At most `most` attempts in `seconds`.

    A worker reports them `batch` at a time, and forgets a batch that a whole period has not filled.
    So ordinary play costs no query, and each worker may let up to one batch too many through.
    """

    name: str
    most: int
    seconds: int
    batch: int = 1

    unreported: Counter[str] = field(default_factory=Counter, init=False)
    barred_until: dict[str, float] = field(default_factory=dict, init=False)
    forgotten_at: float = field(default=0, init=False)
    lock: threading.Lock = field(default_factory=threading.Lock, init=False)

    def wait_for(self, who: str) -> int:
        """Counts an attempt, and gives the seconds to wait if it is one too many."""
        now = time.time()
        id_ = salted_hmac(self.name, who, algorithm="sha256").hexdigest()
        if self.barred_until.get(id_, 0) <= now and self._fills_a_batch(id_, now):
            attempts, ends = self._report(id_, now)
            if attempts > self.most:
                self.barred_until[id_] = ends
        return max(0, math.ceil(self.barred_until.get(id_, 0) - now))

    def _fills_a_batch(self, id_: str, now: float) -> bool:
        with self.lock:
            if now - self.forgotten_at > self.seconds:
                self.unreported, self.barred_until, self.forgotten_at = Counter(), {}, now
            self.unreported[id_] += 1
            return self.unreported[id_] % self.batch == 0

    def _report(self, id_: str, now: float) -> tuple[int, float]:
        with connection.cursor() as cursor:
            cursor.execute(ADD, {"id": id_, "attempts": self.batch, "ends": now + self.seconds, "now": now})
            [(attempts, ends)] = cursor.fetchall()
        if attempts == self.batch:
            Tally.objects.filter(ends__lt=now).delete()
        return attempts, ends
