"""Tells a Discord channel what the table screen sees.

`posts` and `mentions` word it, `outbox` queues it, `withdrawing` takes it back, `courier` does each in
turn, and `webhook` speaks HTTP.
"""
