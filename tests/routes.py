import re

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="", namespace=""):
    """Each route's name, the names of its parts, and its methods."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(each, URLResolver):
            inner = f"{each.namespace}:" if each.namespace else namespace
            yield from routes(each.url_patterns, prefix + str(each.pattern), inner)
            continue
        view = getattr(each.callback, "cls", None)
        methods = [name for name in ("get", "post", "put", "patch", "delete") if hasattr(view, name)]
        yield namespace + each.name, re.findall(r"(\w+)>", prefix + str(each.pattern)), methods or ["get", "post"]
