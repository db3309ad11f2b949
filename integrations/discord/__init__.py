"""Tells a Discord channel what the table screen sees.

`posts` and `mentions` word it, `outbox` queues it, `courier` sends it in turn, and `webhook` speaks HTTP.
"""
