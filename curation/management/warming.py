import gc

from django.urls import get_resolver


def warm_up() -> None:
    """Import every view before the first request, and keep the collector off all that: a walk of it takes 150 ms."""
    get_resolver().check()
    gc.collect()
    gc.freeze()
